"""The code or markdown that a question or an option shows."""

from interview.model.form import Content
from interview.reader.fields import Fields
from interview.reader.names import CONTENT
from interview.reader.values import as_whole, fold

# The renderer treats these apart from other languages.
_SPECIAL = ("md", "markdown", "diff")


def read_content(owner: Fields) -> Content | None:
    """The `content` of a question or an option."""
    raw = owner.get("content")
    if raw is None:
        return None
    if not isinstance(raw, dict):
        source = owner.verbatim("content")
        if source:
            owner.repair('read a string as "content": {"source": "..."}.')
        return _from_text(source)
    fields = Fields(raw, CONTENT, owner.at("content"), owner.notes)
    source = fields.verbatim("source")
    if source is None:
        owner.ignore("content", 'it needs a "source"')
        return None
    lang = fields.text("lang")
    if lang and lang not in _SPECIAL and fold(lang) in _SPECIAL:
        lang = fields.word("lang", _SPECIAL)
    return Content(
        source,
        lang,
        fields.text("file"),
        _lines(fields),
        fields.wholes("highlights"),
        fields.text("title"),
        bool(fields.flag("showSource")),
    )


def read_preview(option: Fields) -> Content | None:
    """Claude Code's `preview` of an option."""
    return _from_text(option.verbatim("preview"))


def _from_text(source: str | None) -> Content | None:
    # These are mostly code or drawings, which markdown would reflow. A fence shows that it is markdown.
    return Content(source, "md" if "```" in source else None) if source else None


def _lines(fields: Fields) -> str | None:
    lines = fields.get("lines")
    if isinstance(lines, list) and len(lines) == 2 and None not in map(as_whole, lines):
        fields.repair('read a pair of "lines" as a range such as "10-20".')
        return "-".join(str(as_whole(line)) for line in lines)
    return fields.text("lines")
