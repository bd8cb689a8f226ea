"""How other threads reach an interview: they send it events, and read its latest state."""

import threading
from collections.abc import Callable
from contextlib import suppress

from interview.runtime.events import Event
from interview.runtime.state import State


class Channel:
    """It exists before the event loop does, since the launcher starts before asyncio is imported."""

    def __init__(self, state: State) -> None:
        self.state = state
        """Frozen. Only the interview's loop replaces it."""
        self._lock = threading.RLock()
        self._early: list[Event] = []
        self._deliver: Callable[[Event], object] = self._early.append

    def send(self, event: Event) -> None:
        """From any thread, at any time. After the end it does nothing."""
        with self._lock, suppress(RuntimeError):  # The loop has closed.
            self._deliver(event)

    def connect(self, deliver: Callable[[Event], object]) -> None:
        """From now on pass events to `deliver`, beginning with those that were sent so far."""
        with self._lock:
            self._deliver = deliver
            while self._early:
                deliver(self._early.pop(0))
