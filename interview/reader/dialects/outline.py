"""Tells the input's format by its fields, and finds the list of questions."""

from typing import Any, NamedTuple

from interview.reader.diagnostics import Diagnostics, show, show_some
from interview.reader.dialects.aliases import FLAGS
from interview.reader.dialects.approvals import Asked, read_approvals
from interview.reader.dialects.question import native_question
from interview.reader.dialects.wrappers import EXAMPLE, is_question, is_request, keys_of, unwrap
from interview.reader.keys import FORM, QUESTION
from interview.reader.limits import MAX_ITEMS, too_many
from interview.reader.objects import Fields
from interview.reader.repair import unquote
from interview.reader.repair.escapes import unescape_throughout
from interview.reader.scalars import normalize
from interview.system.errors import QuestionsError

_CLINE = frozenset(("question", "options", "followup", "taskprogress"))


class Outline(NamedTuple):
    """A form whose fields are not checked yet. Each question comes with its place in the input."""

    root: Fields
    questions: list[tuple[str, dict[str, Any] | None]]
    """None stands for an item that can't be a question."""


def outline(data: Any, diagnostics: Diagnostics, *, saved: bool = False) -> Outline:
    """The form that the data holds. The texts of a `saved` one stay as they are."""
    if not saved and "questions" not in keys_of(data) and (actions := read_approvals(data, diagnostics)):
        return _made(actions, {}, diagnostics)
    data, beside = unwrap(data, diagnostics)
    if isinstance(data, list):
        data = {"questions": data}
    if not isinstance(data, dict):
        raise QuestionsError(f"The input is {show(data)}, which holds no questions. Send {EXAMPLE}.")
    keys = keys_of(data)
    if "questions" not in keys and is_request(data) and not keys & {"question", "options"}:
        from interview.reader.dialects.elicitation import read_requests

        texts, asked = read_requests(data, diagnostics)
        return _made(asked, beside | texts, diagnostics)
    if "questions" not in keys:
        data = _as_form(data, diagnostics)
    elif "question" in keys and keys & {"options", "choices"}:
        diagnostics.problem("question", 'this question stands beside the list. Move it into "questions".')
    own = {name for key in data for name in FORM.fields_for(key)}
    data = {name: value for name, value in beside.items() if name not in own} | data
    listed = next((key for key in data if FORM.find(key) == "questions" and data[key] is not None), None)
    if listed:
        data[listed] = _as_list(data[listed], diagnostics)
    # What `check` printed is decoded already.
    if not saved and "repairs" not in data:
        data = unescape_throughout(data, diagnostics)
    places = (f"questions[{index}]" for index in range(len(data[listed]) if listed else 0))
    questions = [
        (place, native_question(raw, place, diagnostics))
        for place, raw in zip(places, data[listed] if listed else (), strict=True)
    ]
    if not questions:
        found = "the list is empty" if listed else "missing"
        if data and not listed:
            found += f" (the input has {show_some(data)})"
        diagnostics.problem("questions", f"{found}, so there are no questions. Send {EXAMPLE}.")
    elif len(questions) == 1 and (lone := questions[0][1]) is not None:
        _move_into(lone, data, diagnostics)
    return Outline(Fields(data, FORM, "", diagnostics), questions)


def _made(asked: Asked, root: dict[str, Any], diagnostics: Diagnostics) -> Outline:
    """The outline of questions that a dialect has made."""
    if len(asked) > MAX_ITEMS["questions"]:
        raise too_many("questions", "")
    return Outline(Fields(root, FORM, "", diagnostics), list(asked))


def _as_form(data: dict[str, Any], diagnostics: Diagnostics) -> dict[str, Any]:
    """A form around one bare question, or around questions by id, with the fields that belong to a form."""
    keys = keys_of(data)
    if not is_question(data):
        by_id = {key: value for key, value in data.items() if is_question(value)}
        rest = {key: value for key, value in data.items() if key not in by_id}
        return {**rest, "questions": by_id} if by_id else data
    if not (_CLINE.issuperset(keys) or "config" in keys):
        diagnostics.repair("", 'read one bare question as a list of "questions".')
    has_text = keys & {"question", "prompt", "label", "text"}
    form = {
        key: value
        for key, value in data.items()
        if FORM.find(key) and normalize(key) != "questions" and (has_text or not QUESTION.find(key))
    }
    return {**form, "questions": [{key: data[key] for key in data if key not in form}]}


def _move_into(question: dict[str, Any], root: dict[str, Any], diagnostics: Diagnostics) -> None:
    """Give the only question the options and flags that stand beside the list, unless it has its own."""
    has = {name for key, value in question.items() if value is not None for name in QUESTION.fields_for(key)}
    for key in list(root):
        if {"options", "recommended", *FLAGS} & ({*QUESTION.fields_for(key)} - has):
            diagnostics.repair("", f"moved {show(key)} into the only question.")
            question[key] = root.pop(key)


def _as_list(questions: Any, diagnostics: Diagnostics) -> list[Any]:
    questions = unquote(questions, diagnostics, "questions", "questions")
    if "questions" in keys_of(questions) and len(questions) == 1:
        diagnostics.repair("questions", 'read the list from a second "questions" inside it.')
        questions = unquote(next(iter(questions.values())), diagnostics, "questions", "questions")
    if isinstance(questions, list):
        return questions
    if questions is None or questions in ({}, ""):
        return []
    if isinstance(questions, dict) and not any(
        QUESTION.find(key) and isinstance(value, str | list) for key, value in questions.items()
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
