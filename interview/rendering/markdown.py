"""The author's text as safe HTML."""

import re

from markupsafe import Markup, escape

# Text with none of this has no markdown in it, and most forms hold nothing else.
_MARKED = re.compile(r"[*`\[|~\n\r\0]|<\w+:|^\s*(?:[-+#>_]|\d+[.)])|^\s")
_CODE_SPAN = re.compile(r"(?<!`)(`{1,3})(?!`)([^`]|[^`].{0,500}?[^`])\1(?!`)", re.DOTALL)


def markdown(text: str) -> Markup:
    """Paragraphs, lists, links and code. Raw HTML stays text."""
    if not _MARKED.search(text):
        return Markup(f'<p dir="auto">{escape(text)}</p>')
    from interview.rendering.markdown_rules import render

    return render(text)


def label(text: str) -> Markup:
    """Plain text, but for `code spans`."""
    if "`" not in text:
        return escape(text)
    parts = _CODE_SPAN.split(text)
    html = escape(parts[0])
    for code, after in zip(parts[2::3], parts[3::3], strict=True):
        html += Markup("<code>{}</code>{}").format(code, after)
    return html
