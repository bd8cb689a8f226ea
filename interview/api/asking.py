"""The public functions."""

import os
import signal
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from interview.api.calls import Keywords, OnUrl, open_call, outcome_async
from interview.api.handle import Handle
from interview.api.runner import abort_all
from interview.forms import loading
from interview.forms.call import Call
from interview.forms.confirmation import confirmation
from interview.model.outcome import Answers, Outcome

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
) -> Handle:
    """Open the form, and return a handle on it at once.

    `questions` is a path, JSON text, a dict or a list. An argument that is left out comes from the
    settings. `on_url` is called with the form's address, in place of the notice on stderr.
    Raises `QuestionsError` if the questions can't be understood.
    """
    return _start(Call(loading.load(questions)), Keywords(timeout, launcher, theme, port, on_url))


def interview(
    questions: Questions,
    *,
    timeout: float | None = None,
    launcher: str | None = None,
    theme: str | Mapping[str, Any] | None = None,
    port: int | None = None,
    on_url: OnUrl | None = None,
) -> Answers | None:
    """Ask, and block until the person has answered. None on cancel or timeout. See `start`."""
    return _answers(_outcome(Call(loading.load(questions)), Keywords(timeout, launcher, theme, port, on_url)))


async def interview_async(
    questions: Questions,
    *,
    timeout: float | None = None,
    launcher: str | None = None,
    theme: str | Mapping[str, Any] | None = None,
    port: int | None = None,
    on_url: OnUrl | None = None,
) -> Answers | None:
    """`interview` for asyncio. Cancelling the task aborts the interview."""
    keywords = Keywords(timeout, launcher, theme, port, on_url)
    return _answers(await outcome_async(lambda: Call(loading.load(questions)), keywords))


def confirm(
    question: str,
    *,
    context: str | None = None,
    timeout: float | None = None,
    launcher: str | None = None,
    theme: str | Mapping[str, Any] | None = None,
    port: int | None = None,
    on_url: OnUrl | None = None,
) -> bool:
    """Ask for a yes or a no. True only if the person picked Yes and submitted.

    `context` is markdown under the question. See `start` for the rest.
    """
    questionnaire = confirmation(question, context)
    answers = _answers(_outcome(Call(questionnaire), Keywords(timeout, launcher, theme, port, on_url)))
    return answers is not None and list(answers.values()) == [questionnaire.approval]


def ask(
    cls: type[T],
    *,
    timeout: float | None = None,
    launcher: str | None = None,
    theme: str | Mapping[str, Any] | None = None,
    port: int | None = None,
    on_url: OnUrl | None = None,
) -> T | None:
    """Ask for the fields of a dataclass, a TypedDict, a msgspec Struct or a pydantic model.

    Returns an instance that has passed the class's own validation, or None on cancel or timeout.
    Raises `QuestionsError` if a field can't be asked. See `start` for the rest.
    """
    from interview.forms.classes import ClassForm

    form = ClassForm(cls)
    return form.result(_outcome(form.call(), Keywords(timeout, launcher, theme, port, on_url)))


async def ask_async(
    cls: type[T],
    *,
    timeout: float | None = None,
    launcher: str | None = None,
    theme: str | Mapping[str, Any] | None = None,
    port: int | None = None,
    on_url: OnUrl | None = None,
) -> T | None:
    """`ask` for asyncio. Cancelling the task aborts the interview."""
    from interview.forms.classes import ClassForm

    form = ClassForm(cls)
    return form.result(await outcome_async(form.call, Keywords(timeout, launcher, theme, port, on_url)))


def check(questions: Questions) -> dict[str, Any]:
    """The questions in the native format, with their `repairs`. Opens nothing. Raises `QuestionsError`."""
    return loading.check(loading.load(questions))


def _start(call: Call, keywords: Keywords) -> Handle:
    handle = open_call(call, keywords)
    try:
        keywords.announce(handle)
    except BaseException:
        handle.cancel()
        raise
    return handle


def _outcome(call: Call, keywords: Keywords) -> Outcome | None:
    with _sigterm_unwinds():
        handle = _start(call, keywords)
        try:
            return handle.wait()
        finally:
            handle.cancel()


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


class _Terminated(BaseException):
    """SIGTERM arrived."""


@contextmanager
def _sigterm_unwinds() -> Iterator[None]:
    """Where SIGTERM would kill the process outright, let the interview end first."""
    in_main = threading.current_thread() is threading.main_thread()
    if not in_main or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return

    def unwind(*_: object) -> None:
        if os.getpid() == owner:
            raise _Terminated
        signal.signal(signal.SIGTERM, signal.SIG_DFL)  # A forked child has inherited this handler.
        signal.raise_signal(signal.SIGTERM)

    owner = os.getpid()
    signal.signal(signal.SIGTERM, unwind)
    try:
        yield
    except _Terminated:
        abort_all()
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTERM)
        raise
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
