"""Interviews by their id, whichever process asked them."""

from collections.abc import Iterator
from contextlib import suppress

from interview.model.outcome import Outcome
from interview.model.report import Ending
from interview.runtime.ending import conclude
from interview.store import files
from interview.store.files import UnreadableError
from interview.store.interviews import ID, InterviewStore, Record
from interview.store.queue import entry_names
from interview.store.state_folder import StateFolder, state_folders
from interview.system.logs import log


def result_of(store: InterviewStore) -> Outcome | None:
    """The result, or None while the interview is open. One that was killed is ended here, as aborted."""
    if (outcome := store.result()) or store.lock.is_held():
        return outcome
    # Where the folder can't be written, the report can still be made.
    with suppress(OSError):
        if not store.lock.acquire(timeout=0.1):
            return store.result()
    try:
        if outcome := store.result():
            return outcome
        record, form = store.record(), store.form()
        for name in files.names(store.secrets):  # Of a submit that the kill cut short.
            files.remove(store.secrets / name)
        return conclude(store, record, form, store.draft(form), Ending("aborted"))[0]
    finally:
        store.lock.release()


def end_killed(home: StateFolder) -> None:
    """End every interview whose entry in the queue has outlived its process."""
    for name, id in entry_names(home).items():
        store = InterviewStore(home, id)
        if store.lock.is_held():
            continue
        try:
            if store.path.exists() and result_of(store) is None:
                continue
        except UnreadableError as error:
            log.warning(str(error))
        files.remove(home.queue / name)


def open_and_unfinished() -> list[tuple[Record, Outcome | None]]:
    """Each with its result if it has ended, oldest first. One that can't be read is reported and left out."""
    found = []
    for store in all_stores():
        try:
            outcome = result_of(store)
            if outcome is None or (outcome.status != "completed" and not store.successor()):
                found.append((store.record(), outcome))
        except UnreadableError as error:
            log.warning(str(error))
    return sorted(found, key=lambda pair: pair[0].created)


def all_stores() -> Iterator[InterviewStore]:
    """Every interview that is on disk."""
    for home in state_folders():
        stores = (InterviewStore(home, id) for id in files.names(home.interviews) if ID.fullmatch(id))
        yield from (store for store in stores if store.exists())
