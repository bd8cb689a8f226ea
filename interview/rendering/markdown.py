"""The author's text as safe HTML. Raw HTML in it stays text.

The parser is imported on first use, since a first form waits for the server's start, and most need none.
"""

from markupsafe import Markup

from interview.markup.markdown import code_spans, has_blocks, is_plain, parse, parse_inline, split_question
from interview.model.form import Content, Question
from interview.rendering.code import highlight, visible
from interview.rendering.media import Addresses, pictures_of

_SPACED_BREAK = Markup('<br><span class="gap"></span>')  # A style can't give a <br> itself a margin.


def markdown(text: str) -> Markup:
    """Paragraphs, lists, tables, links and code."""
    if is_plain(text):
        return Markup(f'<p dir="auto">{visible(text)}</p>')
    from interview.rendering.markdown_html import render

    tokens = parse(text)
    return _as_source(text) if tokens is None else render(tokens)


def preview(content: Content, addresses: Addresses | None = None) -> Markup:
    """A document that takes no comments."""
    from interview.rendering.markdown_html import Renderer, render

    if (tokens := parse(content.source, is_document=True)) is None:
        return _as_source(content.source)
    return render(tokens, Renderer(pictures_of(content, addresses) if addresses else None))


def _as_source(text: str) -> Markup:
    return Markup('<div class="code">{}</div>').format(highlight(Content(text)))


def inline(text: str) -> Markup:
    """A heading, a description, a cell or a caption: emphasis, links and code, and every other character."""
    if has_blocks(text):
        return Markup('<div class="prose">{}</div>').format(markdown(text))
    if is_plain(text, inline=True):
        return Markup(visible(text.replace("\r\n", "\n")).replace("\n", "<br>"))
    from interview.rendering.markdown_html import render

    return render(parse_inline(text))


def heading_and_body(question: Question) -> tuple[Markup, Markup]:
    """A question's legend and the rest. One that has no heading is all legend."""
    heading, body = split_question(question)
    if not heading:
        return markdown(body), Markup()
    rest = markdown(body).replace(Markup("<br>"), _SPACED_BREAK) if body else Markup()
    return Markup('<p dir="auto">{}</p>').format(inline(heading)), rest


def label(text: str) -> Markup:
    """Plain text, but for `code spans`."""
    if "`" not in text:
        return Markup(visible(text))
    parts = (
        f"<code>{visible(part)}</code>" if is_code else visible(part) for is_code, part in code_spans(text)
    )
    return Markup("".join(parts))
