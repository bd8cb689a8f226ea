"""Highlighted code and diffs."""

import re
from collections.abc import Iterator
from html import escape

from markupsafe import Markup

from interview.model.form import Content

MAX_HIGHLIGHTED = 100_000
"""Longer code is shown plain: colouring it would keep the person waiting."""
SHORT = 24
"""Code of more lines than this scrolls."""

# From the start of a Pygments token's name to one of the few colours that a theme has.
_COLOURS = {
    "Token.Comment": "c",
    "Token.Keyword": "k",
    "Token.Operator.Word": "k",
    "Token.Name.Tag": "f",
    "Token.Name.Function": "f",
    "Token.Name.Class": "f",
    "Token.Name.Decorator": "f",
    "Token.Name.Builtin": "n",
    "Token.Name.Attribute": "n",
    "Token.Literal.String": "s",
    "Token.Literal.Number": "n",
}
_DIFF = re.compile(r"(?P<meta>@@|diff |index |(?:\+\+\+|---) )|(?P<added>\+)|(?P<removed>-)")


def highlight(content: Content) -> Markup:
    """A `<pre>` with one element for each line."""
    source = content.source.replace("\r\n", "\n").removesuffix("\n")
    is_diff = (content.lang or "").lower() in ("diff", "patch")
    lines = escape(source).split("\n") if is_diff else "".join(_coloured(source, content)).split("\n")
    first = re.search(r"\d{1,9}", content.lines or "")
    marked, html = set(content.highlights), []
    for count, line in enumerate(lines, 1):
        change = _DIFF.match(line) if is_diff else None
        classes = " ".join(
            filter(None, ["line", change and change.lastgroup, "marked" if count in marked else None])
        )
        number = f' data-number="{int(first[0]) + count - 1}"' if first else ""
        html.append(f'<span class="{classes}"{number}>{line}\n</span>')
    scrolls = ' class="long" tabindex="0"' if len(lines) > SHORT else ""
    return Markup(f'<pre dir="ltr"{scrolls}><code>{"".join(html)}</code></pre>')


def _coloured(source: str, content: Content) -> Iterator[str]:
    for kind, text in _tokens(source, content):
        colour = next((colour for start, colour in _COLOURS.items() if kind.startswith(start)), None)
        if colour is None:
            yield escape(text)
        else:
            yield "\n".join(
                part and f'<span class="{colour}">{escape(part)}</span>' for part in text.split("\n")
            )


def _tokens(source: str, content: Content) -> list[tuple[str, str]]:
    if (content.lang or content.file) and len(source) <= MAX_HIGHLIGHTED:
        from pygments import lexers, util

        try:
            lexer = (
                lexers.get_lexer_by_name(content.lang)
                if content.lang
                else lexers.get_lexer_for_filename(content.file or "")
            )
        except util.ClassNotFound:
            return [("", source)]
        tokens = [(str(kind), text) for _, kind, text in lexer.get_tokens_unprocessed(f"{source}\n")]
        # A few lexers drop or change text, and the code must be shown as it is.
        if "".join(text for _, text in tokens) == f"{source}\n":
            kind, last = tokens.pop()
            return [*tokens, (kind, last[:-1])]
    return [("", source)]
