"""pi's own models, for the assistant. The extension makes the calls, so no key comes here."""

import itertools
import re
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import suppress
from typing import Any

from interview.assistant.model import Depth, Failure, ModelError
from interview.hosts.pi_child.wire import Wire
from interview.model.draft import Turn

# pi reports a failure only as the provider's words.
_FAILURES: dict[Failure, str] = {
    "key": r"\b40[13]\b|api.key|unauthori[sz]ed|authentication",
    "rate": r"\b429\b|rate.limit|quota",
    "unreachable": r"connection error|fetch failed|ECONNREFUSED|ENOTFOUND",
    "cut": r"terminated|stream ended|ECONNRESET",
}


class PiModel:
    """A `Model` whose replies come over the wire."""

    def __init__(self, wire: Wire, names: Sequence[str]) -> None:
        self.names = names
        self._wire = wire
        self._numbers = itertools.count(1)
        self._calls: dict[int, Callable[[dict[str, Any]], object]] = {}

    def receive(self, message: dict[str, Any]) -> None:
        """Take a line from the extension, in any thread. One for a call that was stopped is dropped."""
        if deliver := self._calls.get(message["call"]):
            with suppress(RuntimeError):  # The server's loop has closed.
                deliver(message)

    async def stream(
        self, system: str, messages: Sequence[Turn], name: str, depth: Depth
    ) -> AsyncGenerator[str, None]:
        """Yield the reply in pieces, or raise `ModelError`."""
        import asyncio

        call, loop = next(self._numbers), asyncio.get_running_loop()
        arrived: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        self._calls[call] = lambda message: loop.call_soon_threadsafe(arrived.put_nowait, message)
        try:
            self._wire.send("call", call=call, system=system, messages=messages, model=name, depth=depth)
            while (message := await arrived.get())["type"] == "piece":
                yield message["text"]
            if message["type"] == "cut":
                raise ModelError("cut")
            if message["type"] == "failed":
                raise ModelError(_kind(message["text"]), message["text"])
        finally:
            del self._calls[call]
            self._wire.send("stop", call=call)


def _kind(words: str) -> Failure:
    return next((kind for kind, signs in _FAILURES.items() if re.search(signs, words, re.I)), "other")
