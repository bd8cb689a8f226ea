"""Model calls that a caller makes for the server, several at a time.

Out: `{type: "call", call, ...}` starts a call, and `{type: "stop", call}` ends it. In: `{type: "piece",
call, text}` for each piece of the reply, then `done`, `cut`, or `failed` with a `text` and perhaps a `kind`.
"""

import asyncio
import secrets
from collections.abc import AsyncGenerator, Callable

from interview.assistant.model import ModelError
from interview.assistant.relay import Message


class Calls:
    """Numbers each call, and routes the messages that come back to the one that waits for them."""

    def __init__(self, send: Callable[[Message], object]) -> None:
        self._send = send
        self._waiting: dict[int, Callable[[Message], object]] = {}
        self._failure: Message | None = None

    async def stream(self, **request: object) -> AsyncGenerator[str, None]:
        """Yield a reply in pieces, or raise `ModelError`. Closing the generator stops the call."""
        # Random, since a caller may still be replying to the calls of a server that has died.
        call = secrets.randbits(48)
        received = asyncio.Queue[Message]()
        self._waiting[call] = received.put_nowait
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
            raise ModelError(message.get("kind", "other"), message["text"])

    def receive(self, message: Message) -> None:
        """Take a message. A reply that nobody waits for, as after a server's death, is stopped."""
        if deliver := self._waiting.get(message["call"]):
            deliver(message)
        elif message["type"] == "piece":
            self._send({"type": "stop", "call": message["call"]})

    def fail_all(self, text: str) -> None:
        """Fail the calls that are running and all later ones, as the caller has gone."""
        self._failure = {"type": "failed", "kind": "other", "text": text}
        for call in list(self._waiting):
            self.receive({**self._failure, "call": call})
