"""A review's part of the draft."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from interview.question_types.choice import ChoiceEntry

Count = Annotated[int, Meta(ge=0, lt=2**31)]
Pixels = Annotated[int, Meta(gt=0, lt=2**31)]


class Element(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An element of a page, as its frame described it."""

    selector: Annotated[str, Meta(min_length=1, max_length=2000)]
    page: Annotated[str, Meta(max_length=1000)] = ""
    """Its path, if it is another page that the first one links to."""
    lines: tuple[Count, Count] | None = None


class Comment(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A comment in the draft. It repeats nothing of the content, since the entry is sent at every key."""

    id: Annotated[str, Meta(max_length=32)]
    text: str = ""
    suggestion: str | None = None
    """What should stand in place of the quote. Empty means that it should go."""
    rows: tuple[Count, Count] | None = None
    """Its first and last line in the content's `source`, from 1."""
    side: Literal["old", "new"] | None = None
    columns: tuple[Count, Count] | None = None
    """For a selection: where it starts in the first of those lines and ends in the last, in characters."""
    image: Count = 0
    """For a box or an element: the place of its image or page among the question's `media`."""
    box: tuple[Count, Count, Count, Count] | None = None
    size: tuple[Pixels, Pixels] | None = None
    """The image's width and height, by which the box is drawn at any scale."""
    element: Element | None = None
    file: Count | None = None
    """With no rows: the place of its file among the content's."""
    since: tuple[Count, Count] | None = None
    """For lines that only the changes since the last round have: its first and last row there."""
    quote: str | None = None
    """The text of those lines, or of the element."""
    reply_to: str | None = None


class ReviewEntry(ChoiceEntry, frozen=True):
    """`viewed` counts a diff's files from 0. It is for the person alone, and isn't reported."""

    comments: tuple[Comment, ...] = ()
    viewed: tuple[Count, ...] = ()
