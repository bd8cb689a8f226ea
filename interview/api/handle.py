"""A program's hold on an interview."""

from collections.abc import Generator
from typing import Any

from interview.client.session import Session
from interview.model.outcome import Outcome


class Handle:
    """An interview that has been started. `await handle` gives its `Outcome`."""

    def __init__(self, source: Session | Outcome) -> None:
        self._source = source
        self.id: str = source.id
        self.url: str = source.status.url if isinstance(source, Session) and source.status.is_open else ""

    def cancel(self) -> None:
        """End the interview as `aborted`, unless it has ended."""
        if isinstance(self._source, Session):
            self._source.abort()

    def wait(self, timeout: float | None = None) -> Outcome | None:
        """The outcome, or None if the form is still open after `timeout` seconds. That ends nothing."""
        return self._source.wait(timeout) if isinstance(self._source, Session) else self._source

    def __await__(self) -> Generator[Any, None, Outcome]:
        import asyncio

        if isinstance(self._source, Session):
            return (yield from asyncio.wrap_future(self._source.done).__await__())
        return self._source

    def __repr__(self) -> str:
        outcome = self.wait(0)
        return f"<Handle {self.id} {outcome.status if outcome else 'open'}>"
