"""Finds a question type's part of the page by its name.

`templates/questions/NAME.html` has the macro `controls(c)`, and may set `uses` and `keys` and have the macros
`tools(c)` and `classes(c)`. A module `NAME.py` here is optional. Its `view(answer)` gives the partial
`c.view`, and its `script_data(answer)` gives the script `question.facts.data`.
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from interview.model.answer import AnyAnswer
from interview.rendering.environment import environment


@cache
def partial(name: str) -> Any:
    """What the type's template defines."""
    return environment().get_template(f"questions/{name}.html").module


def with_shared(names: list[str]) -> list[str]:
    """The types, each after the shared scripts, styles and keys that its partial `uses`."""
    return list(dict.fromkeys(each for name in names for each in (*getattr(partial(name), "uses", ()), name)))


def key_rows(names: list[str]) -> list[tuple[list[str], str]]:
    """The rows that these partials add to the list of keys: the keys, and the message for what they do."""
    rows = {meaning: keys for name in names for keys, meaning in getattr(partial(name), "keys", ())}
    return [(keys, meaning) for meaning, keys in rows.items()]


def view(answer: AnyAnswer) -> Any:
    """What the type's partial needs beyond the question and its answer."""
    return _call("view", answer)


def script_data(answer: AnyAnswer) -> Any:
    """What the type's script needs beyond the options and the entry."""
    return _call("script_data", answer)


def _call(function: str, answer: AnyAnswer) -> Any:
    found = getattr(_module(answer.question.type), function, None)
    return found(answer) if found else None


@cache
def _module(name: str) -> ModuleType | None:
    return import_module(f"{__name__}.{name}") if find_spec(f"{__name__}.{name}") else None
