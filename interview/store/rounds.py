"""A file for each thread of each project, so that a round finds the earlier ones without a search."""

import hashlib
import re
import threading
import time
import unicodedata
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from interview.model.draft import Draft
from interview.model.evaluation import as_reported
from interview.model.form import Form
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
    """The id of the round that was last submitted, if its page was told to stay for the next."""
    next_id: int = 1
    """The number of the next comment's id."""


def thread_key(project: str, name: str) -> str:
    """The same for all rounds of a thread."""
    return hashlib.sha256(msgspec.json.encode((project, unicodedata.normalize("NFC", name)))).hexdigest()[:32]


def add_round(home: StateFolder, key: str, id: str) -> tuple[int, tuple[str, ...]]:
    """Make an interview the thread's next round. Returns its number, and the ids of the rounds before it."""
    with _writing:
        thread = _current(home, key)
        if thread is None:
            return 1, ()
        if thread.ids[-1:] == (id,):  # The server died as it was opening this one.
            return thread.count, thread.ids[:-1]
        earlier = thread.ids[-MAX_EARLIER:]
        _write(home, key, replace(thread, count=thread.count + 1, ids=(*earlier, id), concluded=None))
        return thread.count + 1, earlier


def following(home: StateFolder, key: str | None, form: Form) -> Form:
    """The form with what it takes over from the thread's rounds so far. Raises `UsageError`."""
    if not any(question.recalls for question in form.questions):
        return form
    thread = (key and _current(home, key)) or Thread()
    rounds = _rounds(home, thread.ids[-MAX_EARLIER:], thread.count + 1)
    return replace(form, questions=tuple(question.following(rounds) for question in form.questions))


def reserve_ids(home: StateFolder, key: str, form: Form, draft: Draft) -> Draft:
    """The draft that is being submitted, with ids for its comments that no other round has."""
    with _writing:
        thread, reserved = _read(home, key) or Thread(), dict(draft)
        first = thread.next_id
        for answer in as_reported(form, draft):
            if taken := answer.take_ids(first):
                reserved[answer.original.id], first = replace(answer.item, first_id=taken.start), taken.stop
        if thread.count and first != thread.next_id:
            _write(home, key, replace(thread, next_id=first))
    return reserved


def end_round(home: StateFolder, key: str, id: str, *, is_last: bool, waits: bool) -> None:
    """Note what is to follow a round that was submitted, unless another has followed it."""
    with _writing:
        if (thread := _read(home, key)) and thread.ids[-1:] == (id,):
            concluded = time.time() if is_last else None
            _write(home, key, replace(thread, concluded=concluded, waits_after=id if waits else None))


def awaits_next(home: StateFolder, key: str, id: str) -> bool:
    """Whether this round's page was told to stay, and no later round has ended since.

    One that has begun counts for nothing here, since its server may not have opened it yet.
    """
    thread = _read(home, key)
    if thread is None or thread.waits_after != id:
        return False
    return thread.ids[-1] == id or not InterviewStore(home, thread.ids[-1]).has_result()


def earlier_rounds(home: StateFolder, record: Record) -> list[EarlierRound]:
    """The rounds before this one, as they stand now."""
    return _rounds(home, record.earlier, record.round or 1)


def _rounds(home: StateFolder, ids: tuple[str, ...], before: int) -> list[EarlierRound]:
    rounds = []
    for number, id in enumerate(ids, before - len(ids)):
        with suppress(UnreadableError):  # It has been cleaned up, or is damaged.
            store = InterviewStore(home, id)
            title, result = store.form().title, store.result()
            if result and result.status == "completed":
                rounds.append(EarlierRound(number, title, store.answers(), result.comment))
            else:
                rounds.append(EarlierRound(number, title, None))
    return rounds


def _current(home: StateFolder, key: str) -> Thread | None:
    """A new one, if the name's last thread was concluded long ago."""
    thread = _read(home, key)
    is_over = thread and thread.concluded is not None and time.time() - thread.concluded > REUSE_AFTER
    return Thread() if is_over else thread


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
