"""What the person has done so far."""

import zlib
from typing import Annotated, Literal

from msgspec import Meta, Struct, json, structs

from interview.errors import Refusal
from interview.model.form import Option, Question

COMMENT = ""
"""The key of the comment on the whole form. No question has an empty id."""
MAX_TEXT_MB = 2


class Entry(Struct, frozen=True, omit_defaults=True):
    """The state of one question's controls."""

    picks: tuple[str, ...] = ()
    write_in: str = ""
    write_in_picked: bool = False
    notes: dict[str, str] = {}
    text: str = ""
    at: Annotated[int, Meta(ge=0, lt=2**53)] = 0
    """Milliseconds since 1970, and above that of the entry which it replaces. The later entry wins."""


class Upload(Struct, frozen=True, omit_defaults=True):
    """A file that the person added. `image` is its media type, if it is a sound image."""

    id: str
    name: str
    path: str
    size: int
    image: str | None = None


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
    """All of the draft that belongs to one question."""

    entry: Entry | None = None
    files: tuple[Upload, ...] = ()
    inherited: bool = False
    """The entry and the files aren't an answer given here: a snapshot brought them, or the picker skipped."""
    revision: Revision | None = None
    threads: dict[str, tuple[Turn, ...]] = {}

    @property
    def acted(self) -> bool:
        """Whether the person did anything to the answer in this interview."""
        return not self.inherited and (self.entry is not None or bool(self.files))

    @property
    def revision_mark(self) -> int:
        """A number that changes with the revision, by which a page knows that its card is out of date."""
        return zlib.crc32(json.encode(self.revision)) if self.revision else 0


Draft = dict[str, Item]
"""Items by question id."""

UNTOUCHED = Item()


def as_shown(question: Question, item: Item) -> Question:
    """The question as the person sees it, with the assistant's changes."""
    if item.revision is None:
        return question
    return structs.replace(question, question=item.revision.question, options=item.revision.options)


def has_work(draft: Draft) -> bool:
    """Whether losing the draft would lose anything."""
    return any(item.acted or item.revision or item.threads for item in draft.values())


def comment_of(draft: Draft) -> str:
    """The person's note on the whole form."""
    entry = draft.get(COMMENT, UNTOUCHED).entry
    return entry.text if entry else ""


def tidy(entry: Entry) -> Entry:
    """The entry with `\\n` line ends and no empty notes. Refuses text that is past the limit."""
    return structs.replace(
        entry,
        write_in=tidy_text(entry.write_in),
        text=tidy_text(entry.text),
        notes={label: tidy_text(note) for label, note in entry.notes.items() if note},
    )


def tidy_text(text: str) -> str:
    """The text with `\\n` line ends. Refuses text that is past the limit."""
    if len(text.encode()) > MAX_TEXT_MB * 2**20:
        raise Refusal("refusal.text_too_long", limit=MAX_TEXT_MB)
    return text.replace("\r\n", "\n").replace("\r", "\n")
