"""What the public functions share: one way in, at which `testing.person` can take the person's place."""

import os
import signal
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any, NamedTuple, Protocol

from interview.api.handle import Handle
from interview.client import asking
from interview.client.session import Session, release_all
from interview.forms.loading import Questionnaire
from interview.model.outcome import Outcome
from interview.system import settings
from interview.system.errors import InterviewError

OnUrl = Callable[[str], object]


class Keywords(NamedTuple):
    """The keyword arguments that every asking function takes, and whether a model asks."""

    timeout: float | None = None
    launcher: str | None = None
    theme: str | Mapping[str, Any] | None = None
    port: int | None = None
    on_url: OnUrl | None = None
    key: str | None = None
    hosted: bool = False


class StandIn(Protocol):
    """Takes the place of the server and the person."""

    def _answer(self, questionnaire: Questionnaire, key: str | None) -> Outcome: ...
    def _result(self, id: str) -> Outcome: ...


stand_ins: list[StandIn] = []
"""Those in force, the latest last. It serves the threads that inherit no context."""
own_stand_in: ContextVar[StandIn | None] = ContextVar("own_stand_in", default=None)
"""That of this thread or task, so that tests which run side by side keep their replies apart."""


def stand_in() -> StandIn | None:
    """The one in force here, if any is."""
    in_force, own = list(stand_ins), own_stand_in.get()
    return own if own in in_force else next(reversed(in_force), None)


def start(questionnaire: Questionnaire, keywords: Keywords) -> Handle:
    """Open the form, and pass its URL on."""
    source = _open(questionnaire, keywords)
    with _releasing(source):
        return _announce(source, keywords)


def outcome(questionnaire: Questionnaire, keywords: Keywords) -> Outcome | None:
    """Open the form, and block until it has ended."""
    with _sigterm_unwinds(), _releasing(source := _open(questionnaire, keywords)):
        return _checked(_announce(source, keywords).wait(), source, questionnaire)


async def outcome_async(read: Callable[[], Questionnaire], keywords: Keywords) -> Outcome | None:
    """The same, reading and starting off the loop. Cancelling the task is as the caller's exit would be."""
    import asyncio

    # A thread can't be stopped, so a start that is cancelled is seen through, and then released.
    starting = asyncio.ensure_future(asyncio.to_thread(lambda: ((each := read()), _open(each, keywords))))
    try:
        questionnaire, source = await asyncio.shield(starting)
        return _checked(await _announce(source, keywords), source, questionnaire)
    except BaseException:
        with suppress(Exception):
            if isinstance(source := (await starting)[1], Session):
                await asyncio.to_thread(source.release)
        raise


def _open(questionnaire: Questionnaire, keywords: Keywords) -> Session | Outcome:
    chosen = settings.load(
        timeout=keywords.timeout, launcher=keywords.launcher, theme=keywords.theme, port=keywords.port
    )
    if scripted := stand_in():
        asking.check_key(keywords.key)
        return scripted._answer(questionnaire, keywords.key)
    options = asking.Options(key=keywords.key, quiet=keywords.on_url is not None, hosted=keywords.hosted)
    return asking.ask(questionnaire, chosen, options)


def _announce(source: Session | Outcome, keywords: Keywords) -> Handle:
    handle = Handle(source)
    if keywords.on_url and handle.url:
        keywords.on_url(handle.url)
    return handle


def _checked(
    ended: Outcome | None, source: Session | Outcome, questionnaire: Questionnaire
) -> Outcome | None:
    """A class hasn't seen answers that were submitted while its program was away."""
    validate = questionnaire.validate
    if not (validate and ended and ended.status == "completed" and isinstance(source, Session)):
        return ended
    if rejected := " ".join(validate(source.answers).values()):
        raise InterviewError(
            f"The class rejects what was submitted while it couldn't check it: {rejected} "
            f"`interview wait {ended.id}` prints those answers."
        )
    return ended


@contextmanager
def _releasing(source: Session | Outcome) -> Iterator[None]:
    try:
        yield
    except BaseException:
        if isinstance(source, Session):
            source.release()
        raise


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
        release_all()
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTERM)
        raise
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
