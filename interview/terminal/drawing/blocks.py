"""What a question shows before its answer: its text, code and media."""

import msgspec

from interview.languages import Translator
from interview.markup.markdown import is_document, split_question
from interview.model.form import Content, Media, Question, Scalar
from interview.terminal.drawing.code import code_lines, revealed
from interview.terminal.drawing.lines import ACCENT, DIM, WARNING, Line, prefixed, spaced, styled, wrap
from interview.terminal.drawing.markdown import inline, prose
from interview.terminal.drawing.tables import table

_NAMES = {"image": "page.image", "chart": "page.chart", "mermaid": "page.diagram", "html": "page.preview"}


def question_lines(question: Question, lead: str, t: Translator, width: int) -> list[Line]:
    """The question after its `lead`, and everything that helps to answer it."""
    tags = [
        (ACCENT, question.header),
        (WARNING, question.weight == "critical" and t("page.critical")),
        (WARNING, question.required and t("page.required")),
    ]
    tag_line = [(style, f"[{text}] ") for style, text in tags if text]
    first, body = split_question(question)
    heading = wrap(tag_line, width) if tag_line else []
    heading += wrap(styled([(ACCENT, lead), *inline(first)], "bold"), width)
    inner = width - 2
    details = [
        prose(body, inner) if body else [],
        prose(question.context, inner) if question.context else [],
        content_lines(question.content, inner) if question.content else [],
        *(media_lines(media, t, inner) for media in question.media),
    ]
    return spaced([heading, prefixed([("", "  ")], spaced(details))])


def content_lines(content: Content, width: int) -> list[Line]:
    """Code, a diff or rendered markdown, under its title."""
    location = content.file and ":".join(filter(None, [content.file, content.lines]))
    title = " · ".join(filter(None, [content.title, location]))
    shown = revealed(content)
    body = prose(shown.source, width, is_document=True) if is_document(shown) else code_lines(shown, width)
    return [*(wrap([(DIM, title)], width) if title else []), *body]


def needs_browser(question: Question) -> bool:
    """Whether it has media that a terminal can't draw."""
    return any(media.type in _NAMES for media in question.all_media())


def media_lines(media: Media, t: Translator, width: int) -> list[Line]:
    """A table, or the name and the caption of what a terminal can't draw."""
    caption = inline(media.caption or media.alt or "")
    if getattr(media, "src" if media.type == "image" else media.type) is None:
        return wrap([(WARNING, t("page.media_unreadable") + " "), *caption], width)
    if media.table is None:
        return wrap([(WARNING, f"[{t(_NAMES[media.type])}] "), *caption], width)
    head, *rows = [[_cell(value) for value in row] for row in (media.table.headers, *media.table.rows)]
    lines = table(head, rows, width, set(media.table.highlights))
    return lines + (prefixed([("", "  ")], wrap(styled(caption, DIM), width - 2)) if media.caption else [])


def _cell(value: Scalar) -> Line:
    if value is None:
        return []
    return inline(value if isinstance(value, str) else msgspec.json.encode(value).decode())
