"""`text`: free text."""

from typing import Any, ClassVar

from interview.model.draft import Item, TextEntry
from interview.model.fields import FieldReader
from interview.model.form import Question, Scalar
from interview.question_types.typed import TypedAnswer


class Text(Question, frozen=True, kw_only=True, tag="text"):
    """The value is the text as it was typed."""

    placeholder: str | None = None
    default: str | None = None

    compared_as: ClassVar = "text"
    descriptions: ClassVar = {"placeholder": "A hint in the empty field.", "default": "A prefilled value."}
    example: ClassVar = {"question": "What is it called?"}
    example_entry: ClassVar = {"text": "Lantern"}

    @classmethod
    def read(cls, fields: FieldReader) -> dict[str, Any]:
        return {"placeholder": fields.text("placeholder"), "default": fields.verbatim("default") or None}

    def answer(self, item: Item) -> "TextAnswer":
        return TextAnswer(self, item)


class TextAnswer(TypedAnswer[Text]):
    """Text that is all white space is no answer."""

    def initial_entry(self) -> TextEntry:
        return TextEntry(text=self.question.default or "")

    def values(self) -> list[Scalar]:
        return [self.entry.text] if self.entry.text.strip() else []
