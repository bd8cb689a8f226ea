"""`single`: one option, or the write-in."""

from typing import ClassVar

from interview.model.draft import Item
from interview.question_types.choice import Choice, ChoiceAnswer


class Single(Choice, frozen=True, kw_only=True, tag="single"):
    """The value is the option's, or the text that was written in."""

    example: ClassVar = {"question": "Which store?", "options": ["SQLite", "Redis"]}
    example_entry: ClassVar = {"picks": ["Redis"]}

    @property
    def preselected(self) -> tuple[str, ...]:
        return super().preselected[:1]

    def answer(self, item: Item) -> "ChoiceAnswer[Single]":
        return ChoiceAnswer(self, item)
