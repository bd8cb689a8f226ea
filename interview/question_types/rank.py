"""`rank`: the options, put in order."""

from typing import Any, ClassVar

from msgspec.structs import replace

from interview.model.draft import Item
from interview.model.fields import FieldReader
from interview.model.form import Option, Scalar
from interview.model.response import Response, Summary, Translate
from interview.question_types.options import WithOptions, find_option, option_line
from interview.question_types.row_notes import NotedAnswer, NotedEntry
from interview.system.errors import Refusal


class Rank(WithOptions, frozen=True, kw_only=True, tag="rank"):
    """The value lists every option's value, first to last. The options' own order is the default."""

    example: ClassVar = {"question": "What matters most?", "options": ["Speed", "Cost", "Safety"]}
    example_entry: ClassVar = {"order": ["Safety", "Speed", "Cost"]}

    @classmethod
    def read(cls, fields: FieldReader) -> dict[str, Any]:
        own = fields.options(write_in=False)
        if not own["options"]:
            fields.problem('a rank needs things to put in order. Add "options": ["First", "Second"].')
        # To recommend some is to say that they come first, in that order.
        places = {label: at for at, label in enumerate(own["recommended"])}
        options = sorted(own["options"], key=lambda option: places.get(option.label, len(places)))
        return {**own, "options": tuple(options)}

    @property
    def has_badges(self) -> bool:
        """False where the whole order is recommended, since a badge on every option says nothing."""
        return len(self.recommended) < len(self.options)

    def answer(self, item: Item) -> "RankAnswer":
        return RankAnswer(self, item)


class RankEntry(NotedEntry, frozen=True):
    """`order` has every label once, or none for the options' own order."""

    order: tuple[str, ...] = ()


class RankAnswer(NotedAnswer[Rank, RankEntry]):
    """There is always an order, so it has no answer only when it is passed back to the agent."""

    entry_type = RankEntry
    is_list = True

    def row_labels(self) -> dict[str, str]:
        return {option.label: option.label for option in self.question.options}

    def ordered(self) -> list[Option]:
        """The options as they stand."""
        options = {option.label: option for option in self.question.options}
        return [options[label] for label in self.entry.order or options]

    def accept(self, entry: RankEntry) -> RankEntry:
        if entry.order and sorted(entry.order) != sorted(self.row_labels()):
            raise Refusal("refusal.does_not_fit")
        return super().accept(entry)

    def values(self) -> list[Scalar]:
        return [option.answer for option in self.ordered()]

    def item_for(self, value: Any) -> Item:
        """An order can't be cleared, so None leaves it untouched."""
        if value is None:
            return Item()
        options = (
            [find_option(self.question, each) for each in value] if isinstance(value, list | tuple) else []
        )
        if not (options and all(options)):
            raise Refusal("refusal.does_not_fit")
        return Item(self.accept(RankEntry(order=tuple(option.label for option in options if option))))

    def response(self) -> Response:
        return replace(super().response(), labels=[option.label for option in self._given_options()])

    def summary(self, t: Translate) -> Summary:
        lines = (option_line(option) for option in self._given_options())
        places = [replace(line, label=str(place)) for place, line in enumerate(lines, 1)]
        return self.summarize(t, places, self.note_lines(t))

    def _given_options(self) -> list[Option]:
        return self.ordered() if self.given() else []
