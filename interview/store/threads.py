"""A file for each thread of each project, so that a round finds the earlier ones without a search."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from interview.store import files
from interview.store.files import Stored, UnreadableError
from interview.store.state_folder import state_folders
from interview.system.locks import Lock
from interview.system.logs import log

FILE_NAME = re.compile(r"[0-9a-f]{32}\.json")
LOCK_TIMEOUT = 3
"""A process that was stopped while it had the lock must not stop the others for good."""


class Waiting(Struct, frozen=True):
    """The pages that stayed open after a round. Nothing tells us when a tab is closed meanwhile."""

    id: str
    """The round at whose address they wait."""
    until: float | None
    """When they give up, in seconds since 1970."""
    intervals: dict[str, float]
    """The most seconds between two polls, by viewer."""


class Thread(Stored, frozen=True):
    """What the next round has to know."""

    count: int = 0
    ids: tuple[str, ...] = ()
    """Those of the latest rounds, oldest first."""
    waiting: Waiting | None = None
    concluded: float | None = None
    """When a round was submitted as the last, or with "Enough"."""


class ThreadFile:
    """One thread's file. With no path, nothing can be stored and every round is the first."""

    def __init__(self, path: Path | None) -> None:
        self._path = path

    def read(self) -> Thread:
        """The thread, which is empty if it is new or can't be read."""
        try:
            return (self._path and files.read(self._path, Thread)) or Thread()
        except UnreadableError as error:
            log.warning(f"{error} Until it is deleted, each round of its thread counts as the first.")
            self._path = None
            return Thread()

    def write(self, thread: Thread) -> None:
        """Replace it, if that can be done. A power cut may cost the numbering, but no answer."""
        if self._path:
            with suppress(OSError):
                files.write(self._path, thread, durable=False)


@contextmanager
def locked(project: str, name: str) -> Iterator[ThreadFile]:
    """The file of a thread, which no other process changes until the block ends."""
    import hashlib
    import unicodedata

    key = msgspec.json.encode((project, unicodedata.normalize("NFC", name)))
    for home in state_folders(create=True):
        lock = Lock(home.threads / "lock")
        try:
            files.make_folder(home.threads)
            lock.acquire(LOCK_TIMEOUT)
        except OSError:
            continue
        try:
            yield ThreadFile(home.threads / f"{hashlib.sha256(key).hexdigest()[:32]}.json")
        finally:
            lock.release()
        return
    yield ThreadFile(None)
