"""A file for each thread of each project, so that a round finds the earlier ones without a search."""

import hashlib
import re
import threading
import time
import unicodedata
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from interview.model.rounds import EarlierRound
from interview.store import files
from interview.store.files import Stored, UnreadableError
from interview.store.interviews import InterviewStore
from interview.store.record import Record
from interview.store.state_folder import StateFolder
from interview.system.logs import log

FILE_NAME = re.compile(r"[0-9a-f]{32}\.json")
MAX_EARLIER = 20
"""How many earlier rounds a page shows."""
REUSE_AFTER = 3600
"""Seconds after a thread's conclusion from which its name begins a new one. Sooner, it is an afterthought."""

_writing = threading.Lock()


class Thread(Stored, frozen=True):
    """What the next round has to know."""

    count: int = 0
    ids: tuple[str, ...] = ()
    """Those of the latest rounds, oldest first."""
    concluded: float | None = None
    """When a round was submitted as the last, or with "Enough"."""
    waits_after: str | None = None
    """The id of the latest round, if its page was told to stay for the next."""


def thread_key(project: str, name: str) -> str:
    """The same for all rounds of a thread."""
    return hashlib.sha256(msgspec.json.encode((project, unicodedata.normalize("NFC", name)))).hexdigest()[:32]


def add_round(home: StateFolder, key: str, id: str) -> tuple[int, tuple[str, ...]]:
    """Make an interview the thread's next round. Returns its number, and the ids of the rounds before it."""
    with _writing:
        thread = _read(home, key)
        if thread is None:
            return 1, ()
        if thread.concluded is not None and time.time() - thread.concluded > REUSE_AFTER:
            thread = Thread()
        if thread.ids[-1:] == (id,):  # The server died as it was opening this one.
            return thread.count, thread.ids[:-1]
        earlier = thread.ids[-MAX_EARLIER:]
        _write(home, key, Thread(count=thread.count + 1, ids=(*earlier, id)))
        return thread.count + 1, earlier


def end_round(home: StateFolder, key: str, id: str, *, is_last: bool, waits: bool) -> None:
    """Note what is to follow a round that was submitted, unless another has followed it."""
    with _writing:
        if (thread := _read(home, key)) and thread.ids[-1:] == (id,):
            concluded = time.time() if is_last else None
            _write(home, key, replace(thread, concluded=concluded, waits_after=id if waits else None))


def waits_after(home: StateFolder, key: str) -> str | None:
    """The id of the round whose page was told to stay, if no other has come since."""
    thread = _read(home, key)
    return thread.waits_after if thread else None


def earlier_rounds(home: StateFolder, record: Record) -> list[EarlierRound]:
    """The rounds before this one, as they stand now."""
    rounds = []
    for number, id in enumerate(record.earlier, (record.round or 1) - len(record.earlier)):
        with suppress(UnreadableError):  # It has been cleaned up, or is damaged.
            store = InterviewStore(home, id)
            title, result = store.form().title, store.result()
            if result and result.status == "completed":
                rounds.append(EarlierRound(number, title, store.answers(), result.comment))
            else:
                rounds.append(EarlierRound(number, title, None))
    return rounds


def _read(home: StateFolder, key: str) -> Thread | None:
    try:
        return files.read(home.threads / f"{key}.json", Thread) or Thread()
    except UnreadableError as error:
        log.warning(f"{error} Until it is deleted, each round of its thread counts as the first.")
        return None


def _write(home: StateFolder, key: str, thread: Thread) -> None:
    """A power cut may cost the numbering, but no answer."""
    with suppress(OSError):
        files.write(files.make_folder(home.threads) / f"{key}.json", thread, durable=False)
