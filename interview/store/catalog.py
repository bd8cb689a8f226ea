"""Finding interviews on disk by something other than their id."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from hmac import compare_digest
from typing import NamedTuple

from interview.store import files
from interview.store.files import UnreadableError
from interview.store.interviews import InterviewStore
from interview.store.record import ID
from interview.store.state_folder import StateFolder
from interview.system.loopback import alias


class _Names(NamedTuple):
    created: float
    alias: str
    key: tuple[str, str | None]


class Catalog:
    """Reads each record once, and only when something is looked for. Its methods block."""

    def __init__(self, home: StateFolder) -> None:
        self._home = home
        self._names: dict[str, _Names] = {}
        self._lock = threading.Lock()

    def by_alias(self, given: str) -> list[str]:
        """The ids of the interviews whose token has this alias, latest first."""
        return self._find(lambda names: compare_digest(names.alias.encode(), given.encode(errors="replace")))

    def by_key(self, project: str, key: str) -> list[str]:
        """The ids of those that were asked with this key, latest first."""
        return self._find(lambda names: names.key == (project, key))

    def forget(self, id: str) -> None:
        """Its token has changed."""
        with self._lock:
            self._names.pop(id, None)

    def _find(self, matches: Callable[[_Names], bool]) -> list[str]:
        with self._lock:
            known, self._names = self._names, {}
            for store in stores(self._home):
                with suppress(UnreadableError):
                    self._names[store.id] = known.get(store.id) or _names(store)
            found = {id: names.created for id, names in self._names.items() if matches(names)}
        return sorted(found, key=found.__getitem__, reverse=True)


def stores(home: StateFolder) -> Iterator[InterviewStore]:
    """Every interview's folder, whole or not."""
    return (InterviewStore(home, id) for id in files.names(home.interviews) if ID.fullmatch(id))


def left_open(home: StateFolder) -> list[str]:
    """The ids of the interviews that were open on this machine when their server ended, oldest first."""
    since = {}
    for id in filter(ID.fullmatch, files.names(home.open)):
        with suppress(OSError):
            if (home.open / id).read_text() == home.machine:
                since[id] = (home.open / id).stat().st_mtime
    # Format version 2 listed them in another folder.
    for name in files.names(home.root / "queue"):
        if ID.fullmatch(id := name.removesuffix(".json").partition("-")[2]):
            since.setdefault(id, 0)
    return sorted(since, key=since.__getitem__)


def unlist(home: StateFolder, id: str) -> None:
    """It is open no longer."""
    files.remove(home.open / id)
    with suppress(OSError):
        for name in os.listdir(home.root / "queue"):  # noqa: PTH208
            if name.endswith(f"-{id}.json"):
                files.remove(home.root / "queue" / name)


def _names(store: InterviewStore) -> _Names:
    record = store.record()
    return _Names(record.created, alias(record.token), (record.scope, record.key))
