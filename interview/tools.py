"""A tool for agent frameworks. It needs no wrapper, and this module imports none of them."""

import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from interview.api.calls import Keywords, outcome_async
from interview.forms.loading import Questionnaire, load
from interview.question_types import NAMES
from interview.system.errors import QuestionsError

__all__ = ["ask_person"]

if TYPE_CHECKING:
    _Questions = str | Sequence[Any] | Mapping[str, Any]
else:

    class _Questions:
        """Speaks to pydantic, through which the frameworks read a signature.

        The schema names every field, so that a framework can close it for strict tool calling. Yet any
        value gets through, since the reader understands far more, and says what it doesn't.
        """

        @classmethod
        def __get_pydantic_core_schema__(cls, source, handler):
            return handler(Any)

        @classmethod
        def __get_pydantic_json_schema__(cls, schema, handler):
            def or_null(kind):
                return {"anyOf": [kind, {"type": "null"}]}

            fields = {
                "id": or_null({"type": "string"}),
                "type": or_null({"type": "string", "enum": list(NAMES)}),
                "question": {"type": "string"},
                "context": or_null({"type": "string"}),
                "options": or_null({"type": "array", "items": {"type": "string"}}),
                "recommended": or_null({"type": "string"}),
            }
            question = {"type": "object", "properties": fields, "required": ["question"]}
            return {"anyOf": [{"type": "array", "items": question, "minItems": 1}, {"type": "string"}]}


async def ask_person(
    questions: _Questions,
    title: str | None = None,
    description: str | None = None,
    thread: str | None = None,
    last: bool = False,
    key: str | None = None,
) -> str:
    """Ask the person questions in a form, and wait for their answers.

    Use it for decisions and requirements that only they can give, and ask everything in one call.
    Types: single, multi, rank (these take options), text, number, image (an upload), info (no answer), and
    secret, which is the only way to ask for a key or password. Leave out "Other": every choice has a
    write-in. A recommended option is preselected. A cancel or a timeout approves nothing.
    For more fields, give the list as JSON text: "required": true, "when": {"earlier id": "its answer"},
    options as {"label", "description"}, {"type": "review", "content": {"file": "PLAN.md"}} for a verdict on
    a document or a diff, or {"type": "grid", "rows": [...], "options": [...]} for one choice on many items.

    Args:
        questions: The list of questions, or that list as JSON text.
        title: The heading of the form.
        description: Markdown under the heading.
        thread: A name, if your next questions depend on these answers. Use it again in each round.
        last: True in the final round of a thread.
        key: A name for these questions. Asking with it again gives the same form, or its answers.
    """

    def read() -> Questionnaire:
        fields = {"title": title, "description": description, "thread": thread, "last": last}
        return load(_without_nulls(questions)).with_fields(**fields)

    try:
        return str(await outcome_async(read, Keywords(key=key or None, hosted=True)))
    except QuestionsError as error:
        # An exception would end the agent's run, and this is a mistake that the model can mend.
        return f"Nothing was asked. Mend the questions, and call again.\n{_problems(questions, error)}"


def _problems(questions: object, error: QuestionsError) -> str:
    """An error may quote its input, and this tool must not let a model read a file, such as a secret's."""
    if isinstance(questions, str) and os.path.exists(os.path.expanduser(questions)):  # noqa: PTH110, PTH111
        return "That file has no questions that can be asked. Give the list itself."
    return str(error)


def _without_nulls(questions: object) -> object:
    """A strict schema has the model write null for each field that it leaves out, so that is no mistake."""
    if not isinstance(questions, list):
        return questions
    return [
        {key: value for key, value in each.items() if value is not None} if isinstance(each, dict) else each
        for each in questions
    ]
