"""An earlier round of a thread, as the page and the picker show it: one line for each answer."""

from collections.abc import Sequence

from msgspec import Struct

from interview.model.answer import AnyAnswer
from interview.model.response import Line, Translate

MAX_TEXT = 2000
"""A reminder needs no more of an answer, which may have megabytes."""


class Row(Struct, frozen=True):
    """One answer in plain text, which may hold line breaks. Its `question` is a line of markdown."""

    question: str
    text: str
    is_answered: bool


class FoldedRound(Struct, frozen=True):
    """A round. One that wasn't submitted has no rows, since a draft is no answer."""

    number: int
    title: str | None
    rows: tuple[Row, ...] | None


class EarlierRound(Struct, frozen=True):
    """A round as it is stored. One that wasn't submitted has no answers."""

    number: int
    title: str | None
    answers: Sequence[AnyAnswer] | None
    comment: str | None = None

    def folded(self, t: Translate) -> FoldedRound:
        """With a row for each question that was asked, and one for the comment on the whole form."""
        rows = None if self.answers is None else _rows(self.answers, self.comment, t)
        return FoldedRound(self.number, self.title, rows)


def _rows(answers: Sequence[AnyAnswer], comment: str | None, t: Translate) -> tuple[Row, ...]:
    rows = []
    for answer in answers:
        if answer.question.takes_answer and answer.visible:
            summary = answer.summary(t)
            given = ", ".join(map(_words, summary.answer))
            if given and answer.how == "default":
                given = t("rounds.default", answer=given)
            remarks = map(_words, summary.remarks)
            text = " · ".join(filter(None, [given, *remarks])) or t("rounds.no_answer")
            rows.append(Row(answer.question.heading, _shortened(text), answer.how == "answered"))
    if comment:
        rows.append(Row(t("page.comment"), _shortened(comment), True))
    return tuple(rows)


def _words(line: Line) -> str:
    return _shortened(line.labelled)


def _shortened(text: str) -> str:
    return text if len(text) <= MAX_TEXT else f"{text[: MAX_TEXT - 1]}…"
