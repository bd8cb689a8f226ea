"""The public functions that ask."""

import os
import signal
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from interview import settings
from interview.api.handle import Handle
from interview.api.loading import load
from interview.api.runner import abort_all
from interview.api.starting import Options, begin
from interview.errors import InterviewError
from interview.model.outcome import Answers, Outcome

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
    handle = begin(load(questions), chosen, Options(quiet=on_url is not None)).public()
    return _announce(handle, on_url)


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

    def open_form() -> Handle:
        chosen = settings.load(timeout=timeout, launcher=launcher, theme=theme, port=port)
        return begin(load(questions), chosen, Options(quiet=on_url is not None))

    # A thread can't be stopped, so a start that is cancelled is seen through, and then aborted.
    starting = asyncio.ensure_future(asyncio.to_thread(open_form))
    try:
        handle = await asyncio.shield(starting)
        if on_url:
            on_url(handle.url)
        return _answers(await handle)
    except BaseException:
        with suppress(InterviewError):
            await asyncio.to_thread((await starting).cancel)
        raise


def _announce(handle: Handle, on_url: Callable[[str], object] | None) -> Handle:
    try:
        if on_url:
            on_url(handle.url)
    except BaseException:
        handle.cancel()
        raise
    return handle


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
