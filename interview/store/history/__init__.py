"""What people have submitted, as text: recording it, searching it and deleting it."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from interview.model.answer import AnyAnswer
from interview.model.form import Form
from interview.model.outcome import Outcome
from interview.store import files
from interview.store.files import UnreadableError
from interview.store.history import months
from interview.store.history.index import Index, Place, indexes
from interview.store.history.records import PastInterview, past_of
from interview.store.history.words import Query
from interview.store.interviews import InterviewStore
from interview.store.record import ID, Record
from interview.store.state_folder import StateFolder, state_folders
from interview.system.logs import log

RECORDED = "recorded"
"""The file in an interview's folder which says that the history has had it, even if it was then forgotten."""


class _Part(NamedTuple):
    month: Path
    within: Index
    lines: set[int]


class Found:
    """The interviews that a search found, newest first. Each is read only when it is wanted."""

    def __init__(self, query: Query, parts: Iterable[_Part]) -> None:
        self.query, self._parts = query, sorted(parts, key=lambda part: -part.within.latest)

    def __len__(self) -> int:
        return sum(len(part.lines) for part in self._parts)

    def __iter__(self) -> Iterator[PastInterview]:
        return self.read()

    def read(self, start: int = 0, stop: int | None = None) -> Iterator[PastInterview]:
        """A slice of them."""
        ordered: list[tuple[Place, Path]] = []
        for month, index, lines in self._parts:
            if stop and len(ordered) >= stop and index.latest < ordered[stop - 1][0][0]:
                break
            ordered += ((index.places[line], month) for line in lines)
            ordered.sort(key=itemgetter(0), reverse=True)
        return filter(None, (_read(month, place) for place, month in ordered[start:stop]))

    def get(self, id: str) -> PastInterview | None:
        """One of them, unless it has been deleted since."""
        places = ((month, index.places[line]) for month, index, lines in self._parts for line in lines)
        return next((_read(month, place) for month, place in places if place[1] == id), None)


def _read(month: Path, place: Place) -> PastInterview | None:
    past = months.read_at(month, place[2])
    return past if past and past.id == place[1] else None


def add(
    store: InterviewStore,
    record: Record,
    form: Form,
    outcome: Outcome,
    answers: Sequence[AnyAnswer],
    days: float,
    submitted: float | None = None,
) -> None:
    """Record a completed interview, unless it is older than `days`. A failure is mended by `catch_up`."""
    with suppress(OSError):
        is_kept = record.created > months.cutoff_for(days)
        month = is_kept and months.append(store.home, past_of(record, form, outcome, answers, submitted))
        files.create(store.path / RECORDED).close()
        if month:
            indexes(month)  # Now, and not as the next form opens.


def catch_up(home: StateFolder, days: float) -> None:
    """Record the results that the history lacks: from earlier releases, or a kill after the submit."""
    for id in filter(ID.fullmatch, files.names(home.interviews)):
        if os.path.exists(f"{home.interviews}/{id}/{RECORDED}"):  # noqa: PTH110 - a Path for each is most of the time
            continue
        store = InterviewStore(home, id)
        with suppress(UnreadableError):  # `interview list` reports those.
            if (outcome := store.result()) and outcome.status == "completed":
                add(store, store.record(), store.form(), outcome, store.answers(), days)


def search(query: Query, homes: Iterable[StateFolder], *, days: float, project: str | None = None) -> Found:
    """The interviews that hold every word. With no `project`, those of all projects."""
    cutoff = months.cutoff_for(days)
    found: list[_Part] = []
    for home in homes:
        catch_up(home, days)
        for month in months.listed(home):
            parts = indexes(month)
            found += (_Part(month, index, index.search(query, project, since=cutoff)) for index in parts)
            if unreadable := sum(index.unreadable for index in parts):
                log.warning(f"{month} has {unreadable} damaged or newer line(s), which were left alone.")
    return Found(query, found)


def forget(id: str, *, days: float) -> bool:
    """Delete one interview from the history. False if it isn't there."""
    deleted = False
    for home in state_folders():
        catch_up(home, days)
        for month in months.listed(home):
            deleted |= months.delete(month, lambda past: past.id == id)
            indexes(month)
    return deleted


def expire(home: StateFolder, days: float) -> None:
    """Delete what is older than `days`, and index the rest."""
    cutoff = months.cutoff_for(days)
    for month in months.listed(home):
        with suppress(OSError):
            if month.name < months.name_for(cutoff):
                months.erase(month)
            elif month.name == months.name_for(cutoff):
                months.delete(month, lambda past: past.created <= cutoff)
            indexes(month)
