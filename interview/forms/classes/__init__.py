"""`ask(cls)`: a class as a form, and the answers as an instance.

`fields` reads the class, `questions` makes the form of that, and `instances` builds and validates.
"""

import traceback
from collections.abc import Iterator, Mapping
from enum import Enum
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from interview import languages
from interview.forms.classes.fields import Field, read_class
from interview.forms.classes.instances import Builder
from interview.forms.classes.questions import option_value, questionnaire_of
from interview.forms.loading import Questionnaire
from interview.model.answer import AnyAnswer
from interview.model.draft import WHOLE_FORM
from interview.model.outcome import Outcome
from interview.system import settings
from interview.system.logs import log

T = TypeVar("T")


class ClassForm(Generic[T]):
    """One asking of a class."""

    def __init__(self, cls: type[T]) -> None:
        self._cls = cls
        self._instance: T | None = None
        self._accepted: object = None

    def questionnaire(self) -> Questionnaire:
        """Read the class. Raises `QuestionsError` for the fields that can't be asked."""
        root = read_class(self._cls)
        t = languages.choose([settings.load().language, *languages.locale_languages()])

        def validate(answers: Mapping[str, AnyAnswer]) -> dict[str, str]:
            values = [(id, answer.value(), answer.item.entry) for id, answer in answers.items()]
            if values == self._accepted:
                return {}
            builder = Builder(answers, t)
            self._accepted = None
            try:
                self._instance = builder.instance(root)
            except (Exception, SystemExit) as error:
                # The form stays open with all that was typed, and the author gets the traceback.
                log.warning(f"{self._cls.__name__} failed on the answers:\n{traceback.format_exc()}")
                return {WHOLE_FORM: t("refusal.check_failed", reason=repr(error))}
            self._accepted = None if builder.messages else values
            return builder.messages

        return replace(
            questionnaire_of(root, t),
            audience="program",
            validate=validate,
            as_values=lambda reply: dict(_values(root, reply)),
        )

    def result(self, outcome: Outcome | None) -> T | None:
        """The instance that the accepted submit built. The class's code doesn't run a second time."""
        return self._instance if outcome and outcome.status == "completed" else None


def _values(root: Field, reply: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """A test's reply, in which a group may be a dict, lines a list, and a value of its field's own type."""
    fields = {field.id: field for field in root.descendants()}
    for name, value in reply.items():
        field = fields.get(id := f"{prefix}{name}")
        if field is None or value is None:
            yield id, value
        elif field.children and isinstance(value, Mapping):
            yield from [(id, True)] if field.is_optional_group else []
            yield from _values(root, value, f"{id}.")
        elif field.is_list and isinstance(value, list | tuple | set | frozenset):
            items = [_plain(item) for item in value]
            yield id, items if field.choices else "\n".join(map(str, items))
        else:
            yield id, _plain(value)


def _plain(value: Any) -> Any:
    if isinstance(value, Enum):
        return option_value(value)
    return value if isinstance(value, str | int | float | list | dict) else str(value)
