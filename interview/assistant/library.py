"""The models that the settings name, reached through any-llm in a child of the caller.

Importing that library takes two seconds of the interpreter and tens of megabytes, and it logs to stdout.
None of that may happen in the caller's process.
"""

import json
import queue
import threading
from contextlib import suppress

from interview.assistant.providers import split_name
from interview.assistant.relay import Message, Relay
from interview.system.processes import PIPE, Child, StartError, start_module


class LibraryRelay(Relay):
    """For a comma-separated list of `provider/model`. The child starts with the first call."""

    def __init__(self, setting: str, base_url: str | None) -> None:
        self.names = tuple(dict.fromkeys(filter(None, map(str.strip, setting.split(","))))) or (setting,)
        self._base_url = base_url
        self._child: Child | None = None
        self._running: set[int] = set()
        # A thread writes to the child, whose pipe may be full for as long as it imports.
        self._outbox = queue.SimpleQueue[Message | None]()

    def send(self, message: Message) -> None:
        """The depth is in the prompt alone: many models refuse a request that sets a reasoning effort."""
        call = message["call"]
        if message["type"] == "stop":
            if call in self._running:
                self._running.discard(call)
                self._outbox.put(message)
            return None
        provider, model = split_name(message["model"])
        if not (provider and model):
            return self._fail(call, f'The model must be named as "provider/model", not "{message["model"]}".')
        if self._child is None or self._child.ended:
            try:
                self._start()
            except StartError as error:
                return self._fail(call, f"{error}.")
        turns = ({"role": turn["role"], "content": turn["text"]} for turn in message["messages"])
        request = {
            "provider": provider,
            "model": model,
            # Another provider's key must not be sent to this one's address.
            "base_url": self._base_url if provider == split_name(self.names[0])[0] else None,
            "messages": [{"role": "system", "content": message["system"]}, *turns],
        }
        self._running.add(call)
        return self._outbox.put({"type": "call", "call": call, **request})

    def close(self) -> None:
        """End the child. It also ends by itself if this process is killed."""
        if self._child:
            self._child.stop()

    def _start(self) -> None:
        outbox = self._outbox = queue.SimpleQueue()

        def on_line(line: bytes) -> None:
            with suppress(ValueError):  # A start-up script of the environment may print.
                if isinstance(message := json.loads(line), dict):
                    self.deliver(message)

        def on_exit() -> None:
            outbox.put(None)
            while self._running:
                self._fail(self._running.pop(), "The assistant's process ended unexpectedly.")

        def write() -> None:
            while message := outbox.get():
                child.send(json.dumps(message).encode() + b"\n")

        child = self._child = start_module(
            "interview.assistant.worker", stdin=PIPE, on_line=on_line, on_exit=on_exit
        )
        threading.Thread(target=write, name="interview-assistant", daemon=True).start()

    def _fail(self, call: int, text: str) -> None:
        self.deliver({"type": "failed", "call": call, "kind": "other", "text": text})
