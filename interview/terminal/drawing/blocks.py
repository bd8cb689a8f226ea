"""What a question shows before its answer: its text, code and media."""

import msgspec

from interview.languages import Translator
from interview.model.form import Content, Media, Question, Scalar
from interview.rendering.code import highlight
from interview.rendering.media import payload
from interview.terminal.drawing.lines import ACCENT, DIM, WARNING, Line, apart, clean, hang, styled, wrap
from interview.terminal.drawing.markup import label, markup, prose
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
    text = prose(question.question, width, [(ACCENT, lead)] if lead else None)
    heading = [*(wrap(tag_line, width) if tag_line else []), *(styled(line, "bold") for line in text)]
    inner = width - 2
    details = [
        prose(question.context, inner) if question.context else [],
        content_lines(question.content, inner) if question.content else [],
        *(_media(media, t, inner) for media in question.media),
    ]
    return apart([heading, hang([("", "  ")], apart(details))])


def content_lines(content: Content, width: int) -> list[Line]:
    """Code, a diff or rendered markdown, under its title."""
    place = content.file and ":".join(filter(None, [content.file, content.lines]))
    title = " · ".join(filter(None, [content.title, place]))
    if (content.lang or "").lower() in ("md", "markdown") and not content.show_source:
        body = prose(content.source, width)
    else:
        body = markup(highlight(msgspec.structs.replace(content, source=clean(content.source))), width)
    return [*(wrap([(DIM, title)], width) if title else []), *body]


def needs_browser(question: Question) -> bool:
    """Whether it has media that a terminal can't draw."""
    return any(media.type in _NAMES for media in question.media)


def _media(media: Media, t: Translator, width: int) -> list[Line]:
    caption = label(media.caption or media.alt or "")
    if payload(media) is None:
        return wrap([(WARNING, t("page.media_unreadable") + " "), *caption], width)
    if media.table is None:
        return wrap([(WARNING, f"[{t(_NAMES[media.type])}] "), *caption], width)
    head, *rows = [[_cell(value) for value in row] for row in (media.table.headers, *media.table.rows)]
    lines = table(head, rows, width, set(media.table.highlights))
    return lines + (hang([("", "  ")], wrap(styled(caption, DIM), width - 2)) if media.caption else [])


def _cell(value: Scalar) -> Line:
    if value is None:
        return []
    return label(value if isinstance(value, str) else msgspec.json.encode(value).decode())
