"""JSON lines between the extension and us. `pi/wire.js` describes the same messages from the other side."""

import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal

import msgspec

from interview.system.console import write
from interview.system.errors import UsageError


class Request(msgspec.Struct):
    """The extension's first line, which says what this process is for."""

    do: Literal["ask", "resume", "show", "list", "history", "tell"]
    id: str = ""
    questions: str = ""
    query: Any = None
    text: Any = None
    title: Any = None
    thread: Any = None
    last: Any = None
    key: Any = None
    asker: Any = msgspec.field(default=None, name="from")
    timeout: Any = None
    theme: dict[str, Any] = {}
    verbose: bool = False
    settings: dict[str, Any] = {}
    """The `interview` block of pi's settings."""
    models: list[str] = []
    """Those that pi can call, as `provider/id`, with the one in use first."""


class Wire:
    """Our end of the pipes."""

    def __init__(self) -> None:
        self.closed = threading.Event()
        """Set when the extension closes our stdin, or pi dies. Either way the answers aren't wanted."""
        self._sending = threading.Lock()
        # Not sys.stdin itself: Python can't exit while a daemon thread is reading that.
        self._lines = os.fdopen(os.dup(sys.stdin.fileno()), "rb")

    def request(self) -> Request:
        """Read the first line."""
        try:
            return msgspec.json.decode(self._lines.readline(), type=Request)
        except ValueError as error:
            raise UsageError(
                f"This command is for the pi extension, whose request is wrong: {error}"
            ) from None

    def listen(self, receive: Callable[[dict[str, Any]], None]) -> None:
        """Pass each later line to `receive`, in a thread of its own."""

        def read() -> None:
            try:
                with suppress(OSError), self._lines:
                    for line in self._lines:
                        receive(msgspec.json.decode(line))
            finally:
                self.closed.set()

        threading.Thread(target=read, name="interview-pi", daemon=True).start()

    def send(self, type: str, **fields: object) -> None:
        """Write one message, from any thread."""
        line = msgspec.json.encode({"type": type, **fields}).decode()
        with self._sending:
            write(sys.stdout, line)
