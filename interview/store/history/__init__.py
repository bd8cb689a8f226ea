"""What people have submitted, as text: recording it, searching it and deleting it."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from operator import itemgetter
from pathlib import Path

from interview.model.answer import AnyAnswer
from interview.model.form import Form
from interview.model.outcome import Outcome
from interview.store import files
from interview.store.files import UnreadableError
from interview.store.history import months
from interview.store.history.index import Place, indexes
from interview.store.history.records import PastInterview, past_of
from interview.store.history.words import Query
from interview.store.interviews import InterviewStore
from interview.store.record import ID, Record
from interview.store.state_folder import StateFolder, state_folders
from interview.system.logs import log

RECORDED = "recorded"
"""The file in an interview's folder which says that the history has had it, even if it was then forgotten."""


class Found:
    """The interviews that a search found, newest first. Each is read only when it is wanted."""

    def __init__(self, query: Query, places: dict[Path, dict[str, Place]]) -> None:
        self.query, self._places = query, places

    def __len__(self) -> int:
        return sum(map(len, self._places.values()))

    def __iter__(self) -> Iterator[PastInterview]:
        return self.read()

    def read(self, start: int = 0, stop: int | None = None) -> Iterator[PastInterview]:
        """A slice of them."""
        places = chain.from_iterable(each.values() for each in self._places.values())
        ordered = sorted(places, key=itemgetter(0), reverse=True)
        return filter(None, (self.get(id) for _, id, _ in ordered[start:stop]))

    def get(self, id: str) -> PastInterview | None:
        """One of them, unless it has been deleted since."""
        for month, places in self._places.items():
            if id in places and (past := months.read_at(month, places[id][2])) and past.id == id:
                return past
        return None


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
    places: dict[Path, dict[str, Place]] = {}
    for home in homes:
        catch_up(home, days)
        for month in months.listed(home):
            parts = indexes(month)
            found = [place for index in parts for place in index.search(query, project, since=cutoff)]
            # By id, since a search may record an interview just as its server does.
            places[month] = dict(zip(map(itemgetter(1), found), found, strict=True))
            if unreadable := sum(index.unreadable for index in parts):
                log.warning(f"{month} has {unreadable} damaged or newer line(s), which were left alone.")
    return Found(query, places)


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
