"""The arguments of an `interview` call, as a form."""

from collections.abc import Mapping
from typing import Any

from interview.forms.loading import Questionnaire, load
from interview.hosts.preferences import with_round


def read_arguments(arguments: Mapping[str, Any], client: str | None = None) -> Questionnaire:
    """Raises `QuestionsError`."""
    return with_round(_load(arguments), arguments, client)


def _load(arguments: Mapping[str, Any]) -> Questionnaire:
    questions = arguments.get("questions")
    if not isinstance(questions, str) and not (isinstance(questions, dict) and "questions" in questions):
        return load({key: value for key, value in arguments.items() if key not in ("timeout", "key")})
    # `questions` holds or names a whole form, whose heading the call may replace.
    heading = {key: arguments.get(key) for key in ("title", "description")}
    given = {key: text for key, text in heading.items() if isinstance(text, str) and text.strip()}
    return load(questions).with_fields(**given)
