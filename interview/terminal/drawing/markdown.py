"""The author's text, read by the same rules as in the page. Rich is imported only for text with marks."""

from interview.markup import markdown
from interview.model.form import Content
from interview.terminal.drawing.code import code_lines
from interview.terminal.drawing.lines import ACCENT, Line, clean, wrap


def prose(text: str, width: int, *, is_document: bool = False) -> list[Line]:
    """Paragraphs, lists, tables and code."""
    text = clean(text)
    if not is_document and markdown.is_plain(text):
        return wrap([("", text)], width)
    if (tokens := markdown.parse(text, is_document=is_document)) is None:
        return code_lines(Content(text), width)
    from interview.terminal.drawing.rich_markdown import draw

    return draw(tokens, width)


def inline(text: str) -> Line:
    """Emphasis, code spans and links, but no blocks: for a heading, a description or a cell."""
    text = clean(text)
    if markdown.is_plain(text, inline=True):
        return [("", text)]
    from interview.terminal.drawing.rich_markdown import draw_inline

    return draw_inline(markdown.parse_inline(text))


def label(text: str) -> Line:
    """Plain text, but for `code spans`."""
    return [(ACCENT if is_code else "", part) for is_code, part in markdown.code_spans(clean(text))]


def description(text: str, width: int) -> list[Line]:
    """An option's description, in which only a fence, a drawing or tasks make blocks."""
    return prose(text, width) if markdown.has_blocks(text) else wrap(inline(text), width)
