"""What the inbox lists, read from the state folders at little cost."""

import math
import time
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from interview.runtime import lookup
from interview.store import files
from interview.store.files import UnreadableError
from interview.store.interviews import ID, InterviewStore, Record
from interview.store.queue import read_entries
from interview.store.state_folder import StateFolder, state_folders

POLL = 0.25
RECHECK = 3.0
"""A process that is killed or stopped changes no file, so the queue is read whole this often."""


class Row(Struct, frozen=True):
    """One interview. Only an open one has a `token`."""

    id: str
    title: str
    asker: str | None
    project: str
    branch: str | None
    created: float
    round: int | None
    status: str
    token: str | None


class Rows(Struct, frozen=True):
    """The open interviews, oldest first, and the unfinished ones, newest first."""

    waiting: tuple[Row, ...] = ()
    unfinished: tuple[Row, ...] = ()


class Listing:
    """Ask `is_stale` every `POLL` seconds, and `read` whenever it says so."""

    def __init__(self) -> None:
        self._homes = list(state_folders())
        self._signature: object = None
        self._read_at = -math.inf
        self._rows = Rows()
        self._settled: set[str] = set()
        """The ids of those that can never be listed again, which spares reading their results."""
        self._askers: dict[str, str | None] = {}

    def is_stale(self) -> bool:
        """Whether `read` may give something new. This reads no file."""
        return time.monotonic() >= self._read_at + RECHECK or self._current_signature() != self._signature

    def read(self) -> Rows:
        """The rows. This blocks, for long if there are many interviews on disk."""
        self._homes = list(state_folders())
        before, self._signature, self._read_at = self._signature, self._current_signature(), time.monotonic()
        known = {row.id: row for row in self._rows.waiting} if before == self._signature else {}
        waiting = []
        for home in self._homes:
            for entry in read_entries(home):
                with suppress(UnreadableError):
                    store = InterviewStore(home, entry.id)
                    waiting.append(known.get(entry.id) or _row(store.record(), entry.asker, "open"))
        if before != self._signature or tuple(waiting) != self._rows.waiting:
            unfinished = [row for home in self._homes for row in self._unfinished(home)]
            ended = {row.id for row in unfinished} | self._settled
            self._rows = Rows(
                tuple(row for row in waiting if row.id not in ended),
                tuple(sorted(unfinished, key=lambda row: -row.created)),
            )
        return self._rows

    def _current_signature(self) -> object:
        # The queue's time tells of an attempt that has come and gone since the last look.
        return [(files.names(h.queue), _modified(h.queue), _modified(h.interviews)) for h in self._homes]

    def _unfinished(self, home: StateFolder) -> list[Row]:
        rows = []
        for id in files.names(home.interviews):
            if id in self._settled or not ID.fullmatch(id):
                continue
            store = InterviewStore(home, id)
            with suppress(UnreadableError):  # `interview list` reports those.
                if not store.exists() or (outcome := lookup.result_of(store)) is None:
                    continue
                if outcome.status == "completed" or store.successor():
                    self._settled.add(id)
                    continue
                if id not in self._askers:
                    self._askers[id] = store.form().asker
                rows.append(_row(store.record(), self._askers[id], outcome.status))
        return rows


def _row(record: Record, asker: str | None, status: str) -> Row:
    return Row(
        id=record.id,
        title=record.title,
        asker=asker,
        project=record.project,
        branch=record.branch,
        created=record.created,
        round=record.round,
        status=status,
        token=record.token if status == "open" else None,
    )


def _modified(folder: Path) -> int:
    with suppress(OSError):
        return folder.stat().st_mtime_ns
    return 0
