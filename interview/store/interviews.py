"""One interview's folder: its record, form, draft and result."""

import re
import sys
import time
from pathlib import Path
from typing import Annotated, Any, Literal, NoReturn

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from interview.model.answer import AnyAnswer
from interview.model.draft import COMMENT, EMPTY, Draft, Item
from interview.model.evaluation import as_reported
from interview.model.form import Form, Scalar
from interview.model.outcome import Outcome
from interview.question_types import answerable, decode_form, decode_item
from interview.store import files
from interview.store.files import Stored, UnreadableError
from interview.store.migrations import upgrade_item
from interview.store.state_folder import StateFolder, state_folders
from interview.system.errors import Refusal, UsageError
from interview.system.locks import Lock
from interview.system.logs import log

ID = re.compile(r"[0-9a-f]{8}")


class Record(Stored, frozen=True):
    """Who asked, and where the form is served."""

    id: str
    token: str
    port: Annotated[int, Meta(ge=0, le=65535)]
    url: str
    title: str
    project: str
    branch: str | None
    created: Annotated[float, Meta(ge=0, lt=2**34)]
    recovery_dir: str | None = None
    repairs: tuple[str, ...] = ()
    hosted: bool = False
    """A model asked through a host, and so can be asked back or left to decide."""
    round: int | None = None
    earlier: tuple[str, ...] = ()
    """The ids of the rounds just before it, oldest first."""
    continues: str | None = None
    """The unfinished interview whose draft this one took over."""
    snapshot: str | None = None
    """The folder of its snapshot, once there is one."""
    approval: Scalar = None
    """Where the form's one question asks for a verdict: the value that approves."""

    @property
    def local_url(self) -> str:
        """The form's address on this machine, whatever `public_url` makes of `url`."""
        return f"http://127.0.0.1:{self.port}/{self.token}/"

    @property
    def deferrable(self) -> Literal["all", "optional"] | None:
        """Which questions offer "Ask the agent" and "You decide". An optional one isn't `required`."""
        if self.approval is not None:
            return None  # A verdict can't be passed back.
        return "all" if self.round else "optional" if self.hosted else None

    @property
    def file_name(self) -> str:
        """A name for its recovery file or snapshot: the time, the project, the branch and the id."""
        when = time.strftime("%Y-%m-%d_%H%M%S", time.localtime(self.created))
        return f"{when}_{_slug(Path(self.project).name)}_{_slug(self.branch or 'nogit')}_{self.id}"


class _FormFile(Stored, frozen=True):
    form: Any


class _ItemFile(Stored, frozen=True):
    id: str
    item: Any


class _ResultFile(Stored, frozen=True):
    result: Outcome
    outputs: dict[str, dict[str, str]] = msgspec.field(default_factory=dict)


class _SuccessorFile(Stored, frozen=True):
    id: str


class InterviewStore:
    """The files of one interview. A held lock is its sign of life."""

    def __init__(self, home: StateFolder, id: str) -> None:
        self.home = home
        self.id = id
        self.path = home.interviews / id
        self.uploads = self.path / "uploads"
        self.secrets = self.path / "secrets"
        self.lock = Lock(self.path / "lock")
        self.waiter = Lock(self.path / "waiter")
        """Held by whoever waits for the result by its id."""
        self._unreadable: set[str] = set()

    @classmethod
    def find(cls, id: str) -> "InterviewStore":
        """The store of an interview that exists."""
        if ID.fullmatch(id):
            for home in state_folders():
                if (store := cls(home, id)).exists():
                    return store
        raise UsageError(f"There is no interview with the id {id!r}. `interview list` shows the ids.")

    def exists(self) -> bool:
        """False for an interview that lives in memory, or has been cleaned up."""
        return "record.json" in files.names(self.path)

    def create(self, record: Record, form: Form) -> None:
        """Make the folder and take its lock. The record comes last, so a folder that has one is whole."""
        files.make_folder(self.path / "draft")
        self.lock.acquire(timeout=1)
        self.write_form(form)
        self.write_record(record)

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

    def write_form(self, form: Form) -> None:
        """Replace the form."""
        files.write(self.path / "form.json", _FormFile(form))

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
                self._unreadable.add(name)
                log.warning(str(error if isinstance(error, UnreadableError) else files.damaged(path, error)))
        return draft

    def write_item(self, position: int, id: str, item: Item) -> None:
        """Save one question's item. Each has a file, so the cost doesn't grow with the form."""
        name = "comment" if id == COMMENT else f"{position:04}"
        while f"{name}.json" in self._unreadable:
            name += "_"
        files.write(self.path / "draft" / f"{name}.json", _ItemFile(id, item.redacted()))

    def result(self) -> Outcome | None:
        """How the latest attempt ended, if it has."""
        stored = files.read(self.path / "result.json", _ResultFile)
        return stored.result if stored else None

    def has_result(self) -> bool:
        """Whether the latest attempt has ended, without reading how."""
        return (self.path / "result.json").exists()

    def write_result(self, outcome: Outcome, draft: Draft) -> None:
        """Save the result, with the paths of what the submit made of the draft."""
        outputs = {id: item.outputs for id, item in draft.items() if item.outputs}
        files.write(self.path / "result.json", _ResultFile(outcome, outputs))

    def forget_result(self) -> None:
        """Drop an unfinished attempt's result, as a new attempt begins."""
        files.remove(self.path / "result.json")

    def answers(self) -> list[AnyAnswer]:
        """Every question with its answer as the result reports it, for a summary of each."""
        form, stored = self.form(), files.read(self.path / "result.json", _ResultFile)
        draft = self.draft(form)
        for id, outputs in stored.outputs.items() if stored else ():
            draft[id] = replace(draft.get(id, EMPTY), outputs=outputs)
        return as_reported(form, draft)

    def successor(self) -> str | None:
        """The id of the interview in which this one's draft was submitted, if it was."""
        stored = files.read(self.path / "successor.json", _SuccessorFile)
        return stored.id if stored else None

    def write_successor(self, id: str) -> None:
        """Note that another interview has finished this one."""
        files.write(self.path / "successor.json", _SuccessorFile(id))

    def _missing(self, name: str) -> NoReturn:
        raise UnreadableError(f"{self.path} is damaged (it has no {name}), and was left alone.")


def _slug(name: str) -> str:
    encoding = sys.getfilesystemencoding()
    return (
        re.sub(r"[^\w.]+", "-", name.encode(encoding, "replace").decode(encoding)).strip("-.")[:24] or "none"
    )
