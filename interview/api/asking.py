"""The public functions."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from interview.api import calls
from interview.api.calls import Keywords, OnUrl
from interview.api.handle import Handle
from interview.client import alerts, stored
from interview.forms import loading
from interview.forms.confirmation import confirmation
from interview.model.outcome import Answers, Outcome
from interview.system import settings

__all__ = [
    "Answers",
    "Handle",
    "Outcome",
    "ask",
    "ask_async",
    "check",
    "confirm",
    "interview",
    "interview_async",
    "start",
    "tell",
    "wait",
]

Questions = str | os.PathLike[str] | Mapping[str, Any] | Sequence[Any]
T = TypeVar("T")


def start(
    questions: Questions,
    *,
    timeout: float | None = None,
    launcher: str | None = None,
    theme: str | Mapping[str, Any] | None = None,
    port: int | None = None,
    on_url: OnUrl | None = None,
    key: str | None = None,
) -> Handle:
    """Open the form, and return a handle on it at once.

    `questions` is a path, JSON text, a dict or a list. An argument that is left out comes from the
    settings. `on_url` is called with the form's address, in place of the notice on stderr. With a `key`,
    asking again finds the same interview, which also stays open when this program ends.
    Raises `QuestionsError` if the questions can't be understood.
    """
    return calls.start(loading.load(questions), Keywords(timeout, launcher, theme, port, on_url, key))


def interview(
    questions: Questions,
    *,
    timeout: float | None = None,
    launcher: str | None = None,
    theme: str | Mapping[str, Any] | None = None,
    port: int | None = None,
    on_url: OnUrl | None = None,
    key: str | None = None,
) -> Answers | None:
    """Ask, and block until the person has answered. None on cancel or timeout. See `start`."""
    return _answers(
        calls.outcome(loading.load(questions), Keywords(timeout, launcher, theme, port, on_url, key))
    )


async def interview_async(
    questions: Questions,
    *,
    timeout: float | None = None,
    launcher: str | None = None,
    theme: str | Mapping[str, Any] | None = None,
    port: int | None = None,
    on_url: OnUrl | None = None,
    key: str | None = None,
) -> Answers | None:
    """`interview` for asyncio. Cancelling the task aborts the interview, unless it has a key."""
    keywords = Keywords(timeout, launcher, theme, port, on_url, key)
    return _answers(await calls.outcome_async(lambda: loading.load(questions), keywords))


def confirm(
    question: str,
    *,
    context: str | None = None,
    timeout: float | None = None,
    launcher: str | None = None,
    theme: str | Mapping[str, Any] | None = None,
    port: int | None = None,
    on_url: OnUrl | None = None,
    key: str | None = None,
) -> bool:
    """Ask for a yes or a no. True only if the person picked Yes and submitted.

    `context` is markdown under the question. See `start` for the rest.
    """
    questionnaire = replace(confirmation(question, context), audience="program")
    answers = _answers(calls.outcome(questionnaire, Keywords(timeout, launcher, theme, port, on_url, key)))
    return answers is not None and list(answers.values()) == [questionnaire.approval]


def ask(
    cls: type[T],
    *,
    timeout: float | None = None,
    launcher: str | None = None,
    theme: str | Mapping[str, Any] | None = None,
    port: int | None = None,
    on_url: OnUrl | None = None,
    key: str | None = None,
) -> T | None:
    """Ask for the fields of a dataclass, a TypedDict, a msgspec Struct or a pydantic model.

    Returns an instance that has passed the class's own validation, or None on cancel or timeout.
    Raises `QuestionsError` if a field can't be asked. See `start` for the rest.
    """
    from interview.forms.classes import ClassForm

    form = ClassForm(cls)
    return form.result(
        calls.outcome(form.questionnaire(), Keywords(timeout, launcher, theme, port, on_url, key))
    )


async def ask_async(
    cls: type[T],
    *,
    timeout: float | None = None,
    launcher: str | None = None,
    theme: str | Mapping[str, Any] | None = None,
    port: int | None = None,
    on_url: OnUrl | None = None,
    key: str | None = None,
) -> T | None:
    """`ask` for asyncio. Cancelling the task aborts the interview, unless it has a key."""
    from interview.forms.classes import ClassForm

    form = ClassForm(cls)
    return form.result(
        await calls.outcome_async(form.questionnaire, Keywords(timeout, launcher, theme, port, on_url, key))
    )


def check(questions: Questions) -> dict[str, Any]:
    """The questions in the native format, with their `repairs`. Opens nothing. Raises `QuestionsError`."""
    return loading.check(loading.load(questions))


def wait(id: str, timeout: float | None = None) -> Outcome | None:
    """The outcome of any process's interview, or None if it is still open after `timeout` seconds."""
    scripted = calls.stand_in()
    return scripted._result(id) if scripted else stored.wait(id, settings.load(), timeout)


def tell(text: str, *, title: str | None = None) -> None:
    """Put a markdown message in the inbox, and return at once. Raises `InterviewError`."""
    chosen = settings.load()
    message = alerts.new_message(text, chosen, title=title)
    if calls.stand_in() is None:
        alerts.tell(message, chosen)


def _answers(outcome: Outcome | None) -> Answers | None:
    if outcome is None or outcome.answers is None:
        return None
    return Answers(
        outcome.answers,
        responses=outcome.responses,
        comment=outcome.comment,
        text=outcome.text,
        round=outcome.round,
        enough=outcome.enough,
    )
