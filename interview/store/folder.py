"""One interview's folder: its record, form, draft and result."""

import re
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

import msgspec

from interview.errors import UsageError
from interview.locks import Lock
from interview.model.draft import COMMENT, Draft, Item
from interview.model.form import Form
from interview.model.outcome import Outcome
from interview.question_types import answerable, decode_form, decode_item
from interview.store import files
from interview.store.files import Stored, UnreadableError
from interview.store.home import Home, homes
from interview.store.migrations import upgrade_item

ID = re.compile(r"[0-9a-f]{8}")


class Record(Stored, frozen=True):
    """Who asked, and where the form is served."""

    id: str
    token: str
    port: int
    url: str
    title: str
    project: str
    branch: str | None
    created: float
    recovery_dir: str | None = None
    repairs: tuple[str, ...] = ()

    @property
    def local_url(self) -> str:
        """The form's address on this machine, whatever `public_url` makes of `url`."""
        return f"http://127.0.0.1:{self.port}/{self.token}/"

    @property
    def file_name(self) -> str:
        """A name for its recovery file or snapshot: the time, the project, the branch and the id."""
        when = time.strftime("%Y-%m-%d_%H%M%S", time.localtime(self.created))
        parts = (Path(self.project).name, self.branch or "nogit")
        project, branch = (re.sub(r"[^\w.]+", "-", part).strip("-.")[:24] or "none" for part in parts)
        return f"{when}_{project}_{branch}_{self.id}"


class _FormFile(Stored, frozen=True):
    form: Any


class _ItemFile(Stored, frozen=True):
    id: str
    item: Any


class _ResultFile(Stored, frozen=True):
    result: Outcome


class Folder:
    """The files of one interview. A held lock is its sign of life."""

    def __init__(self, home: Home, id: str) -> None:
        self.home = home
        self.id = id
        self.path = home.interviews / id
        self.uploads = self.path / "uploads"
        self.lock = Lock(self.path / "lock")
        self.waiter = Lock(self.path / "waiter")
        """Held by an `interview wait` for this interview."""
        self._unreadable: set[str] = set()

    @classmethod
    def find(cls, id: str) -> "Folder":
        """The folder of an interview that exists."""
        if ID.fullmatch(id):
            for home in homes():
                if "record.json" in files.names(home.interviews / id):
                    return cls(home, id)
        raise UsageError(f"There is no interview with the id {id!r}. `interview list` shows the ids.")

    def create(self, record: Record, form: Form) -> None:
        """Make the folder and take its lock. The record comes last, so a folder that has one is whole."""
        files.make_folder(self.path / "draft")
        self.lock.acquire(timeout=1)
        files.write(self.path / "form.json", _FormFile(form))
        self.write_record(record)

    def record(self) -> Record:
        """Who asked."""
        return files.read(self.path / "record.json", Record) or self._missing("record.json")

    def write_record(self, record: Record) -> None:
        """Replace the record."""
        files.write(self.path / "record.json", record)

    def form(self) -> Form:
        """What was asked."""
        return decode_form(
            (files.read(self.path / "form.json", _FormFile) or self._missing("form.json")).form
        )

    def draft(self, warn: Callable[[str], None]) -> Draft:
        """The draft, without any item that can't be read."""
        draft: Draft = {}
        questions = answerable(self.form())
        for name in files.names(self.path / "draft"):
            try:
                if stored := files.read(self.path / "draft" / name, _ItemFile):
                    draft[stored.id] = decode_item(
                        questions[stored.id], upgrade_item(stored.item, stored.version)
                    )
            except UnreadableError as error:
                self._unreadable.add(name)
                warn(str(error))
        return draft

    def write_item(self, position: int, id: str, item: Item) -> None:
        """Save one question's item. Each has a file, so the cost doesn't grow with the form."""
        name = "comment" if id == COMMENT else f"{position:04}"
        while f"{name}.json" in self._unreadable:
            name += "_"
        files.write(self.path / "draft" / f"{name}.json", _ItemFile(id, item))

    def result(self) -> Outcome | None:
        """How the latest attempt ended, if it has."""
        stored = files.read(self.path / "result.json", _ResultFile)
        return stored.result if stored else None

    def write_result(self, outcome: Outcome) -> None:
        """Save the result."""
        files.write(self.path / "result.json", _ResultFile(outcome))

    def forget_result(self) -> None:
        """Drop an unfinished attempt's result, as a new attempt begins."""
        files.remove(self.path / "result.json")

    def _missing(self, name: str) -> NoReturn:
        raise UnreadableError(f"{self.path} is damaged (it has no {name}), and was left alone.")


def fingerprint(project: str, form: Form) -> str:
    """A short name for these questions in this project. Rarely, two forms share one."""
    return f"{zlib.crc32(msgspec.json.encode((project, form))):08x}"
