"""What each type of question makes of its entry: the one place that tells the types apart."""

import math
import re
from typing import ClassVar

from interview.errors import Refusal
from interview.model.draft import Entry, Item, Upload
from interview.model.form import Question, Scalar

_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")


class Kind:
    """A question together with its part of the draft."""

    is_list: ClassVar[bool] = False

    def __init__(self, question: Question, item: Item) -> None:
        self.question = question
        self.item = item
        self.entry = self.initial() if item.entry is None else item.entry

    def initial(self) -> Entry:
        """The controls before the person touches them."""
        return Entry()

    def given(self) -> list[Scalar]:
        """The values that the answer consists of: none, one, or for the list types several."""
        return []

    def labels(self) -> list[str]:
        """The picked options, in the order shown."""
        return []

    def attachments(self) -> list[Upload]:
        """The files that aren't themselves the answer."""
        return list(self.item.files)

    def problem(self) -> Refusal | None:
        """Why this answer can't be submitted."""
        return Refusal("refusal.required") if self.question.required and not self.given() else None

    def accept(self, entry: Entry) -> None:
        """Refuse an entry that this question's controls could not have made."""
        if entry.picks or entry.write_in or entry.write_in_picked or entry.notes:
            raise Refusal("refusal.does_not_fit")

    def entry_for(self, values: list[str], notes: dict[str, str]) -> Entry:
        """The entry that gives an answer which was saved as text."""
        return Entry()


class Text(Kind):
    """Free text."""

    def initial(self) -> Entry:
        return Entry(text="" if self.question.default is None else str(self.question.default))

    def given(self) -> list[Scalar]:
        return [self.entry.text] if self.entry.text.strip() else []

    def entry_for(self, values: list[str], notes: dict[str, str]) -> Entry:
        return Entry(text="\n".join(values))


class Number(Text):
    """A number, kept as typed until it is reported."""

    def given(self) -> list[Scalar]:
        number = self._number()
        return [] if number is None else [number]

    def problem(self) -> Refusal | None:
        number, question = self._number(), self.question
        if number is None:
            return Refusal("refusal.not_a_number") if self.entry.text.strip() else super().problem()
        if question.min is not None and number < question.min:
            return Refusal("refusal.too_low", limit=question.min)
        if question.max is not None and number > question.max:
            return Refusal("refusal.too_high", limit=question.max)
        if question.step:
            from fractions import Fraction

            start = question.min or 0
            if (Fraction(str(number)) - Fraction(str(start))) % Fraction(str(question.step)):
                whole = question.step == 1 and start == int(start)
                return Refusal(
                    "refusal.not_whole" if whole else "refusal.off_step", step=question.step, start=start
                )
        return None

    def _number(self) -> int | float | None:
        text = self.entry.text.strip()
        if len(text) > 400 or not _NUMBER.fullmatch(text) or not math.isfinite(number := float(text)):
            return None
        if text.lstrip("+-").isdigit() and abs(number) < 2**63:
            return int(text)
        return int(number) if number.is_integer() and abs(number) < 2**53 else number


class Multi(Kind):
    """Any number of options, and a write-in."""

    is_list: ClassVar[bool] = True

    def initial(self) -> Entry:
        return Entry(picks=self.question.preselected)

    def labels(self) -> list[str]:
        picks = set(self.entry.picks)
        return [option.label for option in self.question.options if option.label in picks]

    def given(self) -> list[Scalar]:
        picks = set(self.entry.picks)
        values = [option.answer for option in self.question.options if option.label in picks]
        if self.entry.write_in_picked and self.entry.write_in.strip():
            values.append(self.entry.write_in)
        return values

    def problem(self) -> Refusal | None:
        count, question = len(self.given()), self.question
        if count and question.min is not None and count < question.min:
            return Refusal("refusal.too_few", limit=question.min)
        if question.max is not None and count > question.max:
            return Refusal("refusal.too_many", limit=question.max)
        return super().problem()

    def accept(self, entry: Entry) -> None:
        known = {option.label for option in self.question.options}
        writes = entry.write_in or entry.write_in_picked
        if entry.text or not known.issuperset(entry.picks) or (writes and not self.question.write_in):
            raise Refusal("refusal.does_not_fit")

    def entry_for(self, values: list[str], notes: dict[str, str]) -> Entry:
        known = {option.label for option in self.question.options}
        written = ", ".join(value for value in values if value and value not in known)
        picks = tuple(value for value in values if value in known)
        return Entry(picks=picks, write_in=written, write_in_picked=bool(written), notes=notes)


class Single(Multi):
    """One option, or the write-in."""

    is_list: ClassVar[bool] = False

    def problem(self) -> Refusal | None:
        return Kind.problem(self)

    def accept(self, entry: Entry) -> None:
        super().accept(entry)
        if len(entry.picks) + entry.write_in_picked > 1:
            raise Refusal("refusal.does_not_fit")


class Image(Kind):
    """Uploaded images. Other files are attachments."""

    is_list: ClassVar[bool] = True

    def given(self) -> list[Scalar]:
        return [file.path for file in self.item.files if file.image]

    def attachments(self) -> list[Upload]:
        return [file for file in self.item.files if not file.image]


KINDS: dict[str, type[Kind]] = {
    "single": Single,
    "multi": Multi,
    "text": Text,
    "number": Number,
    "image": Image,
}
"""The types that take an answer."""
