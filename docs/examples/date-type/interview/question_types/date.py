"""`date`: a day of the calendar."""

import datetime
from typing import Any, ClassVar

from interview.model.draft import Item
from interview.model.fields import FieldReader
from interview.model.form import Question, Scalar
from interview.question_types.typed import TypedAnswer
from interview.system.errors import Refusal


class Date(Question, frozen=True, kw_only=True, tag="date"):
    """The value is like "2030-01-31"."""

    weekdays: bool = False

    compared_as: ClassVar = "text"  # Lets a later question's `when` name it.
    descriptions: ClassVar = {"weekdays": "true refuses Saturdays and Sundays."}
    example: ClassVar = {"question": "When do we ship?", "weekdays": True}
    example_entry: ClassVar = {"text": "2030-01-31"}

    @classmethod
    def read(cls, fields: FieldReader) -> dict[str, Any]:
        return {"weekdays": bool(fields.flag("weekdays"))}

    def answer(self, item: Item) -> "DateAnswer":
        return DateAnswer(self, item)


class DateAnswer(TypedAnswer[Date]):
    """Its entry is one text."""

    def values(self) -> list[Scalar]:
        day = self._day()
        return [day.isoformat()] if day else []

    def violation(self) -> Refusal | None:
        day = self._day()
        if day is None:
            return Refusal("refusal.does_not_fit") if self.entry.text else None
        return Refusal("refusal.weekend") if self.question.weekdays and day.weekday() > 4 else None

    def _day(self) -> datetime.date | None:
        try:
            return datetime.date.fromisoformat(self.entry.text)
        except ValueError:
            return None
