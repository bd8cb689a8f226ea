"""A question's `when`, checked against the earlier questions."""

from collections.abc import Mapping
from typing import Any

from interview.model.form import Question, Scalar
from interview.reader.diagnostics import Diagnostics, inside, show, show_some
from interview.reader.fields.option_index import OptionIndex
from interview.reader.objects import Fields
from interview.reader.repair import unquote_if_valid
from interview.reader.scalars import as_number, as_text, identity, is_scalar

Conditions = dict[str, list[Any]]


def written_conditions(fields: Fields) -> Conditions:
    """The `when` as its author wrote it, each value as a list."""
    raw = (
        unquote_if_valid(fields.get("when"), fields.diagnostics, fields.at("when"))
        if "when" in fields
        else {}
    )
    if isinstance(raw, dict):
        return {key: value if isinstance(value, list) else [value] for key, value in raw.items()}
    if raw not in ("", []):
        fields.diagnostics.problem(
            fields.at("when"), f'must be like {{"earlier_id": "Yes"}}, not {show(raw)}.'
        )
    return {}


class Earlier:
    """The questions read so far, which a `when` may name."""

    def __init__(self) -> None:
        self._questions: dict[str, tuple[Question, OptionIndex] | None] = {}
        self._loose: dict[str, str] = {}

    def add(self, id_: str, read: tuple[Question, OptionIndex] | None) -> None:
        """Add a question, or None for one that was refused."""
        self._questions[id_] = read
        self._loose.setdefault(id_.strip().casefold(), id_)

    def resolve(
        self, conditions: Mapping[str, list[Any]], place: str, diagnostics: Diagnostics
    ) -> dict[str, tuple[Scalar, ...]] | None:
        """The conditions with real ids, and with the values that answers will have."""
        when = {}
        for key, values in conditions.items():
            at = inside(place, key)
            id_ = key if key in self._questions else self._loose.get(key.strip().casefold())
            if id_ is None:
                known = (
                    f"Use one of {show_some(self._questions)}" if self._questions else "Move it further down"
                )
                diagnostics.problem(at, f"no earlier question has the id {show(key)}. {known}.")
            elif read := self._questions[id_]:
                if id_ != key:
                    diagnostics.repair(place, f"read the id {show(key)} as {show(id_)}.")
                when[id_] = _answers(values, *read, at, diagnostics)
        return when or None


def _answers(
    values: list[Any], question: Question, index: OptionIndex, place: str, diagnostics: Diagnostics
) -> tuple[Scalar, ...]:
    if question.compared_as is None:
        diagnostics.problem(
            place,
            f"the type {show(question.type)} has no value to compare. Name a choice, a text or a number.",
        )
        return ()
    if not values:
        diagnostics.problem(
            place, "the list is empty, so the question would never show. Name at least one value."
        )
    answers: dict[object, Scalar] = {}
    for value in values:
        if question.compared_as == "option":
            option = index.exactly(value, prefer_value=True)
            if option is None and (option := index.loosely(value)):
                diagnostics.repair(place, f"read {show(value)} as the option {show(option.label)}.")
            if option is None:
                labels = show_some(entry.option.label for entry in index.entries)
                diagnostics.problem(
                    place, f"{show(value)} is no option of that question. Use one of {labels}."
                )
                continue
            answer = option.answer
        else:
            answer = as_number(value) if question.compared_as == "number" else as_text(value)
            if answer is None or not is_scalar(value):
                diagnostics.problem(
                    place, f"that question's answer is a {question.type}, never {show(value)}."
                )
                continue
            if answer != value:
                diagnostics.repair(place, f"read {show(value)} as a {question.type}.")
        answers[identity(answer)] = answer
    return tuple(answers.values())
