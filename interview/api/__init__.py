"""The public functions. This package is the only place that wires the parts together."""

import os
import signal
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from interview import settings
from interview.api.attempt import abort_all, begin
from interview.api.handle import Handle
from interview.model.outcome import Answers, Outcome
from interview.store.opening import open_source

__all__ = ["Answers", "Handle", "Outcome", "interview", "interview_async", "start"]

Questions = str | os.PathLike[str] | Mapping[str, Any] | Sequence[Any]


def start(
    questions: Questions,
    *,
    timeout: float | None = None,
    launcher: str | None = None,
    theme: str | Mapping[str, Any] | None = None,
    port: int | None = None,
    on_url: Callable[[str], object] | None = None,
) -> Handle:
    """Open the form, and return a handle on it at once.

    `questions` is a path, JSON text, a dict or a list. An argument that is left out comes from the
    settings. `on_url` is called with the form's address, in place of the notice on stderr.
    Raises `QuestionsError` if the questions can't be understood.
    """
    chosen = settings.load(timeout=timeout, launcher=launcher, theme=theme, port=port)
    return Handle(begin(open_source(questions), chosen, on_url=on_url))


def interview(
    questions: Questions,
    *,
    timeout: float | None = None,
    launcher: str | None = None,
    theme: str | Mapping[str, Any] | None = None,
    port: int | None = None,
    on_url: Callable[[str], object] | None = None,
) -> Answers | None:
    """Ask, and block until the person has answered. None on cancel or timeout. See `start`."""
    with _sigterm_unwinds():
        handle = start(questions, timeout=timeout, launcher=launcher, theme=theme, port=port, on_url=on_url)
        try:
            return _answers(handle.wait())
        finally:
            handle.cancel()


async def interview_async(
    questions: Questions,
    *,
    timeout: float | None = None,
    launcher: str | None = None,
    theme: str | Mapping[str, Any] | None = None,
    port: int | None = None,
    on_url: Callable[[str], object] | None = None,
) -> Answers | None:
    """`interview` for asyncio. Cancelling the task aborts the interview."""
    import asyncio

    handle = start(questions, timeout=timeout, launcher=launcher, theme=theme, port=port, on_url=on_url)
    try:
        return _answers(await handle)
    except asyncio.CancelledError:
        await asyncio.to_thread(handle.cancel)
        raise


def _answers(outcome: Outcome | None) -> Answers | None:
    if outcome is None or outcome.answers is None:
        return None
    return Answers(outcome.answers, responses=outcome.responses, comment=outcome.comment, text=outcome.text)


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
        raise _Terminated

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
