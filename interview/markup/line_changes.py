"""Comparing two lists of lines."""

from collections.abc import Hashable, Sequence
from difflib import SequenceMatcher
from itertools import takewhile
from typing import NamedTuple

MAX_LINES = 10_000
"""Comparing takes quadratic time at worst. Past this many lines between the first and the last change, they
count as replaced.
"""


class Run(NamedTuple):
    """Some indexes of each list. Their lines are equal, or else the new ones replace the old."""

    is_equal: bool
    old: range
    new: range


def opcodes(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Run]:
    """Runs that cover both lists, in order."""
    head = _common(old, new)
    tail = _common(old[head:][::-1], new[head:][::-1])
    a, b = old[head : len(old) - tail], new[head : len(new) - tail]
    is_long = max(len(a), len(b)) > MAX_LINES
    found = [("replace", 0, len(a), 0, len(b))] if is_long else SequenceMatcher(None, a, b).get_opcodes()
    runs = [
        Run(True, range(head), range(head)),
        *(Run(x == "equal", range(head + i, head + j), range(head + k, head + m)) for x, i, j, k, m in found),
        Run(True, range(len(old) - tail, len(old)), range(len(new) - tail, len(new))),
    ]
    return [run for run in runs if run.old or run.new]


def _common(old: Sequence[Hashable], new: Sequence[Hashable]) -> int:
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False)))
