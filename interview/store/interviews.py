"""One interview's folder: its record, form, draft and result."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NoReturn

import msgspec
from msgspec.structs import replace

from interview.model.answer import AnyAnswer
from interview.model.draft import COMMENT, EMPTY, Draft, Item
from interview.model.evaluation import as_reported
from interview.model.form import Form
from interview.model.outcome import Outcome
from interview.question_types import answerable, decode_form, decode_item
from interview.store import files
from interview.store.files import Stored, UnreadableError
from interview.store.migrations import upgrade_item
from interview.store.record import ID, Record
from interview.store.state_folder import StateFolder, state_folders
from interview.system.errors import Refusal, UsageError
from interview.system.logs import log


class _FormFile(Stored, frozen=True):
    form: Any


class _ItemFile(Stored, frozen=True):
    id: str
    item: Any


class _ResultFile(Stored, frozen=True):
    result: Outcome
    outputs: dict[str, dict[str, str]] = msgspec.field(default_factory=dict)
    reason: str = ""
    first_ids: dict[str, int] = msgspec.field(default_factory=dict)


class _SuccessorFile(Stored, frozen=True):
    id: str


class InterviewStore:
    """The files of one interview. The server that has it in memory holds the lock on `lock_file`."""

    def __init__(self, home: StateFolder, id: str) -> None:
        self.home = home
        self.id = id
        self.path = home.interviews / id
        self.uploads = self.path / "uploads"
        self.secrets = self.path / "secrets"
        self.lock_file = self.path / "lock"
        self.damaged: list[str] = []
        """The names of the draft's files that couldn't be read."""

    @classmethod
    def find(cls, id: str, homes: Iterable[StateFolder] | None = None) -> "InterviewStore":
        """The store of an interview that exists, by default in any of this person's state folders."""
        for home in homes or state_folders():
            if (store := cls(home, check_id(id))).exists():
                return store
        raise _unknown(id)

    def exists(self) -> bool:
        """False for an interview that lives in memory, or has been cleaned up."""
        return "record.json" in files.names(self.path)

    def size(self) -> int:
        """The bytes of its form."""
        with suppress(OSError):
            return (self.path / "form.json").stat().st_size
        return 0

    def create(self, record: Record, form: Form, lock: Callable[[], object] = bool) -> None:
        """Make the folder, and `lock` it. The record comes last, so a folder that has one is whole."""
        files.make_folder(self.path / "draft")
        lock()
        files.write(self.path / "form.json", _FormFile(form))
        self.mark_open()
        self.write_record(record)

    def reopen(self, record: Record) -> None:
        """Begin another attempt."""
        self.mark_open()
        self.write_record(record)
        self.forget_result()
        files.remove(self.path / "dismissed")

    def dismiss(self) -> None:
        """Keep it out of the inbox, until it is resumed."""
        files.write(self.path / "dismissed", b"", durable=False)

    def is_dismissed(self) -> bool:
        """Whether it is kept out of the inbox."""
        return "dismissed" in files.names(self.path)

    def mark_open(self) -> None:
        """Have this machine's next server take it up, until it has a result."""
        files.write(files.make_folder(self.home.open) / self.id, self.home.machine.encode())

    def is_marked_open(self) -> bool:
        """Whether any machine's server has marked it."""
        return (self.home.open / self.id).exists()

    def last_change(self) -> float:
        """When its draft, its record or its result was last written."""
        with suppress(OSError):
            return max(self.path.stat().st_mtime, (self.path / "draft").stat().st_mtime)
        return time.time()

    def record(self) -> Record:
        """Who asked."""
        return files.read(self.path / "record.json", Record) or self._missing("record.json")

    def write_record(self, record: Record) -> None:
        """Replace the record."""
        files.write(self.path / "record.json", replace(record, version=files.VERSION))

    def form(self) -> Form:
        """What was asked."""
        stored = files.read(self.path / "form.json", _FormFile) or self._missing("form.json")
        try:
            return decode_form(msgspec.convert(stored.form, dict[str, Any]))
        except msgspec.ValidationError as error:
            raise files.damaged(self.path / "form.json", error) from None

    def draft(self, form: Form) -> Draft:
        """The draft. An item that can't be read is reported, and left out."""
        draft, questions = {}, answerable(form)
        for name in files.names(self.path / "draft"):
            path = self.path / "draft" / name
            try:
                if stored := files.read(path, _ItemFile):
                    data = upgrade_item(stored.item, stored.version)
                    draft[stored.id] = decode_item(questions[stored.id], data)
            except (UnreadableError, msgspec.ValidationError, Refusal, KeyError) as error:
                self.damaged.append(name)
                log.warning(str(error if isinstance(error, UnreadableError) else files.damaged(path, error)))
        return draft

    def damaged_ids(self, form: Form) -> list[str]:
        """The questions that the draft's unreadable files were for."""
        if not self.damaged:
            return []
        ids = {f"{position:04}": question.id for position, question in enumerate(form.questions)}
        stems = (name.removesuffix(".json").rstrip("_") for name in self.damaged)
        return [ids.get(stem, COMMENT) for stem in dict.fromkeys(stems) if stem in ids or stem == "comment"]

    def write_item(self, position: int, id: str, item: Item) -> None:
        """Save one question's item. Each has a file, so the cost doesn't grow with the form."""
        name = "comment" if id == COMMENT else f"{position:04}"
        while f"{name}.json" in self.damaged:
            name += "_"
        files.write(self.path / "draft" / f"{name}.json", _ItemFile(id, item.redacted()))

    def has_result(self) -> bool:
        """Whether the latest attempt has ended."""
        return "result.json" in files.names(self.path)

    def result(self) -> Outcome | None:
        """How the latest attempt ended, if it has."""
        stored = files.read(self.path / "result.json", _ResultFile)
        return stored.result if stored else None

    def reason(self) -> str:
        """What the person wrote as they cancelled."""
        stored = files.read(self.path / "result.json", _ResultFile)
        return stored.reason if stored else ""

    def write_result(self, outcome: Outcome, draft: Draft, reason: str) -> None:
        """Save the result, with the paths of what the submit made of the draft."""
        outputs = {id: item.outputs for id, item in draft.items() if item.outputs}
        first_ids = {id: item.first_id for id, item in draft.items() if item.first_id}
        files.write(self.path / "result.json", _ResultFile(outcome, outputs, reason, first_ids))

    def forget_result(self) -> None:
        """Drop an unfinished attempt's result, as a new attempt begins."""
        files.remove(self.path / "result.json")

    def final_draft(self, form: Form) -> Draft:
        """The draft, with the paths of what a submit made of it."""
        draft, stored = self.draft(form), files.read(self.path / "result.json", _ResultFile)
        for id, outputs in stored.outputs.items() if stored else ():
            draft[id] = replace(draft.get(id, EMPTY), outputs=outputs)
        for id, first_id in stored.first_ids.items() if stored else ():
            draft[id] = replace(draft.get(id, EMPTY), first_id=first_id)
        return draft

    def answers(self) -> list[AnyAnswer]:
        """Every question with its answer as the result reports it, for a summary of each."""
        form = self.form()
        return as_reported(form, self.final_draft(form))

    def successor(self) -> str | None:
        """The id of the interview that took this one's draft over, if one did."""
        stored = files.read(self.path / "successor.json", _SuccessorFile)
        return stored.id if stored else None

    def write_successor(self, id: str) -> None:
        """Note that another interview has taken this one's place."""
        files.write(self.path / "successor.json", _SuccessorFile(id))

    def _missing(self, name: str) -> NoReturn:
        raise UnreadableError(f"{self.path} is damaged (it has no {name}), and was left alone.")


def check_id(id: str) -> str:
    """Raises `UsageError` unless it could be an interview's id."""
    if not (isinstance(id, str) and ID.fullmatch(id)):
        raise _unknown(id)
    return id


def _unknown(id: str) -> UsageError:
    return UsageError(f"There is no interview with the id {id!r}. `interview list` shows the ids.")
