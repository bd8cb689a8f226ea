"""The author's text as safe HTML. Raw HTML in it stays text."""

from markupsafe import Markup, escape

from interview.markup.markdown import code_spans, has_blocks, is_plain, parse, parse_inline, split_question
from interview.model.form import Content, Question
from interview.rendering.code import highlight

_SPACED_BREAK = Markup('<br><span class="gap"></span>')  # A style can't give a <br> itself a margin.


def markdown(text: str) -> Markup:
    """Paragraphs, lists, tables, links and code."""
    if is_plain(text):
        return Markup(f'<p dir="auto">{escape(text)}</p>')
    from interview.rendering.markdown_html import render

    tokens = parse(text)
    if tokens is None:
        return Markup('<div class="code">{}</div>').format(highlight(Content(text)))
    return render(tokens)


def inline(text: str) -> Markup:
    """A heading, a description, a cell or a caption: emphasis, links and code, and every other character."""
    if has_blocks(text):
        return Markup('<div class="prose">{}</div>').format(markdown(text))
    if is_plain(text, inline=True):
        return escape(text).replace("\n", Markup("<br>"))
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
        return escape(text)
    parts = (
        f"<code>{escape(part)}</code>" if is_code else escape(part) for is_code, part in code_spans(text)
    )
    return Markup("".join(parts))
