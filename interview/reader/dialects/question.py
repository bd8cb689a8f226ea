"""One item of the list, as an object with our keys or their aliases."""

from typing import Any

from interview.reader.diagnostics import Diagnostics, show
from interview.reader.dialects.aliases import OCTTO_TYPES
from interview.reader.dialects.wrappers import ASKING, keys_of
from interview.reader.keys import QUESTION
from interview.reader.objects import Fields
from interview.reader.repair import unquote
from interview.reader.scalars import normalize


def native_question(raw: Any, place: str, diagnostics: Diagnostics) -> dict[str, Any] | None:
    """The item as a flat object of its own, or None if it can't be a question."""
    if isinstance(raw, str) and raw.lstrip().startswith("{"):
        raw = unquote(raw, diagnostics, place)
    if isinstance(raw, str):
        diagnostics.repair(place, 'read a string as {"question": "..."}.')
        return {"question": raw}
    if not isinstance(raw, dict):
        diagnostics.problem(place, f'must be an object such as {{"question": "..."}}, not {show(raw)}.')
        return None
    question: dict[str, Any] = dict(raw)
    has_config = isinstance(question.get("config"), dict)
    if has_config or not isinstance(question.get("question"), str):
        question = _flattened(question, place, diagnostics)
    kind = normalize(str(question.get("type", "")))
    if has_config or kind in OCTTO_TYPES:
        from interview.reader.dialects.octto import from_octto

        return from_octto(question, kind, place, diagnostics)
    if QUESTION.native.issuperset(question):
        return question
    keys = keys_of(question)
    if any(normalize(key) == "questions" and value for key, value in question.items()):
        diagnostics.problem(
            place, 'questions can\'t be nested. Put them all in one list, with "info" for headings.'
        )
        return None
    if "name" in question and "message" in question and "question" not in keys:
        from interview.reader.dialects.inquirer import from_inquirer

        return from_inquirer(question, place, diagnostics)
    if isinstance(question.get("rows"), list) and "options" in keys and not keys & {"type", "questiontype"}:
        diagnostics.repair(place, 'read a question with "rows" as a "grid".')
        question["type"] = "grid"
    return question


def _flattened(question: dict[str, Any], place: str, diagnostics: Diagnostics) -> dict[str, Any]:
    """The question with the fields of the one object in which it keeps its text, if there is such."""
    has_text = any(
        isinstance(question[key], str) and "question" in QUESTION.fields_for(key) for key in question
    )
    inner = [
        key
        for key, value in question.items()
        if isinstance(value, dict)
        and (
            normalize(key) in ("question", "config")
            or (not has_text and not QUESTION.find(key) and keys_of(value) & ASKING)
        )
    ]
    if len(inner) != 1:
        return question
    if inner != ["config"]:
        diagnostics.repair(place, f"read the question's fields from inside {show(inner[0])}.")
    fields = question.pop(inner[0])
    for key in fields:
        if question.get(key) not in (None, fields[key]):
            diagnostics.ignore(place, f"ignored {show(key)}, as {show(inner[0])} has its own.")
    return {**question, **fields}


def has_vs_code_shape(fields: Fields) -> bool:
    """Whether the question has VS Code's shape, in which an option's flag is only a badge."""
    if "type" in fields:
        return fields.get("type") not in ("single", "multi") and "multi" in fields
    if "multi" in fields or fields.keys.get("write_in", "write_in") != "write_in":
        return True
    ours = {name for name, key in fields.keys.items() if name == key}
    return "header" in ours and ours <= {"header", "question", "options"}
