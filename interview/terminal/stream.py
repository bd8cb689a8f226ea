"""An event stream, read in a thread and reopened whenever it drops."""

import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from interview.system import loopback
from interview.system.loopback import RejectedError, UnreachableError

RETRY_INTERVAL = 0.5


class EventStream:
    """`on_event` gets each event and whether it is its stream's first, which has the whole draft."""

    def __init__(
        self,
        url: Callable[[], str],
        headers: dict[str, str],
        *,
        on_event: Callable[[Any, bool], None],
        on_drop: Callable[[], None],
    ) -> None:
        self._url, self._headers = url, headers
        self._on_event, self._on_drop = on_event, on_drop
        self._closed = threading.Event()
        self._socket: socket.socket | None = None

    def open(self) -> None:
        """Read the first event here, so that a failure is the caller's, and the rest in a thread."""
        events = self._connect()
        threading.Thread(target=self._read, args=(events,), name="interview-events", daemon=True).start()

    def close(self) -> None:
        """Hang up, by which the server knows that nobody is looking."""
        self._closed.set()
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

    def _connect(self) -> Iterator[Any]:
        events = loopback.events(self._url(), headers=self._headers, on_connect=self._keep)
        if (first := next(events, None)) is None:
            raise UnreachableError("The server closed the connection.")
        self._on_event(first, True)
        return events

    def _keep(self, connection: socket.socket) -> None:
        self._socket = connection
        if self._closed.is_set():
            self.close()

    def _read(self, events: Iterator[Any]) -> None:
        while True:
            with suppress(UnreachableError):
                for event in events:
                    self._on_event(event, False)
            if not self._closed.is_set():
                self._on_drop()
            if self._closed.wait(RETRY_INTERVAL):
                return
            with suppress(UnreachableError, RejectedError):
                events = self._connect()
