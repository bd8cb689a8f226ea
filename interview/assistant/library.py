"""The models that the settings name, reached through any-llm in a child process.

Importing that library takes two seconds of the interpreter and tens of megabytes, and it logs to stdout.
None of that may happen in the caller's process.
"""

import json
import queue
import threading
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing, suppress

from interview.assistant.calls import Calls, Message
from interview.assistant.model import Depth, ModelError
from interview.model.draft import Turn
from interview.system.processes import PIPE, StartError, start_module


class LibraryModel:
    """A `Model` for a comma-separated list of `provider/model`. The child starts with the first call."""

    def __init__(self, setting: str, base_url: str | None) -> None:
        self.names = tuple(dict.fromkeys(filter(None, map(str.strip, setting.split(","))))) or (setting,)
        self._base_url = base_url
        self._lock = threading.Lock()
        self._worker: _Worker | None = None
        self._closed = False

    async def stream(
        self, system: str, messages: Sequence[Turn], name: str, depth: Depth
    ) -> AsyncGenerator[str, None]:
        """The depth is in the prompt alone: many models refuse a request that sets a reasoning effort."""
        provider, model = _split(name)
        if not (provider and model):
            raise ModelError("other", f'The model must be named as "provider/model", not "{name}".')
        pieces = self._running_worker().calls.stream(
            provider=provider,
            model=model,
            # Another provider's key must not be sent to this one's address.
            base_url=self._base_url if provider == _split(self.names[0])[0] else None,
            messages=[
                {"role": "system", "content": system},
                *({"role": turn.role, "content": turn.text} for turn in messages),
            ],
        )
        async with aclosing(pieces):
            async for piece in pieces:
                yield piece

    def close(self) -> None:
        """End the child for good. It also ends by itself if this process is killed."""
        with self._lock:
            self._closed = True
            if self._worker:
                self._worker.child.stop()

    def _running_worker(self) -> "_Worker":
        with self._lock:
            if self._closed:
                raise ModelError("cut")
            if self._worker is None or self._worker.child.ended:
                try:
                    self._worker = _Worker()
                except StartError as error:
                    raise ModelError("other", f"{error}.") from None
            return self._worker


def _split(name: str) -> tuple[str, str]:
    """Also any-llm's own `provider:model`. What follows the first mark may hold either."""
    provider = name.replace(":", "/").partition("/")[0]
    return provider.lower(), name[len(provider) + 1 :]


class _Worker:
    """The process of `worker.py`. A thread writes to it, since a full pipe must not block the event loop."""

    def __init__(self) -> None:
        self._outbox = queue.SimpleQueue[Message | None]()
        self.calls = Calls(self._outbox.put)
        self.child = start_module(
            "interview.assistant.worker", stdin=PIPE, on_line=self._on_line, on_exit=self._on_exit
        )
        threading.Thread(target=self._write, name="interview-assistant", daemon=True).start()

    def _write(self) -> None:
        while message := self._outbox.get():
            self.child.send(json.dumps(message).encode() + b"\n")

    def _on_line(self, line: bytes) -> None:
        with suppress(ValueError, TypeError, KeyError):  # A start-up script of the environment may print.
            self.calls.receive(json.loads(line))

    def _on_exit(self) -> None:
        self._outbox.put(None)
        self.calls.fail_all("The assistant's process ended unexpectedly.")
