"""The caller's hold on an interview."""

import time
from collections.abc import Generator
from contextlib import suppress
from typing import Any

from interview.api.attempt import Attempt
from interview.model.outcome import Outcome


class Handle:
    """An interview that has been started. `await handle` gives its `Outcome`."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self.id: str = attempt.interview.record.id
        self.url: str = attempt.interview.record.url

    def cancel(self) -> None:
        """End the interview as `aborted`, unless it has ended."""
        self._attempt.abort()

    def wait(self, timeout: float | None = None) -> Outcome | None:
        """The outcome, or None if the form is still open after `timeout` seconds. That ends nothing."""
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        # In slices, since on Windows a wait doesn't notice Ctrl+C.
        while not self._attempt.done.wait(max(0, min(0.5, deadline - time.monotonic()))):
            if self._attempt.interview.ended.is_set():
                deadline = float("inf")  # The form isn't open any more: only the tidying up is left.
            elif time.monotonic() >= deadline:
                return None
        return self._attempt.outcome()

    def __await__(self) -> Generator[Any, None, Outcome]:
        return self._wait().__await__()

    def __repr__(self) -> str:
        return f"<Handle {self.id} {self._attempt.interview.status}>"

    async def _wait(self) -> Outcome:
        import asyncio

        loop, done = asyncio.get_running_loop(), asyncio.Event()

        def wake() -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(done.set)

        self._attempt.when_done(wake)
        await done.wait()
        return self._attempt.outcome()
