"""Code, diffs and box drawings, with their line numbers."""

import re

from msgspec.structs import replace

from interview.markup import code
from interview.markup.diff import parse
from interview.model.form import Content
from interview.terminal.drawing.lines import (
    ACCENT,
    BAD,
    DIM,
    GOOD,
    WARNING,
    Line,
    clean,
    prefixed,
    width_of,
    wrap,
)

MAX_DRAWING_WIDTH = 500
"""A drawing that is wider than this wraps like code."""

_STYLES = {
    "added": GOOD,
    "removed": BAD,
    "meta": ACCENT,
    "c": DIM,
    "k": "magenta",
    "f": ACCENT,
    "n": WARNING,
    "s": GOOD,
}


def code_lines(content: Content, width: int) -> list[Line]:
    """Long lines wrap. Those of a box drawing stay whole, for their pane to scroll sideways."""
    rows = highlighted(content)
    first = re.search(r"\d{1,9}", content.lines or "")
    digits = len(str(int(first[0]) + len(rows) - 1)) if first else 0
    gutter = digits + 1 if digits else 0
    room, widest = width - gutter - 2, max(map(width_of, rows))
    keeps_shape = room < widest <= MAX_DRAWING_WIDTH and code.is_drawing(content.source)
    marked, lines = set(content.highlights), []
    for count, row in enumerate(rows, 1):
        number = f"{int(first[0]) + count - 1:>{digits}} " if first else ""
        bar = (WARNING, "▸ ") if count in marked else (DIM, "│ ")
        if keeps_shape:  # Every line gets the same width, so that they scroll together.
            wrapped = [[*row, ("", " " * (widest - width_of(row))), (DIM, " │")]]
        else:
            wrapped = wrap(row, room, exact=True)
        lines += prefixed([(DIM, number), bar], wrapped, [(DIM, " " * gutter + "┆ ")])
    return lines


def highlighted(content: Content) -> list[Line]:
    """One styled line for each line of the source, not yet wrapped."""
    source = clean(content.source).removesuffix("\n")
    if code.is_diff(content.lang, content.file):
        texts = source.split("\n")
        return [
            [(_STYLES.get(kind, ""), text)] for kind, text in zip(code.diff_kinds(texts), texts, strict=True)
        ]
    rows: list[Line] = [[]]
    for colour, text in code.tokens(source, content.lang, content.file):
        first, *rest = ((_STYLES.get(colour, ""), part) for part in text.split("\n"))
        rows[-1].append(first)
        rows += ([run] for run in rest)
    return rows


def revealed(content: Content) -> Content:
    """With codes for what a terminal would drop, so that nobody approves text that they never saw."""
    source = content.source
    if not (
        code.is_diff(content.lang) and "\r" in source and any(x.changes_line_ends for x in parse(source))
    ):
        source = source.replace("\r\n", "\n")
    source = code.with_codes(source)
    return replace(content, source=source, file=content.file and code.with_codes(content.file))
