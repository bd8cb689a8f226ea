"""Finds a question type's part of the page by its name.

`templates/questions/NAME.html` has the macro `controls(c)`, and may set `uses` and `keys` and have the macros
`tools(c)`, `classes(c)`, `buttons` and `snapshot`. A module `NAME.py` here is optional. Its `view(answer)`
gives the partial `c.view`, and its `script_data(answer)` gives the script `question.facts.data`. It may also
have `subject` and `part`, as below.
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from markupsafe import Markup

from interview.languages import Translator
from interview.model.answer import AnyAnswer
from interview.model.form import Form
from interview.rendering.environment import environment
from interview.rendering.media import Addresses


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


def own_buttons(form: Form, t: Translator) -> Markup | None:
    """Where the form is one question whose partial has `buttons(question, t)`: what stands for Submit."""
    question = form.questions[0]
    is_alone = question.takes_answer and len(form.questions) == 1
    buttons = getattr(partial(question.type), "buttons", None) if is_alone else None
    return (buttons and buttons(question, t)) or None


def script_data(answer: AnyAnswer) -> Any:
    """What the type's script needs beyond the options and the entry."""
    return _call("script_data", answer)


def subject(answer: AnyAnswer, position: int, t: Translator, addresses: Addresses) -> Markup | None:
    """The question's content and media, if its type shows them in its own way. A snapshot has it too."""
    html: Markup | None = _call("subject", answer, position, t, addresses)
    return html


def has_subject(answer: AnyAnswer) -> bool:
    """Whether `subject` gives anything."""
    return hasattr(_module(answer.question.type), "subject")


def snapshot_macro(answer: AnyAnswer) -> Any:
    """The partial's `snapshot(answer, position, t, addresses)`, or None.

    A snapshot shows it in place of the options and the summary's answer.
    """
    return getattr(partial(answer.question.type), "snapshot", None) if answer.question.takes_answer else None


def part(answer: AnyAnswer, name: str) -> Any:
    """JSON data that the type's script fetches late, from `card?id=…&part=NAME`. None if there is none."""
    return _call("part", answer, name)


def _call(function: str, answer: AnyAnswer, *more: object) -> Any:
    found = getattr(_module(answer.question.type), function, None)
    return found(answer, *more) if found else None


@cache
def _module(name: str) -> ModuleType | None:
    return import_module(f"{__name__}.{name}") if find_spec(f"{__name__}.{name}") else None
