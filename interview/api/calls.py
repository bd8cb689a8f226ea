"""What the public functions share: one way in, at which `testing.person` can take the person's place."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from contextvars import ContextVar
from typing import Any, NamedTuple

from interview.api.handle import Handle
from interview.api.starting import Options, begin
from interview.forms.call import Call
from interview.model.outcome import Outcome
from interview.runtime.caller import Caller
from interview.system import settings

OnUrl = Callable[[str], object]


class Keywords(NamedTuple):
    """The keyword arguments that every public function takes."""

    timeout: float | None = None
    launcher: str | None = None
    theme: str | Mapping[str, Any] | None = None
    port: int | None = None
    on_url: OnUrl | None = None

    def announce(self, handle: Handle) -> None:
        """Pass the URL on, if there is a form to answer."""
        if self.on_url and not isinstance(handle, EndedHandle):
            self.on_url(handle.url)


class EndedHandle(Handle):
    """An interview that was never served: a test answered it, or nobody is there."""

    def __init__(self, outcome: Outcome) -> None:
        self._outcome, self.id, self.url = outcome, outcome.id, ""

    def cancel(self) -> None:
        """Nothing is left to end."""

    def wait(self, timeout: float | None = None) -> Outcome:
        """The outcome."""
        return self._outcome

    def __await__(self) -> Any:
        async def outcome() -> Outcome:
            return self._outcome

        return outcome().__await__()

    def __repr__(self) -> str:
        return f"<Handle {self.id} {self._outcome.status}>"


StandIn = Callable[[Call], Outcome]
stand_ins: list[StandIn] = []
"""Those in force, the latest last. It serves the threads that inherit no context."""
own_stand_in: ContextVar[StandIn | None] = ContextVar("own_stand_in", default=None)
"""That of this thread or task, so that tests which run side by side keep their replies apart."""


def open_call(call: Call, keywords: Keywords) -> Handle:
    """Start the interview. This blocks for a moment."""
    chosen = settings.load(
        timeout=keywords.timeout, launcher=keywords.launcher, theme=keywords.theme, port=keywords.port
    )
    if in_force := list(stand_ins):
        own = own_stand_in.get()
        return EndedHandle((own if own and own in in_force else in_force[-1])(call))
    options = Options(Caller(validate=call.validate), quiet=keywords.on_url is not None, hosted=call.hosted)
    handle = begin(call.questionnaire, chosen, options)
    outcome = handle.wait() if chosen.unattended else None
    return EndedHandle(outcome) if outcome else handle.public()


async def outcome_async(make_call: Callable[[], Call], keywords: Keywords) -> Outcome:
    """Read and start off the loop, and wait for the end. Cancelling the task aborts the interview."""
    import asyncio

    # A thread can't be stopped, so a start that is cancelled is seen through, and then aborted.
    starting = asyncio.ensure_future(asyncio.to_thread(lambda: open_call(make_call(), keywords)))
    try:
        handle = await asyncio.shield(starting)
        keywords.announce(handle)
        return await handle
    except BaseException:
        with suppress(Exception):
            await asyncio.to_thread((await starting).cancel)
        raise
