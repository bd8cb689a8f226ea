"""`multi`: any number of options, and the write-in."""

from typing import Any, ClassVar

from interview.model.draft import Item
from interview.model.fields import FieldReader, ordered_bounds
from interview.question_types.choice import Choice, ChoiceAnswer
from interview.system.errors import Refusal


class Multi(Choice, frozen=True, kw_only=True, tag="multi"):
    """The value is a list. `min` bounds an answer, but doesn't require one."""

    min: int | None = None
    max: int | None = None

    descriptions: ClassVar = {**Choice.descriptions, "min": "The fewest ticks.", "max": "The most ticks."}
    example: ClassVar = {"question": "Which checks?", "options": ["Format", "Types", "Tests"]}
    example_entry: ClassVar = {"picks": ["Format", "Tests"]}

    @classmethod
    def read(cls, fields: FieldReader) -> dict[str, Any]:
        own = super().read(fields)
        available = len(own["options"]) + bool(own["write_in"])
        low, high = fields.whole("min"), fields.whole("max")
        if high == 0:
            fields.ignore("max", "it must be at least 1")
            high = None
        if low is not None and low > available:
            fields.repair(f'lowered "min" to {available}, as no more can be picked.')
            low = available
        return own | ordered_bounds(fields, low, high)

    def answer(self, item: Item) -> "MultiAnswer":
        return MultiAnswer(self, item)


class MultiAnswer(ChoiceAnswer[Multi]):
    """Ticking nothing is an answer too, once the person has said so."""

    is_list = True
    empty_is_answer = True

    def violation(self) -> Refusal | None:
        count, question = len(self.values()), self.question
        if count and question.min is not None and count < question.min:
            return Refusal("refusal.too_few", limit=question.min)
        if question.max is not None and count > question.max:
            return Refusal("refusal.too_many", limit=question.max)
        return None
