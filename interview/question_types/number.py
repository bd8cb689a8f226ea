"""`number`: a number, with optional bounds and steps."""

import math
from typing import Any, ClassVar

from msgspec import field

from interview.model.draft import Item, TextEntry
from interview.model.fields import FieldReader, ordered_bounds
from interview.model.form import Question, Scalar
from interview.question_types.number_parser import parse_number
from interview.question_types.typed import TypedAnswer
from interview.system.errors import Refusal


class Number(Question, frozen=True, kw_only=True, tag="number"):
    """The value is an integer where it is whole, and else a float."""

    placeholder: str | None = None
    default: int | float | None = None
    min: int | float | None = None
    max: int | float | None = None
    step: int | float | None = None
    unit: str | None = None
    above: int | float | None = field(default=None, name="exclusiveMinimum")
    below: int | float | None = field(default=None, name="exclusiveMaximum")

    fits_card: ClassVar = True
    compared_as: ClassVar = "number"
    descriptions: ClassVar = {
        "placeholder": "A hint in the empty field.",
        "default": "A prefilled value.",
        "min": "The lowest number.",
        "max": "The highest number.",
        "step": "A number must be min (or 0) plus a multiple of this.",
        "unit": "Shown beside a number.",
    }
    example: ClassVar = {"question": "How much memory?", "min": 64, "unit": "MB"}
    example_entry: ClassVar = {"text": "512"}

    @classmethod
    def read(cls, fields: FieldReader) -> dict[str, Any]:
        rules = ordered_bounds(fields, fields.number("min"), fields.number("max"))
        rules |= {"above": fields.number("exclusiveMinimum"), "below": fields.number("exclusiveMaximum")}
        step, default = fields.number("step"), fields.number("default")
        if step is not None and step <= 0:
            fields.ignore("step", "it must be above 0")
            step = None
        if default is not None and cls(id="", question="", step=step, **rules).violation(default):
            fields.ignore("default", 'it doesn\'t fit "min", "max" and "step"')
            default = None
        texts = {name: fields.text(name) for name in ("unit", "placeholder")}
        return {**rules, **texts, "step": step, "default": default}

    def violation(self, number: float) -> Refusal | None:
        """The bound or the step that a number breaks, if any."""
        if self.above is not None and number <= self.above:
            return Refusal("refusal.not_above", limit=self.above)
        if self.below is not None and number >= self.below:
            return Refusal("refusal.not_below", limit=self.below)
        if self.min is not None and number < self.min:
            return Refusal("refusal.too_low", limit=self.min)
        if self.max is not None and number > self.max:
            return Refusal("refusal.too_high", limit=self.max)
        start = self.min or 0
        if self.step and not _is_on_step(number, start, self.step):
            whole = self.step == 1 and start == int(start)
            return Refusal("refusal.not_whole" if whole else "refusal.off_step", step=self.step, start=start)
        return None

    def answer(self, item: Item) -> "NumberAnswer":
        return NumberAnswer(self, item)


class NumberAnswer(TypedAnswer[Number]):
    """Text that can't be read as a number is no value, and is refused at the submit."""

    def initial_entry(self) -> TextEntry:
        return TextEntry(text="" if self.question.default is None else str(self.question.default))

    def values(self) -> list[Scalar]:
        try:
            return [self._number()]
        except Refusal:
            return []

    def item_for(self, value: Any) -> Item:
        return super().item_for(str(value) if isinstance(value, int | float) else value)

    def violation(self) -> Refusal | None:
        try:
            return self.question.violation(self._number()) if self.entry.text.strip() else None
        except Refusal as refusal:
            return refusal

    def format(self, value: object) -> str:
        return f"{value} {self.question.unit}" if self.question.unit else str(value)

    def _number(self) -> int | float:
        # People repeat the unit that stands beside the field.
        return parse_number(self.entry.text.strip().removesuffix(self.question.unit or ""))


def _is_on_step(number: float, start: float, step: float) -> bool:
    from fractions import Fraction

    exact, origin, size = (Fraction(str(value)) for value in (number, start, step))
    error = abs(exact - origin - round((exact - origin) / size) * size)
    # Authors compute their floats, and 0.1 * 3 is not quite 0.3.
    rounded = [abs(value) for value in (number, start) if isinstance(value, float)]
    return error <= 2 * math.ulp(max(rounded, default=0))
