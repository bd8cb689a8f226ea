"""The report on one question: as data, and in words."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, Protocol

from msgspec import Struct

How = Literal["answered", "default", "skipped", "hidden"]


class Response(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """A field with a default is in the result only where it has something to say. A type may add some."""

    id: str
    question: str
    value: Any
    how: How
    labels: list[str]
    write_in: str | None
    notes: dict[str, str]
    attachments: list[str]
    note: str | None = None
    asked_back: str | None = None
    delegated: bool = False


class Line(Struct, frozen=True, omit_defaults=True):
    """One part of a summary. Its texts are plain text."""

    text: str
    label: str = ""
    detail: str = ""
    """What only a model needs, in English: an option's value, or a file's path."""
    brief: str = ""
    """A shorter `text`, if there is one, for the model that has just asked and so knows its own words."""

    @property
    def labelled(self) -> str:
        """The text, after its label if it has one."""
        return f"{self.label}: {self.text}" if self.label else self.text


class Summary(NamedTuple):
    """An answer in words: a line for each of its values, and one for each note, comment or attachment."""

    answer: Sequence[Line]
    remarks: Sequence[Line]

    @property
    def one_line(self) -> str:
        """The answer alone, for a list. Empty if there is none."""
        return " ".join(", ".join(line.labelled for line in self.answer).split())


class Translate(Protocol):
    """Gives a catalogue's message, with its placeholders filled."""

    def __call__(self, key: str, /, **details: object) -> str: ...
