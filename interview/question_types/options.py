"""What the types that have options share."""

from collections.abc import Callable, Iterator
from typing import ClassVar, Self

import msgspec
from msgspec.structs import replace

from interview.model.form import Conviction, Media, Option, Question
from interview.model.response import Line
from interview.question_types.option_keys import OptionKey, numbers_of, option_keys

FILTER_FROM = 15
"""From this many options on, the page and the picker offer a filter."""


class WithOptions(Question, frozen=True, kw_only=True):
    """A question with options, of which some may be recommended."""

    options: tuple[Option, ...] = ()
    recommended: tuple[str, ...] = ()
    conviction: Conviction | None = None

    descriptions: ClassVar = {
        "options": "Leave out 'Other': a single or a multi has a write-in.",
        "recommended": "The labels that get a badge. They are preselected unless conviction is slight.",
        "conviction": "slight gives a softer badge and preselects nothing.",
    }

    def conviction_for(self, option: Option) -> Conviction | None:
        """How strongly the option is recommended, or None if it isn't."""
        if option.label not in self.recommended:
            return None
        return option.conviction or self.conviction or "strong"

    def option_keys(self, *, write_in: bool = False) -> list[OptionKey]:
        """What to type for each option, and then for the write-in if there is one."""
        return option_keys([option.label for option in self.options], write_in=write_in)

    @property
    def has_numbers(self) -> bool:
        """Whether some label starts with a number, so that the keys aren't simply the places."""
        return any(numbers_of([option.label for option in self.options]))

    def all_media(self) -> Iterator[Media]:
        yield from super().all_media()
        for option in self.options:
            yield from option.media
            yield from option.content.pictures if option.content else ()

    def map_media(self, change: Callable[[Media], Media]) -> Self:
        options = tuple(
            replace(x, media=tuple(map(change, x.media)), content=x.content and x.content.map_media(change))
            for x in self.options
        )
        return replace(super().map_media(change), options=options)


def find_option(question: WithOptions, value: object) -> Option | None:
    """The option that yields this value, or else the one with this label. As in JSON, true is not 1."""
    alike = (each for each in question.options if isinstance(each.answer, bool) == isinstance(value, bool))
    by_label = next((option for option in question.options if option.label == value), None)
    return next((option for option in alike if option.answer == value), by_label)


def option_line(option: Option) -> Line:
    """An option in a summary: its label, and for a model the value that it yields."""
    if option.answer == option.label:
        return Line(option.label)
    value = option.answer if isinstance(option.answer, str) else msgspec.json.encode(option.answer).decode()
    return Line(option.label, detail=f"value: {value}")
