"""Finds the list of questions in whatever shape it came."""

from typing import Any, NamedTuple

from interview.errors import QuestionsError
from interview.reader.diagnostics import Diagnostics, show, show_some
from interview.reader.keys import ENVELOPES, FORM, QUESTION
from interview.reader.limits import MAX_ITEMS, too_many
from interview.reader.objects import Fields
from interview.reader.repair import unquote
from interview.reader.scalars import normalize

_EXAMPLE = '{"questions": [{"question": "...", "options": ["...", "..."]}]}'
# Each wrapping may be a string that has to be parsed anew.
_MAX_WRAPPINGS = 10
_ASKING = frozenset(("question", "questiontext", "prompt", "options", "choices", "followup"))
_PAYLOAD = _ASKING | {"questions", "requestedschema"}


class Outline(NamedTuple):
    """A form whose questions are not read yet. Each comes with its place in the input."""

    root: Fields
    questions: list[tuple[str, Any]]


def outline(data: Any, diagnostics: Diagnostics) -> Outline:
    """Unwrap the data, and tell its format by its fields."""
    data = _unwrap(data, diagnostics)
    if isinstance(data, list):
        diagnostics.repair("", 'read a bare list as the "questions".')
        data = {"questions": data}
    if not isinstance(data, dict):
        raise QuestionsError(f"The input is {show(data)}, which holds no questions. Send {_EXAMPLE}.")
    keys = _keys(data)
    if "questions" not in keys:
        if keys & {"requestedschema", "properties"}:
            from interview.reader.dialects.elicitation import read_request

            title, description, asked = read_request(data, diagnostics)
            texts = {"title": title or "", "description": description or ""}
            return Outline(Fields(texts, FORM, "", diagnostics), asked)
        if _is_question(keys):
            data = _around(data, diagnostics)
    elif "question" in keys and keys & {"options", "choices"}:
        diagnostics.problem("question", 'this question stands beside the list. Move it into "questions".')
    root = Fields(data, FORM, "", diagnostics)
    questions = _listed(root.get("questions"), diagnostics)
    if not questions:
        found = "the list is empty" if "questions" in root else "missing"
        if data and "questions" not in keys:
            found += f" (the input has {show_some(data)})"
        diagnostics.problem("questions", f"{found}, so there are no questions. Send {_EXAMPLE}.")
    places = (f"questions[{index}]" for index in range(len(questions)))
    return Outline(root, list(zip(places, questions, strict=True)))


def _keys(data: object) -> set[str]:
    return (
        {normalize(key) for key, value in data.items() if value is not None}
        if isinstance(data, dict)
        else set()
    )


def _is_question(keys: set[str]) -> bool:
    return bool(keys & (_ASKING | {"label", "text"})) or ("title" in keys and bool(keys & {"id", "type"}))


def _unwrap(data: Any, diagnostics: Diagnostics) -> Any:
    """The payload inside its strings and tool calls."""
    for _ in range(_MAX_WRAPPINGS):
        data = unquote(data, diagnostics, "", "questions")
        if isinstance(data, list) and len(data) == 1 and _is_wrapper(_keys(data[0])):
            diagnostics.repair("", "read the only item of a list as the whole input.")
            data = data[0]
        if not isinstance(data, dict) or _keys(data) & _PAYLOAD:
            return data
        inner = [
            key for key in data if normalize(key) in ENVELOPES and isinstance(data[key], dict | list | str)
        ]
        inner = inner or [key for key in data if _is_wrapper(_keys(data[key]))]
        if len(inner) != 1 or (_is_question(_keys(data)) and isinstance(data[inner[0]], str)):
            return data
        diagnostics.repair("", f"read the questions from under {show(inner[0])}.")
        data = data[inner[0]]
    raise QuestionsError(f"The input is wrapped past the limit of {_MAX_WRAPPINGS} times. Send {_EXAMPLE}.")


def _is_wrapper(keys: set[str]) -> bool:
    return not keys & _ASKING and bool(keys & {"questions", "requestedschema", *ENVELOPES})


def _around(question: dict[str, Any], diagnostics: Diagnostics) -> dict[str, Any]:
    """A form around one bare question, with those of its fields that belong to a form."""
    diagnostics.repair("", 'read one bare question as a list of "questions".')
    has_text = _keys(question) & {"question", "prompt", "label", "text"}
    form = {
        key: value
        for key, value in question.items()
        if FORM.find(key) and normalize(key) != "questions" and (has_text or not QUESTION.find(key))
    }
    return {**form, "questions": [{key: question[key] for key in question if key not in form}]}


def _listed(questions: Any, diagnostics: Diagnostics) -> list[Any]:
    questions = unquote(questions, diagnostics, "questions", "questions")
    if "questions" in _keys(questions) and len(questions) == 1:
        diagnostics.repair("questions", 'read the list from a second "questions" inside it.')
        questions = unquote(next(iter(questions.values())), diagnostics, "questions", "questions")
    if isinstance(questions, list):
        return questions
    if questions is None or questions in ({}, ""):
        return []
    if isinstance(questions, dict) and not any(
        QUESTION.find(key) and _is_text(questions[key]) for key in questions
    ):
        if len(questions) > MAX_ITEMS["questions"]:
            raise too_many("questions", "")
        diagnostics.repair("questions", "read an object as a list of questions, with its keys as their ids.")
        return [
            {"id": key, **(value if isinstance(value, dict) else {"question": value})}
            for key, value in questions.items()
        ]
    diagnostics.repair("questions", "read one question as a list of one.")
    return [questions]


def _is_text(value: object) -> bool:
    return isinstance(value, str | list)
