"""What the types with one text field share."""

from typing import Generic

from msgspec.structs import replace

from interview.model.answer import Answer, Q
from interview.model.draft import TextEntry, normalize_text
from interview.model.response import Line, Summary, Translate


class TypedAnswer(Answer[Q, TextEntry], Generic[Q]):
    """The text stays as it was typed until it is reported."""

    entry_type = TextEntry

    def accept(self, entry: TextEntry) -> TextEntry:
        return replace(super().accept(entry), text=normalize_text(entry.text))

    def format(self, value: object) -> str:
        """The value as a summary gives it."""
        return str(value)

    def summary(self, t: Translate) -> Summary:
        answer = [Line(self.format(value)) for value in self.given()]
        unused = not answer and self.entry.touched and self.entry.text.strip()
        return self.summarize(t, answer, [Line(self.entry.text, t("summary.typed"))] if unused else [])
