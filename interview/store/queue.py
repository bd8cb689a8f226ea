"""The open interviews of all processes: a file for each, which only its own process writes."""

import os
import time
from contextlib import suppress
from typing import Literal

from interview.store import files
from interview.store.files import Stored, UnreadableError
from interview.store.interviews import ID, InterviewStore, Record
from interview.store.state_folder import StateFolder


class QueueEntry(Stored, frozen=True):
    """An open interview, as the others see it. Only those that want the `screen` take turns."""

    id: str
    title: str
    project: str
    branch: str | None
    url: str
    screen: bool
    asker: str | None = None
    joined: int = 0
    """Nanoseconds since 1970."""
    pid: int = 0
    turn: Literal["waiting", "claiming", "front"] = "waiting"
    activity: int = 0
    """Goes up while the person works in its form."""
    arrivals: int = 0
    """How many pages have come to it."""
    round: int | None = None
    shown: bool = False
    """A page is connected to it."""

    @classmethod
    def of(cls, record: Record, asker: str | None, *, screen: bool) -> "QueueEntry":
        """The entry of an interview that joins now."""
        url = record.local_url if screen else record.url
        return cls(
            *(record.id, record.title, record.project, record.branch, url, screen, asker),
            joined=time.time_ns(),
            pid=os.getpid(),
            round=record.round,
        )

    def precedes(self, other: "QueueEntry") -> bool:
        """Whether it is ahead of another in the queue."""
        return (self.joined, self.id) < (other.joined, other.id)


def entry_names(home: StateFolder) -> dict[str, str]:
    """The interview's id for each entry's file name, in order of arrival. Their processes may be dead."""
    ids = {name: name.removesuffix(".json").partition("-")[2] for name in files.names(home.queue)}
    return {name: id for name, id in ids.items() if ID.fullmatch(id)}


def read_entries(home: StateFolder, *, but: str = "") -> tuple[QueueEntry, ...]:
    """The entries of the interviews that can be answered now, in order of arrival."""
    # A killed attempt's entry stays behind, and a resumed attempt holds the same lock. The later one counts.
    latest = {id: name for name, id in entry_names(home).items() if id != but}
    entries = []
    for id, name in sorted(latest.items(), key=lambda pair: pair[1]):
        with suppress(UnreadableError):
            is_alive = InterviewStore(home, id).lock.is_held()
            entry = files.read(home.queue / name, QueueEntry) if is_alive else None
            if entry and not _is_stopped(entry.pid):
                entries.append(entry)
    return tuple(entries)


def stopped_process(home: StateFolder, id: str) -> int | None:
    """The id of an open interview's process, if that is stopped."""
    name = {owner: name for name, owner in entry_names(home).items()}.get(id)
    entry = files.read(home.queue / name, QueueEntry) if name else None
    return entry.pid if entry and _is_stopped(entry.pid) else None


class Queue:
    """One interview's access to the queue. Where that can't be written, it has nobody to wait for."""

    def __init__(self, home: StateFolder) -> None:
        self._home = home
        self._written: QueueEntry | None = None

    def exchange(self, own: QueueEntry) -> tuple[QueueEntry, ...]:
        """Write our entry, and only then read the others', so that of two at once each sees the other."""
        if own != self._written:
            with suppress(OSError):
                folder = files.make_folder(self._home.queue)
                files.write(folder / f"{own.joined:020}-{own.id}.json", own, durable=False)
                self._written = own
        return read_entries(self._home, but=own.id)

    def leave(self, id: str) -> None:
        """Make way for the next."""
        for name, owner in entry_names(self._home).items():
            if owner == id:
                files.remove(self._home.queue / name)


def _is_stopped(pid: int) -> bool:
    """Whether Ctrl+Z or a debugger has stopped a process, which then holds its lock but serves nothing."""
    if pid in (0, os.getpid()):
        return False
    import psutil

    try:
        return psutil.Process(pid).status() in (psutil.STATUS_STOPPED, psutil.STATUS_TRACING_STOP)
    except (psutil.Error, ValueError):
        return False
