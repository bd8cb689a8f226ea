"""A caller that is attached to an interview, and the jobs that only it has the rights to do."""

import asyncio
import itertools
from collections.abc import Callable
from typing import Any

from interview.assistant.calls import Calls
from interview.assistant.relay import Message
from interview.server.protocol import Attach

SILENCE_TIMEOUT = 2.5
"""A caller that has said nothing of a job for so long is suspended, and nobody waits for it."""


class NoResponseError(Exception):
    """The caller fell silent."""


class GoneError(NoResponseError):
    """The caller went before it had done a job."""


class Caller:
    """Its stream takes the messages from `outbox`."""

    def __init__(self, request: Attach, wake: Callable[[], None]) -> None:
        self.id, self.validates, self.models = request.caller, request.validates, request.models
        self.outbox: list[Message] = []
        self.model_calls = Calls(self.send)
        self._wake = wake
        self._numbers = itertools.count()
        self._jobs: dict[int, asyncio.Queue[Message | None]] = {}

    def send(self, message: Message) -> None:
        """This doesn't wait."""
        self.outbox.append(message)
        self._wake()

    async def do(self, type: str, **fields: object) -> Any:
        """The job's result, however long the caller works on it. Raises `NoResponseError`."""
        replies = self._jobs[number := next(self._numbers)] = asyncio.Queue()
        self.send({"type": type, "job": number, **fields})
        try:
            reply: Message | None = {}
            while reply is not None and "result" not in reply:
                reply = await asyncio.wait_for(replies.get(), SILENCE_TIMEOUT)
        except TimeoutError:
            raise NoResponseError from None
        finally:
            del self._jobs[number]
        if reply is None:
            raise GoneError
        return reply["result"]

    def receive(self, message: Message) -> None:
        """Take a job's result, a sign that it goes on, or a piece of a model's reply."""
        if "call" in message:
            self.model_calls.receive(message)
        elif replies := self._jobs.get(message.get("job", -1)):
            replies.put_nowait(message)

    def close(self) -> None:
        """Its stream has ended."""
        self.model_calls.fail_all("The agent's process has ended.")
        for replies in self._jobs.values():
            replies.put_nowait(None)
