"""Highlighted code, diffs and drawings."""

import re
from collections.abc import Callable
from html import escape
from itertools import groupby

from markupsafe import Markup

from interview.markup.code import INVISIBLE, MAX_HIGHLIGHTED, diff_kinds, is_diff, is_drawing, tokens
from interview.model.form import Content

COLUMN_WIDTH = 80
"""How many characters fit on a line of an ordinary card."""
WIDE_FROM = 12
"""Code of this many lines is read closely, and gets a wide card if its lines need one."""
CHUNK_LINES = 500
"""Longer code comes in chunks, and the browser lays out only those near the screen."""
MAX_INDENT = 16
"""A line that wraps goes on under its own start, if that is within this many columns."""

_INVISIBLE = re.compile(INVISIBLE)
_NOT_ASCII = re.compile(r"[0-9A-Za-z#*]?[^\x00-\x7f]+")  # An accent or a keycap belongs to what precedes it.


def highlight(content: Content) -> Markup:
    """A `<pre>` with one element for each line."""
    source = content.source.replace("\r\n", "\n").removesuffix("\n")
    plain = source.split("\n")
    diff, drawing = is_diff(content.lang, content.file), is_drawing(source)
    pieces = [("", source)] if diff else tokens(source, content.lang, content.file)
    lines = _lines(pieces, _on_grid if drawing and len(source) <= MAX_HIGHLIGHTED else visible)
    kinds = diff_kinds(plain) if diff else [""] * len(plain)
    first = re.search(r"\d{1,9}", content.lines or "")
    marked, html = set(content.highlights), []
    for at, (line, kind) in enumerate(zip(lines, kinds, strict=True)):
        classes = _classes("line", kind, at + 1 in marked and "marked")
        number = f' data-number="{int(first[0]) + at}"' if first else ""
        indent = len(tabbed := plain[at][:MAX_INDENT].expandtabs(4)) - len(tabbed.lstrip(" "))
        style = f' style="--indent: {min(indent, MAX_INDENT)}"' if indent and not drawing else ""
        html.append(f"<span{classes}{number}{style}>{line}\n</span>")
    if len(html) > CHUNK_LINES and not drawing:
        chunks = (html[at : at + CHUNK_LINES] for at in range(0, len(html), CHUNK_LINES))
        html = [f'<span class="chunk" style="--lines: {len(c)}">{"".join(c)}</span>' for c in chunks]
    wide = (drawing or len(plain) >= WIDE_FROM) and max(map(len, plain)) > COLUMN_WIDTH
    attributes = _classes(drawing and "drawing", wide and "wide") + ' tabindex="0"' * drawing
    return Markup(f'<pre dir="ltr"{attributes}><code>{"".join(html)}</code></pre>')


def visible(text: str) -> str:
    """HTML with exactly the text's characters, and a mark on each that can't be seen."""
    html = escape(text)
    return html if text.isascii() and text.isprintable() else _INVISIBLE.sub(_control, html)


def _control(found: re.Match[str]) -> str:
    code = ord(found[0])
    # HTML reads a bare carriage return as a line feed, and a reference from 128 to 159 as Windows-1252.
    character = f"&#{code};" if found[0].isascii() else found[0]
    return f'<span class="control" data-code="U+{code:04X}">{character}</span>'


def _classes(*names: str | bool) -> str:
    joined = " ".join(str(name) for name in names if name)
    return joined and f' class="{joined}"'


def _lines(pieces: list[tuple[str, str]], to_html: Callable[[str], str]) -> list[str]:
    html = (
        "\n".join(part and f'<span class="{colour}">{to_html(part)}</span>' for part in text.split("\n"))
        if colour
        else to_html(text)
        for colour, text in pieces
    )
    return "".join(html).split("\n")


def _on_grid(text: str) -> str:
    """Gives whatever may come from another font the width that it has in a terminal."""
    if _INVISIBLE.search(text):
        return visible(text)
    parts, end = [], 0
    for found in _NOT_ASCII.finditer(text):
        parts += [escape(text[end : found.start()]), _cells(found[0])]
        end = found.end()
    return "".join([*parts, escape(text[end:])])


def _cells(text: str) -> str:
    from wcwidth import iter_graphemes, wcswidth

    html = []
    for width, run in groupby(iter_graphemes(text), wcswidth):
        if width == 2:
            html += [f'<span class="cells">{grapheme}</span>' for grapheme in run]
        else:  # Together, so that lines join and scripts keep their shaping.
            graphemes = list(run)
            columns = max(width, 0) * len(graphemes)
            html.append(f'<span class="cells" style="width: {columns}ch">{"".join(graphemes)}</span>')
    return "".join(html)
