"""A whole form with its draft applied: what shows, and what stands in the way of a submit."""

from collections.abc import Iterable

from interview.model.answer import AnyAnswer
from interview.model.draft import EMPTY, Draft, Item
from interview.model.form import Form, Question, Scalar
from interview.system.errors import Refusal


def evaluate(form: Form, draft: Draft) -> list[AnyAnswer]:
    """Every question and panel, in order. A hidden one has no value, so what depends on it is hidden too."""
    answers: dict[str, AnyAnswer] = {}
    for question in form.questions:
        answer = question.answer(draft.get(question.id, EMPTY))
        answer.visible = all(
            other in answers and _has_one_of(answers[other].given(), wanted)
            for other, wanted in (question.when or {}).items()
        )
        answers[question.id] = answer
    return list(answers.values())


def as_reported(form: Form, draft: Draft) -> list[AnyAnswer]:
    """The same, but a hidden question holds nothing of what the person put there before it was hidden."""
    answers = [answer if answer.visible else _blank(answer.original) for answer in evaluate(form, draft)]
    first = 1
    for answer in answers:
        first = answer.take_ids(first).stop
    return answers


def problems(form: Form, draft: Draft) -> dict[str, Refusal]:
    """What stands in the way of a submit, by question id."""
    return {answer.original.id: problem for answer in evaluate(form, draft) if (problem := answer.problem())}


def _blank(question: Question) -> AnyAnswer:
    answer = question.answer(Item(question.answer(EMPTY).entry_type(touched=False)))
    answer.visible = False
    return answer


def _has_one_of(given: Iterable[Scalar], wanted: Iterable[Scalar]) -> bool:
    # As in JSON, where true is not 1.
    return any(
        value == other and isinstance(value, bool) == isinstance(other, bool)
        for value in given
        for other in wanted
    )
