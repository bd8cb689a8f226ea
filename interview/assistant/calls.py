"""Model calls that another process makes for us, several at a time, over one pair of pipes.

Out: `{type: "call", call, ...}` starts a call, and `{type: "stop", call}` ends it. In: `{type: "piece",
call, text}` for each piece of the reply, then `done`, `cut`, or `failed` with a `text` and perhaps a `kind`.
"""

import itertools
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from typing import Any

from interview.assistant.model import Failure, ModelError

Message = dict[str, Any]


class Calls:
    """Numbers each call, and routes the messages that come back to the one that waits for them."""

    def __init__(
        self, send: Callable[[Message], object], classify: Callable[[str], Failure] = lambda text: "other"
    ) -> None:
        """`classify` gives the kind of a failure that came with only a text."""
        self._send, self._classify = send, classify
        self._numbers = itertools.count(1)
        self._waiting: dict[int, Callable[[Message], object]] = {}
        self._failure: Message | None = None

    async def stream(self, **request: object) -> AsyncGenerator[str, None]:
        """Yield a reply in pieces, or raise `ModelError`. Closing the generator stops the call."""
        import asyncio

        call, loop = next(self._numbers), asyncio.get_running_loop()
        received = asyncio.Queue[Message]()
        self._waiting[call] = lambda message: loop.call_soon_threadsafe(received.put_nowait, message)
        try:
            if self._failure:
                received.put_nowait(self._failure)
            self._send({"type": "call", "call": call, **request})
            while (message := await received.get())["type"] == "piece":
                yield message["text"]
        finally:
            del self._waiting[call]
            self._send({"type": "stop", "call": call})
        if message["type"] == "cut":
            raise ModelError("cut")
        if message["type"] == "failed":
            raise ModelError(message.get("kind") or self._classify(message["text"]), message["text"])

    def receive(self, message: Message) -> None:
        """Take a message, in any thread. One for a call that was stopped is dropped."""
        if deliver := self._waiting.get(message["call"]):
            with suppress(RuntimeError):  # Its event loop has closed.
                deliver(message)

    def fail_all(self, text: str) -> None:
        """Fail the calls that are running and all later ones, as the other process has gone."""
        self._failure = {"type": "failed", "kind": "other", "text": text}
        for call in list(self._waiting):
            self.receive({**self._failure, "call": call})
