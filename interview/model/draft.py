"""What the person has done so far."""

import zlib
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct, json, structs

from interview.model.form import Option
from interview.system.errors import Refusal

COMMENT = ""
"""The key of the comment on the whole form. No question has an empty id."""
WHOLE_FORM = " "
"""Stands for an id where a message is about no one question. No question has a blank id."""
MAX_TEXT_MB = 2
MAX_FILE_MB = 50


class Entry(Struct, frozen=True, omit_defaults=True, kw_only=True, forbid_unknown_fields=True):
    """The state of one question's controls. Each type adds its own fields, all with defaults."""

    at: Annotated[int, Meta(ge=0, lt=2**53)] = 0
    """Milliseconds since 1970, and above that of the entry which it replaces. The later entry wins."""
    touched: bool = True
    """False until the person acts on the answer itself. Writing a note is no such act."""
    note: str = ""
    asked_back: str = ""
    delegated: bool = False

    def redacted(self) -> Self:
        """The entry as it may be stored."""
        return self

    def shared(self) -> Self:
        """The entry as pages and the picker are told it. It may say that the server has what is redacted."""
        return self.redacted()


class TextEntry(Entry, frozen=True):
    """One field's text, exactly as typed."""

    text: str = ""


class Upload(Struct, frozen=True, omit_defaults=True):
    """A file that the person added. `image` is its media type, if it is a sound image."""

    id: str
    name: str
    path: str
    size: int
    image: str | None = None
    inherited: bool = False
    """A snapshot brought it, so it is no act of the person's in this interview."""


class Revision(Struct, frozen=True, omit_defaults=True):
    """A question as the assistant changed it. `previous` is what undo goes back to."""

    question: str
    options: tuple[Option, ...]
    generated: tuple[str, ...] = ()
    previous: "Revision | None" = None
    unpicked: tuple[str, ...] = ()
    """The picks whose options this revision removed. Undo brings them back."""


class Turn(Struct, frozen=True):
    """One message of a talk with the assistant about an option."""

    role: Literal["user", "assistant"]
    text: str


class Item(Struct, frozen=True, omit_defaults=True):
    """All of the draft that belongs to one question. `question_types.decode_item` makes one of JSON data."""

    entry: Entry | None = None
    files: tuple[Upload, ...] = ()
    revision: Revision | None = None
    threads: dict[str, tuple[Turn, ...]] = {}
    outputs: dict[str, str] = {}
    """The paths of the files that the submit made of the answer, by their names in `Answer.outputs`."""
    first_id: int = 0
    """The number of its first comment's id, which a submit in a thread reserves."""

    @property
    def edited(self) -> bool:
        """Whether the person has changed the entry or added a file in this interview."""
        entered = self.entry is not None and (self.entry.touched or self.entry.at > 0)
        return entered or any(not file.inherited for file in self.files)

    @property
    def revision_checksum(self) -> int:
        """A number that changes with the revision, by which a page knows that its card is out of date."""
        return zlib.crc32(json.encode(self.revision)) if self.revision else 0

    def redacted(self) -> "Item":
        """The item as it may be stored."""
        return structs.replace(self, entry=self.entry and self.entry.redacted())

    def shared(self) -> "Item":
        """The item as pages and the picker are told it."""
        return structs.replace(self, entry=self.entry and self.entry.shared())

    def inherited(self) -> "Item":
        """The item as something prefilled, which counts as a default until it is touched."""
        return structs.replace(
            self,
            entry=self.entry
            and structs.replace(self.entry, at=0, touched=False, asked_back="", delegated=False),
            files=tuple(structs.replace(file, inherited=True) for file in self.files),
        )


Draft = dict[str, Item]
"""Items by question id."""

EMPTY = Item()


def has_work(draft: Draft) -> bool:
    """Whether losing the draft would lose anything."""
    return any(item.edited or item.revision or item.threads for item in draft.values())


def comment_of(draft: Draft) -> str:
    """The person's note on the whole form."""
    entry = draft.get(COMMENT, EMPTY).entry
    return entry.text if isinstance(entry, TextEntry) else ""


def normalize_text(text: str) -> str:
    """The text with `\\n` line ends. Refuses text that is past the limit."""
    if len(text.encode()) > MAX_TEXT_MB * 2**20:
        raise Refusal("refusal.text_too_long", limit=MAX_TEXT_MB)
    return text.replace("\r\n", "\n").replace("\r", "\n")
