"""Tables, with their columns lined up."""

from collections.abc import Collection
from itertools import zip_longest

from interview.terminal.drawing.lines import DIM, WARNING, Line, prefixed, spaced, styled, width_of, wrap

MIN_COLUMN_WIDTH = 8
"""If columns would have to be squeezed below this, each row becomes a list instead."""


def table(head: list[Line], rows: list[list[Line]], width: int, marked: Collection[int] = ()) -> list[Line]:
    """Cells wrap to fit. `marked` counts rows from 0."""
    head = [styled(cell, "bold") for cell in head]
    wanted = [2] * max(map(len, [head, *rows]))
    for row in (head, *rows):
        for at, cell in enumerate(row):
            wanted[at] = max(wanted[at], *map(width_of, wrap(cell, width)))
    sizes = share(wanted, width - 2 - 3 * (len(wanted) - 1))
    if any(size < min(want, MIN_COLUMN_WIDTH) for size, want in zip(sizes, wanted, strict=True)):
        listed = (_marked(_listed(head, row, width - 2), at in marked) for at, row in enumerate(rows))
        return spaced(listed) or _listed([], head, width)
    lines = []
    if head:
        lines += _marked([*_row(head, sizes), [(DIM, "─┼─".join("─" * size for size in sizes))]], False)
    for at, row in enumerate(rows):
        lines += _marked(_row(row, sizes), at in marked)
    return lines


def share(wanted: list[int], room: int) -> list[int]:
    """Divide room: the modest get all that they want, and the rest get equal parts of what is left."""
    given = list(wanted)
    for done, at in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        given[at] = max(0, min(wanted[at], room // (len(wanted) - done)))
        room -= given[at]
    return given


def _row(cells: list[Line], sizes: list[int]) -> list[Line]:
    columns = [wrap(cells[at] if at < len(cells) else [], size) for at, size in enumerate(sizes)]
    lines = []
    for parts in zip_longest(*columns, fillvalue=Line()):
        line: Line = []
        for part, size in zip(parts, sizes, strict=True):
            line += [*part, ("", " " * (size - width_of(part))), (DIM, " │ ")]
        lines.append(line[:-2])
    return lines


def _listed(head: list[Line], row: list[Line], width: int) -> list[Line]:
    named = ([*head[at], (DIM, ": "), *cell] if at < len(head) else cell for at, cell in enumerate(row))
    return [line for cell in named for line in prefixed([], wrap(cell, width - 2), [("", "  ")])]


def _marked(lines: list[Line], marked: bool) -> list[Line]:
    if marked:
        return prefixed([(WARNING, "▸ ")], (styled(line, "bold") for line in lines))
    return prefixed([("", "  ")], lines)
