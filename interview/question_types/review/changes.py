"""What changed in a review's content between two rounds, as the files of a diff."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import takewhile

from interview.markup.diff import File, Row
from interview.model.form import Content
from interview.question_types.review.subject import files_of, kind_of

CONTEXT = 1
MAX_LINES = 3000
"""Comparing takes quadratic time at worst. Past this many lines between a file's first and last change, they
count as replaced.
"""

_SIGNS = {"added": "+", "removed": "-", "context": " "}

_Line = tuple[str, int | None]
"""A text and its number."""


def compare(before: Content, after: Content) -> list[File]:
    """The files that differ. Two diffs' lines are compared with their signs, as by `git range-diff`."""
    old, new = _lines(before), _lines(after)
    changed = (File(list(_rows(old.get(name, []), new.get(name, []))), name) for name in new | old)
    return [file for file in changed if file.rows]


def _lines(content: Content) -> dict[str | None, list[_Line]]:
    if kind_of(content) != "diff":
        return {None: [(row.text, row.new) for row in files_of(content)[0].rows]}
    found: dict[str | None, list[_Line]] = {}
    for file in files_of(content):
        # Without the hunks' headers, whose numbers change with every line that is added above them.
        rows = (row for row in file.rows if row.kind in _SIGNS)
        found.setdefault(file.name, []).extend((f"{_SIGNS[row.kind]} {row.text}", row.new) for row in rows)
    return found


def _rows(old: Sequence[_Line], new: Sequence[_Line]) -> Iterator[Row]:
    at, shown = 0, None
    for old_start, old_end, new_start, new_end, upto in _changes([x[0] for x in old], [x[0] for x in new]):
        start = max(new_start - CONTEXT, shown or 0)
        rows = [] if shown in (None, start) else [Row(0, "hunk", "⋯")]
        shown = min(new_end + CONTEXT, upto)
        rows += [Row(0, "context", text, None, number) for text, number in new[start:new_start]]
        rows += [Row(0, "removed", text, number) for text, number in old[old_start:old_end]]
        rows += [Row(0, "added", text, None, number) for text, number in new[new_start:new_end]]
        rows += [Row(0, "context", text, None, number) for text, number in new[new_end:shown]]
        for row in rows:
            yield row._replace(at=(at := at + 1))


def _changes(old: list[str], new: list[str]) -> list[tuple[int, int, int, int, int]]:
    """Each change's range in `old` and in `new`, and where in `new` the next one starts."""
    head = _common(old, new)
    tail = _common(old[head:][::-1], new[head:][::-1])
    a, b = old[head : len(old) - tail], new[head : len(new) - tail]
    if max(len(a), len(b)) > MAX_LINES:
        ranges = [(0, len(a), 0, len(b))]
    else:
        ranges = [each[1:] for each in SequenceMatcher(None, a, b).get_opcodes() if each[0] != "equal"]
    starts = [*(head + each[2] for each in ranges[1:]), len(new)]
    return [
        (head + i, head + j, head + k, head + m, upto)
        for (i, j, k, m), upto in zip(ranges, starts, strict=False)
    ]


def _common(old: list[str], new: list[str]) -> int:
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False)))
