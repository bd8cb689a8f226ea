"""The one place where the state changes: it feeds events to `step`, and keeps the one timer."""

import asyncio
import contextvars
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from interview.runtime import events
from interview.runtime.step import deadline, initial, step

MAX_SLEEP = 5.0
"""The most seconds between two ticks."""


def now() -> float:
    """The time that events are stamped with. Tests replace this function to move it."""
    return time.monotonic()


class Wakeup:
    """What a stream sleeps on between two messages."""

    def __init__(self) -> None:
        self._event = asyncio.Event()
        self.set = self._event.set

    async def wait(self, timeout: float) -> bool:
        """Return at the next `set`, or at once if one came since the last wait. False after `timeout`."""
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                await self._event.wait()
        was_set = self._event.is_set()
        self._event.clear()
        return was_set


class Dispatcher:
    """For the event loop's thread only."""

    def __init__(self, perform: Callable[[events.Effect], None], on_tick: Callable[[], None]) -> None:
        self.state = initial(now())
        self.is_stopping = False
        """Every stream is to end."""
        self._perform, self._on_tick = perform, on_tick
        self._wakeups: set[Wakeup] = set()
        self._timer: asyncio.TimerHandle | None = None

    def dispatch(self, event: events.Event) -> None:
        """Take one step."""
        if self.is_stopping:
            return
        before, moment = self.state, now()
        self.state, effects = step(before, event, moment)
        if self._timer:
            self._timer.cancel()
        delay = min(deadline(self.state, moment) - moment, MAX_SLEEP)
        self._timer = asyncio.get_running_loop().call_later(delay, self._tick, context=contextvars.Context())
        for effect in effects:
            self._perform(effect)
        is_same = (self.state.interviews, self.state.alerts) == (before.interviews, before.alerts)
        if not (is_same and isinstance(event, events.Tick)):
            self.wake()

    def wake(self) -> None:
        """Have every stream look whether it has something new to say."""
        for wakeup in self._wakeups:
            wakeup.set()

    def stop(self) -> None:
        """Take no more steps, so that a stream which ends now isn't taken for a page that has gone."""
        self.is_stopping = True
        if self._timer:
            self._timer.cancel()
        self.wake()

    @contextmanager
    def watching(self) -> Iterator[Wakeup]:
        """A wakeup that is set at every change."""
        self._wakeups.add(wakeup := Wakeup())
        try:
            yield wakeup
        finally:
            self._wakeups.remove(wakeup)

    @contextmanager
    def between(self, first: events.Event, last: events.Event) -> Iterator[None]:
        """Dispatch one event now, and the other when the block is left."""
        self.dispatch(first)
        try:
            yield
        finally:
            self.dispatch(last)

    def _tick(self) -> None:
        self.dispatch(events.Tick())
        self._on_tick()
