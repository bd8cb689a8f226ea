"""The models that the settings name, reached through any-llm in a child process.

Importing that library takes two seconds of the interpreter and tens of megabytes, and it logs to stdout.
None of that may happen in the caller's process.
"""

import asyncio
import itertools
import json
import queue
import subprocess
import sys
import threading
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from interview.assistant.model import Depth, ModelError
from interview.model.draft import Turn

Message = dict[str, Any]

_GONE: Message = {"error": "other", "detail": "The assistant's process ended unexpectedly."}


class LibraryModel:
    """A `Model` for a comma-separated list of `provider/model`. The child starts with the first call."""

    def __init__(self, setting: str, base_url: str | None) -> None:
        self.names = tuple(dict.fromkeys(filter(None, map(str.strip, setting.split(","))))) or (setting,)
        self._base_url = base_url
        self._ids = itertools.count()
        self._lock = threading.Lock()
        self._child: _Child | None = None
        self._closed = False

    async def stream(
        self, system: str, messages: Sequence[Turn], name: str, depth: Depth
    ) -> AsyncGenerator[str, None]:
        """The depth is in the prompt alone: many models refuse a request that sets a reasoning effort."""
        provider, model = _split(name)
        if not (provider and model):
            raise ModelError("other", f'The model must be named as "provider/model", not "{name}".')
        loop, inbox = asyncio.get_running_loop(), asyncio.Queue[Message]()
        child, id = self._running_child(), next(self._ids)
        request = {
            "provider": provider,
            "model": model,
            # Another provider's key must not be sent to this one's address.
            "base_url": self._base_url if provider == _split(self.names[0])[0] else None,
            "messages": [
                {"role": "system", "content": system},
                *({"role": turn.role, "content": turn.text} for turn in messages),
            ],
        }
        child.call(id, request, lambda message: loop.call_soon_threadsafe(inbox.put_nowait, message))
        try:
            while "text" in (message := await inbox.get()):
                yield message["text"]
        finally:
            child.forget(id)
        if "error" in message:
            raise ModelError(message["error"], message["detail"])

    def close(self) -> None:
        """End the child for good. It also ends by itself if this process is killed."""
        with self._lock:
            self._closed = True
            if self._child:
                self._child.end()

    def _running_child(self) -> "_Child":
        with self._lock:
            if self._closed:
                raise ModelError("cut")
            if self._child is None or self._child.ended.is_set():
                try:
                    self._child = _Child()
                except OSError as error:
                    raise ModelError("other", f"Python could not be started ({error.strerror}).") from None
            return self._child


def _split(name: str) -> tuple[str, str]:
    """Also any-llm's own `provider:model`. What follows the first mark may hold either."""
    provider = name.replace(":", "/").partition("/")[0]
    return provider.lower(), name[len(provider) + 1 :]


class _Child:
    """`worker.py`, with a thread for each pipe: not every event loop can wait on one."""

    def __init__(self) -> None:
        self.ended = threading.Event()
        self._listeners: dict[int, Callable[[Message], object]] = {}
        self._outbox = queue.SimpleQueue[Message | None]()
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NO_WINDOW
        self._process = subprocess.Popen(
            # With -P, no file beside the script can stand in for a library.
            [sys.executable, "-P", str(Path(__file__).with_name("worker.py"))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=flags,
        )
        for work, pipe in ((self._write, self._process.stdin), (self._read, self._process.stdout)):
            threading.Thread(target=work, args=[pipe], name="interview-assistant", daemon=True).start()

    def call(self, id: int, request: Message, listener: Callable[[Message], object]) -> None:
        self._listeners[id] = listener
        self._outbox.put({"id": id, "request": request})
        if self.ended.is_set():
            listener(_GONE)

    def forget(self, id: int) -> None:
        del self._listeners[id]
        self._outbox.put({"id": id})

    def end(self) -> None:
        self._process.kill()
        self.ended.wait(2)

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while message := self._outbox.get():
                pipe.write(json.dumps(message).encode() + b"\n")
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            for line in pipe:
                with suppress(ValueError):  # A start-up script of the environment may print.
                    message = json.loads(line)
                    self._tell(message["id"], message)
        self._outbox.put(None)
        self._process.wait()
        self.ended.set()
        for id in list(self._listeners):
            self._tell(id, _GONE)

    def _tell(self, id: int, message: Message) -> None:
        if listener := self._listeners.get(id):
            with suppress(RuntimeError):  # Its event loop has closed.
                listener(message)
