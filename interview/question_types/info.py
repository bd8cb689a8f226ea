"""`info`: a panel that is only read."""

from typing import ClassVar

from interview.model.answer import Answer
from interview.model.draft import Entry, Item
from interview.model.form import Question


class Info(Question, frozen=True, kw_only=True, tag="info"):
    """It has no value, and no response."""

    takes_answer: ClassVar = False
    example: ClassVar = {"question": "The import takes ten minutes."}

    def answer(self, item: Item) -> "Answer[Info, Entry]":
        return Answer(self, item)
