"""What a review takes over from its thread's earlier rounds. It is stored with the question."""

from typing import NamedTuple

from msgspec import Struct

from interview.question_types.review.entry import Comment


class Message(Struct, frozen=True, omit_defaults=True):
    """One of the person's comments, and the agent's reply to it."""

    id: str
    round: int
    text: str
    suggestion: str | None = None
    reply: str | None = None


class Conversation(Struct, frozen=True, omit_defaults=True):
    """A comment, and those that went on from it. `file` and `quote` are as the first one was reported."""

    messages: tuple[Message, ...]
    file: str | None = None
    quote: str | None = None
    place: Comment | None = None
    """Where it stands now. None if its file is no longer under review."""
    is_changed: bool = False
    """Whether what it was on has changed since."""
    is_current: bool = True
    """Whether it has a comment of the last round, or a new reply."""


class Line(NamedTuple):
    """A line with its number in the last round and in this one. It ends in any carriage return it has."""

    old: int | None
    new: int | None
    text: str


class Change(Struct, frozen=True, omit_defaults=True):
    """A file that differs from the last round's. With no `lines`, its whole diff is to be read again."""

    file: int
    lines: tuple[Line, ...] | None = None
    old_name: str | None = None


class Previous(Struct, frozen=True, omit_defaults=True):
    """`round` is the last one with the same subject, if any had it."""

    round: int | None = None
    conversations: tuple[Conversation, ...] = ()
    changes: tuple[Change, ...] | None = None
    """None if the two can't be compared."""
    dropped: tuple[str, ...] = ()
    """The files that it had, and this one doesn't."""
    viewed: tuple[int, ...] = ()
    is_same: bool = False

    def conversation_of(self, id: str) -> Conversation | None:
        """The one that has this comment."""
        return next((x for x in self.conversations if any(each.id == id for each in x.messages)), None)
