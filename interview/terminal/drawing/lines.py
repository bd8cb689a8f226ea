"""Lines of styled text, measured in terminal columns."""

import re
from collections.abc import Iterable, Iterator

from prompt_toolkit.utils import get_cwidth

from interview.markup.code import with_codes

Line = list[tuple[str, str]]
"""Runs of text, each after its style in Rich's words, such as `bold cyan`."""

# The terminal's own palette suits its background, and a middle grey shows on light and dark alike.
DIM = "#808080"
ACCENT = "cyan"
GOOD = "green"
WARNING = "yellow"
BAD = "red"
CURSOR = "[SetCursorPosition]"
"""The style by which prompt_toolkit knows where a field's cursor is."""

_COLOURS_AND_RETURNS = re.compile(r"\x1b\[[\d;]*m|\r(?=\n)")
_SPACES = re.compile("[\xa0\u2028\u2029]")
_NEVER_FIRST = "，。、；：！？）」』】》〉”’ー…,.;:!?)"
_NEVER_LAST = "（「『【《〈“‘("


def clean(text: str) -> str:
    """With no colours, with codes for what a terminal would obey or hide, and with spaces for tabs."""
    if text.isascii() and text.isprintable():
        return text
    return with_codes(_SPACES.sub(" ", _COLOURS_AND_RETURNS.sub("", text))).replace("\t", "    ")


def width_of(line: Line) -> int:
    """How many columns a line takes."""
    return sum(len(text) if text.isascii() else get_cwidth(text) for _, text in line)


def styled(line: Line, style: str) -> Line:
    """The line with a style beneath its own."""
    return [(f"{style} {own}", text) for own, text in line]


def wrap(line: Line, width: int, *, exact: bool = False) -> list[Line]:
    """Clean a line, and break it to fit. Unless it is `exact`, a space at a break may be dropped."""
    runs = [(style, clean(text)) for style, text in line]
    lines: list[Line] = []
    index = passed = 0
    for start, end in _spans(plain(runs), max(width, 2), exact=exact):
        lines.append([])
        while index < len(runs):
            style, text = runs[index]
            if part := text[max(0, start - passed) : max(0, end - passed)]:
                lines[-1].append((style, part))
            if passed + len(text) > end:
                break
            index, passed = index + 1, passed + len(text)
    return lines


def prefixed(first: Line, lines: Iterable[Line], rest: Line | None = None) -> list[Line]:
    """Put `first` before the first line, and `rest` (or as many spaces) before the others."""
    rest = [("", " " * width_of(first))] if rest is None else rest
    return [[*(rest if count else first), *line] for count, line in enumerate(lines)]


def paragraph(text: str, width: int, style: str = "", indent: int = 2) -> list[Line]:
    """Text in one style, wrapped and indented."""
    return prefixed([("", " " * indent)], wrap([(style, text)], width - indent))


def shorten(line: Line, width: int, height: int = 1) -> list[Line]:
    """The start of a line, for a summary. An ellipsis shows where there is more."""
    lines = wrap([(style, text[: 4 * width * height]) for style, text in line], width - 1)
    if len(lines) > height:
        lines[height - 1].append((DIM, "…"))
    return lines[:height]


def crop(line: Line, start: int, width: int) -> Line:
    """The columns from `start` on. A wide character that an edge cuts in two becomes a space."""
    kept: Line = []
    column, stop = 0, start + width
    for style, text in line:
        part = ""
        for char in text:
            end = column + get_cwidth(char)
            is_whole = start <= column and end <= stop
            part += char if is_whole else " " * (min(end, stop) - max(column, start))
            column = end
        kept.append((style, part))
    return kept


def plain(line: Line) -> str:
    """A line's text."""
    return "".join(text for _, text in line)


def spaced(blocks: Iterable[list[Line]]) -> list[Line]:
    """The blocks that have anything in them, with an empty line between them."""
    return [line for block in blocks if block for line in ([], *block)][1:]


def _spans(text: str, width: int, *, exact: bool) -> Iterator[tuple[int, int]]:
    start = 0
    for part in text.split("\n"):
        end = start + len(part)
        if len(part) * (1 if part.isascii() else 2) > width:
            while (cut := _cut(text, start, end, width, exact=exact)) < end:
                yield start, cut
                start = cut + (not exact and text[cut] == " ")
        yield start, end
        start = end + 1


def _cut(text: str, start: int, end: int, width: int, *, exact: bool) -> int:
    """Where the row that begins at `start` ends: between words, or beside a wide character."""
    used, best, before, was_wide, begun = 0, None, "", False, False
    for at in range(start, end):
        char = text[at]
        size = get_cwidth(char)
        if char == " ":
            may_break = not exact
        else:
            beside_wide = (size == 2 or was_wide) and char not in _NEVER_FIRST and before not in _NEVER_LAST
            may_break = size > 0 and (before == " " or beside_wide)
        if begun and may_break:
            best = at
        used += size
        if used > width:
            return best or at
        before, was_wide, begun = char, size == 2, begun or char != " "
    return end
