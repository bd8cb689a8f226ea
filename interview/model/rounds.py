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


def fold(answers: Sequence[AnyAnswer], comment: str | None, t: Translate) -> tuple[Row, ...]:
    """A row for each question that was asked, and one for the comment on the whole form."""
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
    return _shortened(f"{line.label}: {line.text}" if line.label else line.text)


def _shortened(text: str) -> str:
    return text if len(text) <= MAX_TEXT else f"{text[: MAX_TEXT - 1]}…"
