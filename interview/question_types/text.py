"""`text`: free text."""

from typing import Any, ClassVar

from msgspec import field

from interview.model.draft import Item, TextEntry
from interview.model.fields import FieldReader
from interview.model.form import Question, Scalar
from interview.question_types import text_rules
from interview.question_types.date_parser import parse_date
from interview.question_types.typed import TypedAnswer
from interview.system.errors import Refusal


class Text(Question, frozen=True, kw_only=True, tag="text"):
    """The value is the text as it was typed, or for a date that day, like "2030-12-31"."""

    placeholder: str | None = None
    default: str | None = None
    min_length: int | None = field(default=None, name="minLength")
    max_length: int | None = field(default=None, name="maxLength")
    pattern: str | None = None
    format: str | None = None

    fits_card: ClassVar = True
    compared_as: ClassVar = "text"
    descriptions: ClassVar = {"placeholder": "A hint in the empty field.", "default": "A prefilled value."}
    example: ClassVar = {"question": "What is it called?"}
    example_entry: ClassVar = {"text": "Lantern"}

    @classmethod
    def read(cls, fields: FieldReader) -> dict[str, Any]:
        rules = text_rules.read(fields)
        placeholder = fields.text("placeholder") or text_rules.EXAMPLES.get(rules["format"])
        return {**rules, "placeholder": placeholder, "default": fields.verbatim("default") or None}

    def violation(self, text: str) -> Refusal | None:
        """The length, format or pattern that a text breaks, if any."""
        if self.min_length is not None and len(text) < self.min_length:
            return Refusal("refusal.too_short", limit=self.min_length)
        if self.max_length is not None and len(text) > self.max_length:
            return Refusal("refusal.too_long", limit=self.max_length)
        if self.format and not text_rules.has_format(text, self.format):
            return Refusal("refusal.wrong_format", example=text_rules.EXAMPLES[self.format])
        if self.pattern and not (matches := text_rules.matches(self.pattern, text)):
            key = "refusal.match_too_slow" if matches is None else "refusal.no_match"
            return Refusal(key, pattern=self.pattern)
        return None

    def answer(self, item: Item) -> "TextAnswer":
        return TextAnswer(self, item)


class TextAnswer(TypedAnswer[Text]):
    """Text that is all white space is no answer."""

    def initial_entry(self) -> TextEntry:
        return TextEntry(text=self.question.default or "")

    def values(self) -> list[Scalar]:
        # What is pasted often ends in a line break, which no rule expects.
        text, question = self.entry.text, self.question
        if question.format == "date":
            try:
                return [parse_date(text).isoformat()]
            except Refusal:
                return []
        if question.pattern or question.min_length or question.max_length:
            text = text.rstrip("\n")
        text = text.strip() if question.format else text
        return [text] if text.strip() else []

    def violation(self) -> Refusal | None:
        if self.question.format == "date" and self.entry.text.strip():
            try:
                parse_date(self.entry.text)
            except Refusal as refusal:
                return refusal
        return next((self.question.violation(str(text)) for text in self.values()), None)
