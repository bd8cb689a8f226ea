"""A whole form with its draft applied: what shows, what is answered and what is wrong."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from interview.errors import Refusal
from interview.model.draft import UNTOUCHED, Draft, Item, as_shown
from interview.model.form import Form, Question, Scalar
from interview.model.kinds import KINDS, Kind

How = Literal["answered", "default", "skipped", "hidden"]


class Row(NamedTuple):
    """One question or panel of the form."""

    original: Question
    answer: Kind
    visible: bool

    @property
    def question(self) -> Question:
        """The question as the person sees it."""
        return self.answer.question

    @property
    def takes_answer(self) -> bool:
        """False for an `info` panel."""
        return self.original.type in KINDS

    @property
    def how(self) -> How:
        """How its answer came about."""
        if not self.visible:
            return "hidden"
        if self.answer.item.acted:
            return "answered"
        return "default" if self.answer.given() or self.answer.item.files else "skipped"


def answer_to(question: Question, item: Item) -> Kind:
    """One question with its part of the draft applied."""
    return KINDS.get(question.type, Kind)(as_shown(question, item), item)


def rows(form: Form, draft: Draft) -> Iterator[Row]:
    """Every question in order. A hidden one has no value, so what depends on it is hidden too."""
    shown: dict[str, Kind] = {}
    for question in form.questions:
        answer = answer_to(question, draft.get(question.id, UNTOUCHED))
        visible = all(
            other in shown and any(_same(value, want) for value in shown[other].given() for want in wanted)
            for other, wanted in (question.when or {}).items()
        )
        if visible:
            shown[question.id] = answer
        yield Row(question, answer, visible)


def problems(form: Form, draft: Draft) -> dict[str, Refusal]:
    """What stands in the way of a submit, by question id."""
    asked = (row for row in rows(form, draft) if row.visible and row.takes_answer)
    return {row.original.id: problem for row in asked if (problem := row.answer.problem())}


def _same(one: Scalar, other: Scalar) -> bool:
    # As in JSON, where true is not 1.
    return one == other and isinstance(one, bool) == isinstance(other, bool)
