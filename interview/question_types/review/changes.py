"""Comparing a review's content with an earlier round's: which files differ, and where their lines went."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from msgspec.structs import replace

from interview.markup.diff import File, Row, Side
from interview.markup.line_changes import Run, opcodes
from interview.model.form import Content
from interview.question_types.review.previous import Change, Line
from interview.question_types.review.subject import files_of, is_whole, version_of

_Numbered = tuple[int, str]


class Pair:
    """One file, as it was in the earlier round and as it is. `index` is its place now."""

    def __init__(self, before: Content, earlier: int, after: Content, index: int) -> None:
        self.index, self.old, self.new = index, files_of(before)[earlier], files_of(after)[index]
        self._is_whole = is_whole(before) and is_whole(after)
        versions = version_of(before, earlier), version_of(after, index)
        # A diff that we didn't make tells of a binary file's content only by a hash in its own text.
        is_known = all(versions) or not self.new.binary or (before == after and "\nindex " in after.source)
        self.is_same = is_known and versions[0] == versions[1] and _essence(self.old) == _essence(self.new)
        self._runs: dict[Side, list[Run]] = {}

    def change(self) -> Change:
        """What there is to read again."""
        old_name = self.old.name if self.old.name != self.new.name else None
        # No compared line would show another mode, or that it now takes another file's place.
        modes = {self.old.mode or "100644", self.new.mode or "100644"}
        is_alike = len(modes) == 1 and (old_name or self.old.old_name == self.new.old_name)
        if self._base is None or not is_alike or "deleted" in (self.old.status, self.new.status):
            return Change(self.index, None, old_name)
        old, new = self._lines(self.old, "new"), self._lines(self.new, "new")
        lines: list[Line] = []
        for run in self._compared("new"):
            if run.is_equal:
                lines += [Line(old[a][0], *new[b]) for a, b in zip(run.old, run.new, strict=True)]
            else:
                lines += [Line(old[at][0], None, old[at][1]) for at in run.old]
                lines += [Line(None, *new[at]) for at in run.new]
        is_visible = any(None in line[:2] for line in lines) or old_name
        return Change(
            self.index, tuple(lines) if is_visible and _ends_alike(self.old, self.new) else None, old_name
        )

    def moved(self, side: Side, first: int, last: int) -> tuple[int, int, bool] | None:
        """Where these lines now start and end, and whether they are as they were. None if none is left."""
        old, new = self._lines(self.old, side), self._lines(self.new, side)
        start, end = (bisect_right(old, each, key=lambda line: line[0]) for each in (first - 1, last))
        found: list[int] = []
        for run in self._compared(side):
            overlap = range(max(start, run.old.start), min(end, run.old.stop))
            if overlap and len(run.old) == len(run.new):
                found += [at - run.old.start + run.new.start for at in overlap]
            elif overlap and new:
                # For deleted lines, the one that was above them.
                found += run.new or [max(run.new.start - 1, 0)]
        if not found:
            return None
        is_same = [x[1] for x in old[start:end]] == [x[1] for x in new[found[0] : found[-1] + 1]]
        return new[found[0]][0], new[found[-1]][0], is_same

    @cached_property
    def _base(self) -> dict[int, str] | None:
        """The old side's lines that either diff has. None unless both have the same old side."""
        old, new = ({row.old: _text(row) for row in file.rows if row.old} for file in (self.old, self.new))
        if not (self.old.is_numbered and self.new.is_numbered) or self.old.binary or self.new.binary:
            return None
        if self.new.status == "message" or not (self.old.rows and self.new.rows):
            return None
        # Of several files under review, each line is on both sides.
        if self._is_whole and not any(
            row.kind in ("added", "removed") for row in (*self.old.rows, *self.new.rows)
        ):
            return {}
        if self._is_whole:
            return {} if old == new else None
        agree = all(new.get(number, text) == text for number, text in old.items())
        return dict(sorted((old | new).items())) if agree and bool(old) == bool(new) else None

    def _lines(self, file: File, side: Side) -> list[_Numbered]:
        if side == "new" and self._base:
            return list(_with_base(file, self._base))
        return [(number, _text(row)) for row in file.rows if (number := getattr(row, side))]

    def _compared(self, side: Side) -> list[Run]:
        if side not in self._runs:
            old, new = (self._lines(file, side) for file in (self.old, self.new))
            # No line can match another across lines that neither diff has.
            starts = [_starts(old), _starts(new)]
            if side == "old" or len(starts[0]) != len(starts[1]):
                starts = [[0, len(old)], [0, len(new)]]
            self._runs[side] = [
                Run(
                    run.is_equal,
                    range(a, b)[run.old.start : run.old.stop],
                    range(c, d)[run.new.start : run.new.stop],
                )
                for (a, b), (c, d) in zip(*map(pairwise, starts), strict=True)
                for run in opcodes([x[1] for x in old[a:b]], [x[1] for x in new[c:d]])
            ]
        return self._runs[side]


def pair_files(before: Content, after: Content) -> dict[int, Pair]:
    """By each earlier file's place, the one that it has become. A file is known by its name, or its text."""
    old, new = dict(enumerate(files_of(before))), dict(enumerate(files_of(after)))
    pairs = {}
    is_single = len(old) == len(new) == 1 and not after.versions
    for key in (lambda x: x.name, lambda x: x.old_name or x.name, _new_text, lambda _: is_single):
        waiting: dict[object, deque[int]] = {}
        for at, file in old.items():
            waiting.setdefault(key(file), deque()).append(at)
        for index, file in list(new.items()):
            if (found := key(file)) not in ((), False) and waiting.get(found):
                at = waiting[found].popleft()
                pairs[at] = Pair(before, at, after, index)
                del old[at], new[index]
    return pairs


def _starts(lines: list[_Numbered]) -> list[int]:
    """Where each run of consecutive lines starts, and where the last ends."""
    return [0, *(at for at in range(1, len(lines)) if lines[at][0] != lines[at - 1][0] + 1), len(lines)]


def _new_text(file: File) -> tuple[str, ...]:
    return tuple(row.text for row in file.rows if row.new)


def _essence(file: File) -> tuple[File, list[tuple[object, ...]]]:
    return replace(file, rows=[]), [row[1:] for row in file.rows]


def _ends_alike(old: File, new: File) -> bool:
    """Whether a last line has neither gained nor lost its end, which no compared line would show."""
    return len({tuple(row.kind == "no_newline" for row in file.rows[-1:]) for file in (old, new)}) == 1


def _text(row: Row) -> str:
    return row.text + "\r" * row.crlf


def _with_base(file: File, base: dict[int, str]) -> Iterator[_Numbered]:
    """The new side, with the lines between the hunks that are known from the other round's diff."""
    own = {row.old for row in file.rows}
    between, shift = deque(number for number in base if number not in own), 0
    for row in (each for each in file.rows if each.old or each.new):
        while between and between[0] < (row.old or (row.new or 0) - shift):
            yield between[0] + shift, base[between.popleft()]
        shift += (row.kind == "added") - (row.kind == "removed")
        if row.new:
            yield row.new, _text(row)
    yield from ((number + shift, base[number]) for number in between)
