"""The code or markdown that a question or an option shows."""

from pathlib import Path

from msgspec.structs import replace

from interview.markup.code import is_diff
from interview.model.form import Content, Media, Version, Watch
from interview.reader.diagnostics import show
from interview.reader.fields.context import Context
from interview.reader.fields.files import count_included, illustrated, read_content_file
from interview.reader.fields.paths import local_path
from interview.reader.keys import CONTENT
from interview.reader.objects import Fields
from interview.reader.scalars import as_whole, normalize
from interview.system.errors import QuestionsError
from interview.system.text import digest

# The renderer treats these apart from other languages.
_SPECIAL = ("md", "markdown", "diff")


def read_content(owner: Fields, context: Context, *, whole: bool = False) -> Content | None:
    """The `content` of a question, an option or a row. A diff loses its colours and its graph."""
    content = _as_written(owner, context, whole)
    if content is None or context.saved or content.git or (content.lang and not is_diff(content.lang)):
        return content
    from interview.markup.diff_printing import undecorated

    try:
        source = undecorated(content.source)
    except QuestionsError as error:
        owner.diagnostics.problem(owner.at("content"), str(error))
        return Content("")
    return content if source == content.source else replace(content, source=source, lang="diff")


def _as_written(owner: Fields, context: Context, whole: bool) -> Content | None:
    raw = owner.get("content")
    if raw is None:
        return None
    if not isinstance(raw, dict):
        source = owner.verbatim("content")
        if source:
            owner.repair('read a string as "content": {"source": "..."}.')
        return _from_text(source)
    pictures = _saved_pictures(raw.get("pictures"), context.folder) if context.saved else ()
    fields = Fields(raw, CONTENT, owner.at("content"), owner.diagnostics)
    source, file = fields.verbatim("source"), fields.text("file")
    git = _git(fields)
    if source is not None:
        versions = context.stored(raw.get("versions"), tuple[Version, ...], owner.at("content")) or ()
        content = Content(source, None, file, _lines(fields), git=git, versions=versions)
    elif git and not context.saved:
        return replace(_from_git(git, fields, context, whole), title=fields.text("title"))
    elif file is None or context.saved:
        owner.ignore("content", 'it needs a "source"' + ("" if context.saved else ', a "file" or "git"'))
        return None
    else:
        content = _from_file(file, fields, context)
    lang = fields.text("lang")
    if lang and lang not in _SPECIAL and normalize(lang) in _SPECIAL:
        lang = fields.word("lang", _SPECIAL)
    content = replace(
        content,
        lang=lang or content.lang,
        highlights=fields.wholes("highlights"),
        title=fields.text("title"),
        show_source=bool(fields.flag("showSource")),
    )
    return replace(content, pictures=pictures) if context.saved else illustrated(content, context.folder)


def _git(fields: Fields) -> bool | str | None:
    wanted = fields.get("git")
    if isinstance(wanted, str) and wanted.strip().lower() not in ("true", "false"):
        return wanted.strip() or None
    return fields.flag("git") or None


def _from_git(wanted: bool | str, fields: Fields, context: Context, whole: bool) -> Content:
    from interview.reader.disk import git

    if "file" in fields:
        fields.ignore("file", '"git" shows every changed file')
    try:
        content, watch = git.changes(Path(), wanted, whole=whole)
    except QuestionsError as error:
        fields.diagnostics.problem(fields.at("git"), str(error))
        return Content("")
    context.watches.append(watch)
    count_included(content.source, context)
    return content


def _from_file(file: str, fields: Fields, context: Context) -> Content:
    written = fields.get("lines")
    lines = _lines(fields)
    # To show the whole file in place of a range that can't be read would mislead.
    if lines is None and not isinstance(written, str | None):
        lines = show(written)
    try:
        content = read_content_file(file, lines=lines, folder=context.folder)
    except QuestionsError as error:
        fields.diagnostics.problem(fields.at("file"), str(error))
        # The form is refused. A stand-in spares the author a second message, that content is missing.
        return Content("", file=file)
    count_included(content.source, context)
    path, state = local_path(file, context.folder) or file, digest(content.source.encode())
    context.watches.append(Watch("text", path, state, (lines,) if lines else ()))
    return content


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


def _saved_pictures(raw: object, folder: Path | None) -> tuple[Media, ...]:
    """Those of a recovery file or a snapshot."""
    blocks = (each for each in raw if isinstance(each, dict)) if isinstance(raw, list) else ()
    return tuple(
        Media("image", local_path(str(each.get("src")), folder), origin=str(each.get("origin")))
        for each in blocks
    )
