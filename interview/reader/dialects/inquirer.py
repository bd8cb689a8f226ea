"""A prompt of Inquirer.js, as a native question."""

from typing import Any

from interview.reader.diagnostics import Diagnostics, show
from interview.reader.dialects.aliases import TYPES
from interview.reader.scalars import as_flag

_KEYS = {"name": "id", "message": "question", "choices": "options"}
_CHOICE_KEYS = {"name": "label", "checked": "recommended"}
_TERMINAL_ONLY = ("pageSize", "loop", "prefix", "suffix", "mask", "askAnswered", "short", "key", "disabled")


def from_inquirer(prompt: dict[str, Any], place: str, diagnostics: Diagnostics) -> dict[str, Any]:
    """The question, whose id is the prompt's `name`."""
    question = _renamed(prompt, _KEYS)
    kind = TYPES.get(str(prompt.get("type")))
    if kind:
        question["type"] = kind
    if kind in ("yesno", "boolean") and (default := as_flag(question.pop("default", None))) is not None:
        question["recommended"] = "Yes" if default else "No"
    if isinstance(choices := question.get("options"), list):
        choices = [
            each for each in choices if not (isinstance(each, dict) and each.get("type") == "separator")
        ]
        if "default" in question and "recommended" not in question:
            question["recommended"] = _default(question.pop("default"), choices)
        question["options"] = []
        for choice in choices:
            if isinstance(choice, dict) and choice.get("disabled"):
                diagnostics.repair(place, f"left out the disabled choice {show(choice.get('name'))}.")
            else:
                question["options"].append(
                    _renamed(choice, _CHOICE_KEYS) if isinstance(choice, dict) else choice
                )
    return question


def _renamed(raw: dict[str, Any], names: dict[str, str]) -> dict[str, Any]:
    free = {key: name for key, name in names.items() if name not in raw}
    return {free.get(key, key): value for key, value in raw.items() if key not in _TERMINAL_ONLY}


def _default(default: object, choices: list[Any]) -> object:
    """What a list's `default` refers to: a value, or else a position."""
    values = [each.get("value", each.get("name")) if isinstance(each, dict) else each for each in choices]
    is_position = type(default) is int and default not in values and 0 <= default < len(values)
    return values[default] if is_position and isinstance(default, int) else default
