"""A month's index: which lines hold a word, and which answer a question. So neither needs the month read.

It is made of the month's file alone, and made again whenever it is missing, damaged or no longer fits.
"""

import sys
import zlib
from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from itertools import accumulate, chain
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec import Struct

from interview.store import files
from interview.store.history import months
from interview.store.history.given import given_in
from interview.store.history.words import Query, Term, fold
from interview.store.project import project_of

MAX_UNINDEXED = 64_000
"""Bytes at a month's end that each reader indexes for itself, so that few submits rewrite the index."""
_FORMAT = zlib.crc32(f"2 {files.VERSION} {sys.byteorder}".encode())
"""Seeds the checksum. Raise its number when an index would be built otherwise."""
_ENDING = 4096

Place = tuple[float, str, int]
"""When a line's interview was answered, its id, and the line's offset."""

_loaded: "dict[Path, tuple[object, list[Index]]]" = {}


class Origin(Struct, frozen=True, array_like=True):
    """The lines that one agent asked, on one branch of one project."""

    project: str
    words: str
    lines: list[int]


class Index(Struct, frozen=True):
    """Of the lines up to the byte `end`, which it numbers from 0. Each `bytes` is an array of numbers."""

    end: int
    ending: int
    """A checksum of the last bytes. Deleting any line moves them."""
    unreadable: int
    places: list[Place]
    created: list[float]
    earliest: float
    """Of those."""
    latest: float
    """When the last of them was answered."""
    origins: list[Origin]
    words: str
    """Each once, on a line of its own."""
    word_starts: bytes
    postings: bytes
    """The lines that hold the first word, then those that hold the second, and so on."""
    posting_starts: bytes
    keys: bytes
    """Of the questions that were answered, in order, and then by when."""
    key_lines: bytes

    def search(self, query: Query, project: str | None, *, since: float) -> set[int]:
        """The lines that hold every word. Among all projects, a project's name counts as a word too."""
        origins = [each for each in self.origins if project in (None, each.project)]
        found = set(chain.from_iterable(each.lines for each in origins))
        named = [x.words if project else f"{x.words} {fold(Path(x.project).name)}" for x in origins]
        for term in query.terms:
            if found:
                by_origin = (x.lines for x, words in zip(origins, named, strict=True) if term.is_in(words))
                found &= self._holding(term).union(*by_origin)
        return found if self.earliest > since else {line for line in found if self.created[line] > since}

    def last_answer(self, key: int, *, since: float, other_than: str) -> Place | None:
        """The latest line in which the person answered this question."""
        keys, lines = memoryview(self.keys).cast("Q"), memoryview(self.key_lines).cast("I")
        for line in reversed(lines[bisect_left(keys, key) : bisect_right(keys, key)]):
            if self.created[line] > since and self.places[line][1] != other_than:
                return self.places[line]
        return None

    def _holding(self, term: Term) -> set[int]:
        starts, postings, bounds = (
            memoryview(each).cast("I") for each in (self.word_starts, self.postings, self.posting_starts)
        )
        lines: set[int] = set()
        for start, _ in term.ranges(self.words):
            word = bisect_right(starts, start) - 1
            lines.update(postings[bounds[word] : bounds[word + 1]])
            if len(lines) == len(self.places):
                break
        return lines


def indexes(month: Path) -> list[Index]:
    """Those that together cover a month as it is now."""
    with suppress(FileNotFoundError):
        stamp, (known, found) = _stamp(month), _loaded.get(month, (None, []))
        if stamp != known:
            _loaded[month] = stamp, (found := _load(month, stamp))
        return found
    return []


def unindexed(month: Path) -> int:
    """About how many bytes `indexes` would have to read first."""
    return 0 if month in _loaded or months.index_of(month).exists() else month.stat().st_size


def _load(month: Path, stamp: tuple[int, int, int]) -> list[Index]:
    stored = _read(months.index_of(month))
    with month.open("rb") as file:
        if (
            stored
            and 0 <= stamp[0] - stored.end <= MAX_UNINDEXED
            and stored.ending == _ending(file, stored.end)
        ):
            return [stored, _build(file, stored.end, stored.places)] if stamp[0] > stored.end else [stored]
        whole = _build(file, 0)
    if stored or whole.end > MAX_UNINDEXED:
        data = msgspec.msgpack.encode(whole)
        with suppress(OSError), months.locked(month):
            if _stamp(month) == stamp:  # Or it might bring back the words of a forgotten interview.
                files.write(months.index_of(month), _checksum(data) + data, durable=False)
    return [whole]


def _read(path: Path) -> Index | None:
    with suppress(OSError, ValueError):
        data = memoryview(path.read_bytes())
        return msgspec.msgpack.decode(data[4:], type=Index) if data[:4] == _checksum(data[4:]) else None
    return None


def _build(file: BinaryIO, start: int, before: Iterable[Place] = ()) -> Index:
    places: list[Place] = []
    ids = {id for _, id, _ in before}
    created, asked, end, unreadable = [], [], file.seek(start), 0
    origins: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    postings: defaultdict[str, list[int]] = defaultdict(list)
    repository = cache(project_of)  # Format version 2 recorded the working folder.
    for line in file:
        offset, end, number = end, end + len(line), len(places)
        try:
            past = months.decode(line)
            keys = given_in(past, repository(past.project)) if past else {}
        except ValueError:
            past = None
        if past is None:
            unreadable += bool(line.strip())
            continue
        if past.id in ids:  # A search may record an interview just as its server does.
            continue
        ids.add(past.id)
        places.append((past.answered, past.id, offset))
        created.append(past.created)
        asked += [(key, number) for key in keys]
        origins[repository(past.project), fold(f"{past.asker or ''} {past.branch or ''}")].append(number)
        for word in past.searchable.split():
            postings[word].append(number)
    asked.sort(key=lambda each: (each[0], places[each[1]][0]))
    return Index(
        end=end,
        ending=_ending(file, end),
        unreadable=unreadable,
        places=places,
        created=created,
        earliest=min(created, default=0),
        latest=max(places, default=(0,))[0],
        origins=[Origin(*origin, lines) for origin, lines in origins.items()],
        words="\n".join(postings),
        word_starts=array("I", accumulate((len(word) + 1 for word in postings), initial=0)).tobytes(),
        postings=array("I", chain.from_iterable(postings.values())).tobytes(),
        posting_starts=array("I", accumulate(map(len, postings.values()), initial=0)).tobytes(),
        keys=array("Q", (key for key, _ in asked)).tobytes(),
        key_lines=array("I", (number for _, number in asked)).tobytes(),
    )


def _stamp(month: Path) -> tuple[int, int, int]:
    status = month.stat()
    return status.st_size, status.st_mtime_ns, status.st_ino


def _ending(file: BinaryIO, end: int) -> int:
    return zlib.crc32(file.read(end - file.seek(max(end - _ENDING, 0))))


def _checksum(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data, _FORMAT).to_bytes(4)
