"""The words that differ between a diff's removed lines and the added lines that replace them."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate, groupby, pairwise

from interview.markup.diff import Row

Spans = list[tuple[int, int]]

# Chinese and Japanese have no spaces, so each of their characters is a word.
_WORD = re.compile(r"[^\W\u2e80-\U0003ffff]+|\s+|.")
_MAX_WORDS = 200
"""The comparison takes quadratic time, so a longer line gets no marks."""
_LOOK_AHEAD = 6
_MIN_LIKENESS = 0.5


def changed_words(rows: Sequence[Row]) -> dict[int, Spans]:
    """By each row's `at`, the ranges of its text to mark. A line that was rewritten whole has none."""
    marks: dict[int, Spans] = {}
    lines = (row for row in rows if row.kind != "no_newline")
    runs = [list(run) for _, run in groupby(lines, lambda row: row.kind)]
    for removed, added in pairwise(runs):
        if (removed[0].kind, added[0].kind) != ("removed", "added"):
            continue
        start = 0
        for old in removed:
            for index, new in enumerate(added[start : start + _LOOK_AHEAD], start):
                if spans := _compare(old.text, new.text):
                    marks[old.at], marks[new.at] = spans
                    start = index + 1
                    break
    return marks


def _compare(old: str, new: str) -> tuple[Spans, Spans] | None:
    """What differs in each, or None if they are too unlike for that to help."""
    words = _WORD.findall(old), _WORD.findall(new)
    if max(map(len, words)) > _MAX_WORDS or not (old.strip() and new.strip()):
        return None
    starts = [[0, *accumulate(map(len, each))] for each in words]
    spans: tuple[Spans, Spans] = [], []
    kept = 0
    for tag, *bounds in SequenceMatcher(None, *words, autojunk=False).get_opcodes():
        if tag == "equal":
            kept += len("".join(words[0][bounds[0] : bounds[1]]).strip())
            continue
        for side, text in enumerate((old, new)):
            start, end = (starts[side][at] for at in bounds[2 * side : 2 * side + 2])
            if start < end and spans[side] and not text[spans[side][-1][1] : start].strip():
                start = spans[side].pop()[0]  # One mark reads better than two with a space between.
            if start < end:
                spans[side].append((start, end))
    return spans if 2 * kept >= _MIN_LIKENESS * (len(old.strip()) + len(new.strip())) else None
