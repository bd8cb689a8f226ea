"""What a question type needs of the reader."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from interview.model.form import Content, Media, Option, Watch

Word = TypeVar("Word", bound=str)
T = TypeVar("T")


class FieldReader(Protocol):
    """The fields of one question, or of an object in one of its lists, as the author wrote them.

    Each method gives None for a field that is absent. It mends a value with one plain meaning, such as
    "5" for a number. Any other it ignores, and tells the author so in the result's `repairs`.
    """

    @property
    def saved(self) -> bool:
        """Whether it comes from a recovery file or a snapshot, which must open if it possibly can."""

    def __contains__(self, name: str) -> bool:
        """Whether the field is there."""

    def text(self, name: str) -> str | None:
        """A text, or None if it is blank."""

    def verbatim(self, name: str) -> str | None:
        """A text in which white space counts."""

    def flag(self, name: str) -> bool | None:
        """A boolean."""

    def number(self, name: str) -> int | float | None:
        """A finite number."""

    def whole(self, name: str) -> int | None:
        """A whole number, 0 or more."""

    def word(self, name: str, words: tuple[Word, ...]) -> Word | None:
        """One of a few words."""

    def options(
        self, *, write_in: bool, default: Sequence[Mapping[str, Any]] = (), items_recommend: bool = False
    ) -> dict[str, Any]:
        """The values of `options`, `recommended` and `conviction`, and of `write_in` if the type has one.

        Where the author gave no options, those of `default` are read, written as an author would.
        With neither there are none, and a type that needs some calls `problem`.
        `items_recommend` says that the question's items recommend options, so a conviction is for those too.
        """

    def option(self, name: str) -> Option | None:
        """The question's option that a field recommends, by its label or value, even if loosely written."""

    def objects(self, name: str, keys: Collection[str]) -> Sequence["FieldReader"]:
        """The items of a list, each of which may have these keys. A string stands for its `label`."""

    def texts(self, name: str) -> dict[str, str]:
        """An object whose values are texts."""

    def stored(self, name: str, kind: type[T]) -> T | None:
        """A field that only a `saved` question has, since we wrote it ourselves."""

    def content(self, *, whole: bool = False) -> Content | None:
        """The `content`, with its file read. A question gets its own without asking.

        With `whole`, git's changes come with all of each file.
        """

    def watches(self) -> tuple[Watch, ...]:
        """What `content` and `media` have read from disk."""

    def media(self) -> tuple[Media, ...]:
        """The blocks of `media`. A question gets its own without asking."""

    def ignore(self, name: str, reason: str) -> None:
        """Leave out a field that is there, and say why."""

    def repair(self, sentence: str) -> None:
        """Say what was read otherwise than it was written."""

    def problem(self, sentence: str) -> None:
        """Refuse the form. The sentence says what is wrong with this object, and what would be right."""


def ordered_bounds(fields: FieldReader, low: float | None, high: float | None) -> dict[str, Any]:
    """The values of `min` and `max`, unless no answer could satisfy both."""
    if low is not None and high is not None and low > high:
        fields.ignore("min", 'it is above "max"')
        fields.ignore("max", 'it is below "min"')
        low = high = None
    return {"min": low, "max": high}
