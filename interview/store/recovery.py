"""What an unfinished interview leaves behind: a recovery file, and an offer for the same questions."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from interview.model.draft import Draft, has_work
from interview.model.form import Form
from interview.model.outcome import Outcome
from interview.model.report import Ending, report
from interview.store import files
from interview.store.files import Stored, UnreadableError
from interview.store.folder import ID, Folder, Record, fingerprint
from interview.store.home import Home
from interview.store.queue import ticket_names

FORMAT = "agent-interview/saved"


class Saved(Stored, frozen=True, kw_only=True):
    """Questions with their draft: a recovery file, and the data in a snapshot."""

    format: str
    id: str
    title: str | None = None
    description: str | None = None
    questions: Any
    draft: dict[str, Any]

    @classmethod
    def of(cls, id: str, form: Form, draft: Draft) -> "Saved":
        """An interview as it stands."""
        return cls(
            format=FORMAT,
            id=id,
            title=form.title,
            description=form.description,
            questions=form.questions,
            draft=draft,
        )


class Offer(NamedTuple):
    """The draft of an earlier, unfinished interview that asked the same."""

    draft: Draft
    time: float


class _Pointer(Stored, frozen=True):
    id: str


def recovery_path(home: Home, record: Record) -> Path:
    """Where this interview's recovery file goes."""
    return Path(record.recovery_dir or home.recovery, f"{record.file_name}.json")


def keep(home: Home, record: Record, form: Form, draft: Draft) -> str | None:
    """Write the recovery file and return its path, or None if it can't be written anywhere."""
    if has_work(draft):
        with suppress(OSError):
            files.write(files.make_folder(home.unfinished) / _pointer_name(record, form), _Pointer(record.id))
    data = msgspec.json.format(msgspec.json.encode(Saved.of(record.id, form, draft)))
    wanted = recovery_path(home, record)
    for path in dict.fromkeys((wanted, home.recovery / wanted.name)):
        with suppress(OSError):
            files.make_folder(path.parent)
            files.write(path, data)
            return str(path)
    return None


def drop(home: Home, record: Record, form: Form) -> None:
    """These questions have been answered, so there is nothing left to recover or to offer."""
    files.remove(recovery_path(home, record))
    files.remove(home.unfinished / _pointer_name(record, form))


def find_offer(home: Home, record: Record, form: Form, warn: Callable[[str], None]) -> Offer | None:
    """The latest unfinished draft for these questions in this project, unless its interview is open."""
    path = home.unfinished / _pointer_name(record, form)
    try:
        pointer = files.read(path, _Pointer)
        if pointer is None or not ID.fullmatch(pointer.id):
            return None
        earlier = Folder(home, pointer.id)
        result = earlier.result()
        if result is None or result.status == "completed" or earlier.lock.is_held():
            return None
        if earlier.form() != form or earlier.record().project != record.project:
            return None
        return Offer(earlier.draft(warn), (earlier.path / "draft").stat().st_mtime)
    except (UnreadableError, OSError) as error:
        warn(str(error))
        return None


def settle(folder: Folder, warn: Callable[[str], None]) -> Outcome | None:
    """The result, or None while the interview is open. One that was killed is ended here, as aborted."""
    if (outcome := folder.result()) or folder.lock.is_held():
        return outcome
    # Where the folder can't be written, the report can still be made.
    with suppress(OSError):
        if not folder.lock.acquire(timeout=0.1):
            return folder.result()
    try:
        if outcome := folder.result():
            return outcome
        record, form, draft = folder.record(), folder.form(), folder.draft(warn)
        recovery = keep(folder.home, record, form, draft)
        outcome = report(record.id, Ending("aborted"), form, draft, repairs=record.repairs, recovery=recovery)
        with suppress(OSError):
            folder.write_result(outcome)
        return outcome
    finally:
        folder.lock.release()


def settle_killed(home: Home, warn: Callable[[str], None]) -> None:
    """End every interview whose ticket has outlived its process."""
    for name, id in ticket_names(home).items():
        folder = Folder(home, id)
        if folder.lock.is_held():
            continue
        try:
            if folder.path.exists() and settle(folder, warn) is None:
                continue
        except UnreadableError as error:
            warn(str(error))
        files.remove(home.queue / name)


def _pointer_name(record: Record, form: Form) -> str:
    return f"{fingerprint(record.project, form)}.json"
