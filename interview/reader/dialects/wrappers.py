"""Takes the questions out of their strings, tool calls and other wrappers."""

import re
from typing import Any

from interview.question_types import NAMES
from interview.reader.diagnostics import Diagnostics, show, show_some
from interview.reader.dialects.aliases import ENVELOPES, TYPES
from interview.reader.keys import FORM
from interview.reader.repair import unquote
from interview.reader.scalars import normalize
from interview.system.errors import QuestionsError

EXAMPLE = '{"questions": [{"question": "...", "options": ["...", "..."]}]}'
ASKING = frozenset(("question", "questiontext", "prompt", "options", "choices", "followup"))
"""Keys that only a question has."""
_REQUESTS = frozenset(("requestedschema", "inputrequests"))
_MESSAGES = ("message", "text")
# Each wrapping may be a string that has to be parsed anew.
_MAX_WRAPPINGS = 10
# How sure it is that a value holds the questions.
_NOTHING, _A_QUESTION, _A_FORM = range(3)


def unwrap(data: Any, diagnostics: Diagnostics) -> tuple[Any, dict[str, Any]]:
    """The payload, and the fields of a form, such as a title, that stood beside it in a wrapper."""
    beside: dict[str, Any] = {}
    for _ in range(_MAX_WRAPPINGS):
        data = unquote(data, diagnostics, "", "questions")
        if isinstance(data, list) and len(data) == 1 and _is_wrapper(data[0]):
            inner = unquote(data[0], diagnostics, "", "questions")
            data = data if isinstance(inner, str) else inner
        key = _payload_key(data, diagnostics) if isinstance(data, dict) else None
        if key is None:
            return data, beside
        if normalize(key) in ENVELOPES:
            # A tool call has its arguments as a string by design, so only a broken one is a repair.
            data = unquote(data[key], diagnostics, "", "questions", expected=True)
            continue
        if not _is_elicitation(data[key]):
            diagnostics.repair("", f"read the questions from under {show(key)}.")
        beside |= {
            "description" if name in _MESSAGES else name: value
            for name, value in data.items()
            if name != key and name in (*FORM.native, *_MESSAGES) and isinstance(value, str | bool)
        }
        data = data[key]
    raise QuestionsError(f"The input is wrapped past the limit of {_MAX_WRAPPINGS} times. Send {EXAMPLE}.")


def keys_of(data: object) -> set[str]:
    """An object's keys that have a value, normalized."""
    if not isinstance(data, dict):
        return set()
    return {normalize(key) for key, value in data.items() if value is not None}


def is_question(data: object) -> bool:
    """Whether an object is one question."""
    keys = keys_of(data)
    if keys & (ASKING | {"label", "text"}) or ("title" in keys and keys & {"id", "type"}):
        return True
    return {"type", "config"} <= keys or {"type", "name", "message"} <= keys or _has_question_type(data)


def is_request(data: object) -> bool:
    """Whether an object is an MCP elicitation request, or only its schema."""
    keys = keys_of(data)
    schema = data.get("schema") if isinstance(data, dict) else None
    is_older = "properties" in keys_of(schema) or (isinstance(schema, str) and '"properties"' in schema)
    return is_older or bool(keys & {*_REQUESTS, "properties"})


def _is_elicitation(data: object) -> bool:
    return bool(keys_of(data) & _REQUESTS)


def _is_wrapper(data: object) -> bool:
    keys = keys_of(data)
    if keys & ASKING or _has_question_type(data):
        return False
    return bool(keys & {*ENVELOPES}) or (not is_question(data) and _holds(data) == _A_FORM)


def _has_question_type(data: object) -> bool:
    """Whether an object gives the type of a question that lies inside it."""
    if not isinstance(data, dict) or not isinstance(data.get("type"), str):
        return False
    is_ours = "config" in data or normalize(data["type"]) in (*TYPES, *NAMES)
    return is_ours and any(keys_of(value) & ASKING for value in data.values())


def _payload_key(data: dict[str, Any], diagnostics: Diagnostics) -> str | None:
    """The one key under which an object has the questions. None if the object is the payload itself."""
    keys = keys_of(data)
    if "question" in keys and not keys & (ASKING - {"question"} | {"questions"}):
        inner = data.get("question")
        is_list = isinstance(inner, list) and any(isinstance(item, dict) for item in inner)
        return "question" if is_list or "questions" in keys_of(inner) else None
    if keys & (ASKING | _REQUESTS | {"questions"}) or _has_question_type(data):
        return None
    if is_request(data):
        return None
    scores = {key: _holds(value) for key, value in data.items()}
    best = max(scores.values(), default=_NOTHING)
    if best == _NOTHING:
        # What is wrong with the payload says more than that there is none.
        found = [k for k in data if normalize(k) in ENVELOPES and isinstance(data[k], dict | list | str)]
        return (
            found[0]
            if len(found) == 1 and not (is_question(data) and isinstance(data[found[0]], str))
            else None
        )
    found = [key for key in data if scores[key] == best]
    # A hook's input may repeat the questions beside the call, in its output.
    found = [key for key in found if normalize(key) in ENVELOPES] or found
    if len(found) == 1:
        if others := [key for key in data if scores[key] and key not in found]:
            diagnostics.ignore(
                "", f"ignored {show_some(others)}, as the questions are under {show(found[0])}."
            )
        return found[0]
    if all(is_question(data[key]) for key in found):
        return None
    raise QuestionsError(f"There are questions under each of {show_some(found)}. Send one list: {EXAMPLE}.")


def _holds(value: Any, depth: int = 0) -> int:
    if isinstance(value, str):
        if not value.lstrip().startswith(("{", "[", '"{', '"[', "```", "<")):
            return _NOTHING
        asks = re.search(r"""(?i)\b(?:questions?|prompt|requestedSchema)\\*+["'”]?\s?:|<question>""", value)
        return _A_FORM if asks else _NOTHING
    if depth > _MAX_WRAPPINGS or not value or not isinstance(value, dict | list):
        return _NOTHING
    if isinstance(value, list):
        if all(isinstance(item, str) and item.rstrip().endswith(("?", "？")) for item in value):
            return _A_QUESTION
        if (
            keys_of(value[0]) & ASKING
            or {"name", "message"} <= keys_of(value[0])
            or _has_question_type(value[0])
        ):
            return _A_FORM
        return _holds(value[0], depth + 1) or (_A_QUESTION if is_question(value[0]) else _NOTHING)
    keys = keys_of(value)
    if keys & (_REQUESTS | {"questions"}) or ("message" in keys and is_request(value)):
        return _A_FORM
    return _A_QUESTION if keys & ASKING else max(_holds(item, depth + 1) for item in value.values())
