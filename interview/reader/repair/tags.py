"""Cline's and Roo's XML-like tags.

Models put `List<T>` and `a && b` between them unescaped, so an XML parser would refuse most of it.
"""

import re
from collections.abc import Iterator
from html import unescape

from interview.reader.diagnostics import Diagnostics
from interview.reader.limits import MAX_ITEMS, too_many
from interview.reader.repair import decode
from interview.reader.repair.cursor import Cursor

Span = tuple[int, int]

_CALL = "ask_followup_question"
_ENTITY = re.compile(r"&(?:lt|gt|amp|quot|apos|#[0-9]{1,7}|#x[0-9a-fA-F]{1,6});")


def read_tags(cursor: Cursor, diagnostics: Diagnostics) -> object:
    """The questions of every call in the text; or the options, if it only holds `<suggest>` tags."""
    everything = cursor.at, len(cursor.text)
    questions = [
        _question(cursor, call, diagnostics) for call in _elements(cursor, _CALL, everything, "questions")
    ]
    if questions:
        return {"questions": questions}
    if not cursor.place:
        raise cursor.error(f"put the tags inside <{_CALL}>, with a <question>.")
    return _suggestions(cursor, everything)


def _question(cursor: Cursor, call: Span, diagnostics: Diagnostics) -> dict[str, object]:
    texts = list(_elements(cursor, "question", call, "questions"))
    if len(texts) != 1:
        raise cursor.error(f"each <{_CALL}> needs exactly one <question>.", call[0])
    question: dict[str, object] = {"question": _text(cursor, texts[0])}
    # The question's own text may mention any tag.
    for part in ((call[0], texts[0][0]), (texts[0][1], call[1])):
        if suggestions := _suggestions(cursor, part):
            question["options"] = suggestions
            continue
        for name in ("options", "follow_up"):
            for span in _elements(cursor, name, part, "options"):
                question["options"] = _options(cursor, span, diagnostics)
    return question


def _options(cursor: Cursor, span: Span, diagnostics: Diagnostics) -> object:
    if listed := [_text(cursor, option) for option in _elements(cursor, "option", span, "options")]:
        return listed
    raw = cursor.text[slice(*span)].strip()
    if raw.startswith("<![CDATA[") or '"' not in raw:
        return _listed(_text(cursor, span), diagnostics)
    # A &quot; inside a JSON string must not end it, so the entities are decoded afterwards.
    options = _listed(raw, diagnostics)
    if not isinstance(options, list):
        return options
    return [_decoded(option) if isinstance(option, str) else option for option in options]


def _listed(text: str, diagnostics: Diagnostics) -> object:
    return decode(text, diagnostics, "<options>", "options") if text.startswith("[") else text


def _suggestions(cursor: Cursor, span: Span) -> list[str]:
    return [
        _text(cursor, next(_elements(cursor, "answer", suggestion, "options"), suggestion))
        for suggestion in _elements(cursor, "suggest", span, "options")
    ]


def _elements(cursor: Cursor, name: str, within: Span, counted: str) -> Iterator[Span]:
    """The inside of each element with this name."""
    opening = re.compile(rf"<{name}(?:\s[^<>]*+)?>", re.IGNORECASE)
    closing = re.compile(rf"</{name}\s*+>", re.IGNORECASE)
    (at, end), count = within, 0
    while start := opening.search(cursor.text, at, end):
        at, count = start.end(), count + 1
        if count > MAX_ITEMS[counted]:
            raise too_many(counted, cursor.where(start.start()))
        if start[0].endswith("/>"):
            continue
        stop = closing.search(cursor.text, at, end)
        if stop is None:
            raise cursor.error(
                f"<{name}> isn't closed, so the input may be cut off. End it with </{name}>.", start.start()
            )
        yield at, stop.start()
        at = stop.end()


def _text(cursor: Cursor, span: Span) -> str:
    text = cursor.text[slice(*span)].strip().replace("\r\n", "\n")
    if text.startswith("<![CDATA[") and text.endswith("]]>"):
        return text.removeprefix("<![CDATA[").removesuffix("]]>").strip()
    return _decoded(text)


def _decoded(text: str) -> str:
    return _ENTITY.sub(lambda entity: unescape(entity[0]), text)
