"""What the person answered when a project last asked the same question."""

import time
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from interview.model.answer import AnyAnswer
from interview.model.response import Line, Translate

MAX_TEXT = 300
"""A reminder needs no more. The history has it all."""


class LastTime(Struct, frozen=True):
    """An answer that the person gave themselves. With no `lines`, they chose none of the options."""

    lines: Sequence[Line]
    value: Any
    answered: float
    title: str | None
    """That of its form, where it says more than today's."""

    @property
    def date(self) -> str:
        """The day on which it was given."""
        return time.strftime("%Y-%m-%d", time.localtime(self.answered))

    def words(self, t: Translate) -> str:
        """The answer as one short line."""
        text = " ".join(", ".join(line.labelled for line in self.lines).split()) or t("history.none")
        return text if len(text) <= MAX_TEXT else f"{text[: MAX_TEXT - 1]}…"

    def reminder(self, t: Translate) -> "Reminder":
        """As the page and the picker show it."""
        return Reminder(
            t("history.last_time"), self.words(t), " · ".join(filter(None, [self.date, self.title]))
        )

    def differs_from(self, answer: AnyAnswer, lines: Sequence[Line]) -> bool:
        """Whether today's answer, with its summary's lines, is another. No answer is no change."""
        if not (lines or (answer.how == "answered" and answer.value() == [] and not answer.has_remarks())):
            return False
        before, now = (sorted(line.labelled.split() for line in each) for each in (self.lines, lines))
        # An option's value may be only its place, so words decide. But a grid's leave out its defaults.
        return self.value != answer.value() if isinstance(self.value, dict) else before != now


class Reminder(Struct, frozen=True):
    """Plain texts: "Last time:", the answer, and when it was given."""

    lead: str
    answer: str
    when: str
