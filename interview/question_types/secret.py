"""`secret`: a key or a password, which reaches the agent as a private file and is kept nowhere else."""

import os
from collections.abc import Sequence
from typing import Any, ClassVar, Self

from msgspec.structs import replace

from interview.model.answer import Answer, Output
from interview.model.draft import Entry, Item, normalize_text
from interview.model.fields import FieldReader
from interview.model.form import Question, Scalar
from interview.model.response import Line, Summary, Translate
from interview.system.errors import Refusal

MASK = "••••••••"
"""Stands for the value until the submit has made its file."""
_FILE = "secret"
_USAGE = (
    "It is in the file {path}, which lasts a day. Never print, open or quote that file. Have a program read "
    'it, as in KEY="$(cat FILE)" COMMAND, or copy it to where it belongs'
)


class Secret(Question, frozen=True, kw_only=True, tag="secret"):
    """The value is the path of a file that holds exactly what was typed."""

    placeholder: str | None = None

    fits_card: ClassVar = True
    descriptions: ClassVar = {"placeholder": "A hint in the empty field."}
    example: ClassVar = {"question": "What is the mail service's key?"}
    example_entry: ClassVar = {"text": "mk_test_4f9a"}

    @classmethod
    def read(cls, fields: FieldReader) -> dict[str, Any]:
        return {"placeholder": fields.text("placeholder")}

    def answer(self, item: Item) -> "SecretAnswer":
        return SecretAnswer(self, item)


class SecretEntry(Entry, frozen=True):
    """`text` is only ever in the memory of the server, and of the page or picker where it was typed."""

    text: str = ""
    typed_at: int = 0
    """When the text last changed, or 0 if it is empty. An entry that lacks the text names it by this."""
    held: bool = False
    """For a page or picker that lacks the text: the server has it. Never stored, since the server may end."""

    def __repr__(self) -> str:
        return f"SecretEntry(at={self.at}, typed_at={self.typed_at}, held={self.held})"

    def redacted(self) -> Self:
        return replace(self, text="", held=False)

    def shared(self) -> Self:
        return replace(self, text="", held=self.held or bool(self.text))


class SecretAnswer(Answer[Secret, SecretEntry]):
    """One that was typed and then lost stands in the way of a submit, until it is typed again or cleared."""

    entry_type = SecretEntry

    def accept(self, entry: SecretEntry) -> SecretEntry:
        normalize_text(entry.text)  # For its limit alone: line ends stay as they are.
        entry = super().accept(entry)
        if entry.text:
            return replace(entry, typed_at=entry.typed_at or 1, held=False)
        if entry.typed_at and entry.typed_at == self.entry.typed_at:
            return replace(entry, text=self.entry.text, held=self.entry.held)
        return replace(entry, held=False)

    @property
    def is_lost(self) -> bool:
        """Whether it was typed for a server that has ended since, or never reached the server."""
        return self.entry.touched and bool(self.entry.typed_at) and not self.values()

    def values(self) -> list[Scalar]:
        if path := self.item.outputs.get(_FILE):
            return [path]
        return [MASK] if self.entry.touched and (self.entry.text or self.entry.held) else []

    def value(self) -> str | None:
        return self.item.outputs.get(_FILE) if self.given() else None

    def item_for(self, value: Any) -> Item:
        """A file's path, as a result gives it. Any other text is the secret as it is typed."""
        if isinstance(value, str | os.PathLike) and os.path.isfile(value):  # noqa: PTH113 - it never raises
            return Item(SecretEntry(), outputs={_FILE: os.fspath(value)})
        return Item(SecretEntry(text=value)) if isinstance(value, str) else super().item_for(value)

    def violation(self) -> Refusal | None:
        return Refusal("refusal.secret_lost") if self.is_lost else None

    def outputs(self) -> Sequence[Output]:
        text = self.entry.text
        return [Output(_FILE, text.encode, secret=True)] if text and self.given() else []

    def summary(self, t: Translate) -> Summary:
        if self.given():
            detail = _USAGE.format(path=path) if (path := self.value()) else "It was not kept"
            return self.summarize(t, [Line(t("summary.secret"), detail=detail)])
        was_typed = self.is_lost or self.values()
        return self.summarize(t, [], [Line(t("summary.secret_not_kept"))] if was_typed else [])
