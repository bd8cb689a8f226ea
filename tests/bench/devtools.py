"""A bare client for Chromium's debugging protocol.

Playwright follows every request and script, which slows a page of many modules more than a static one.
This hears nothing that it doesn't ask for, and also reaches Qt's web view.
"""

import json
import socket
import struct
from contextlib import suppress
from urllib.parse import urlsplit

from tests.support import Client, until


def free_port():
    """A port for a browser of ours to be debugged on."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def listing(port, path):
    """What the browser lists at `/json/PATH`, once it listens and has something to list."""

    def look():
        with suppress(ConnectionError):
            return Client(f"http://127.0.0.1:{port}/").request("GET", f"json/{path}").json

    return until(look)


class Session:
    """A WebSocket to a browser or to one of its tabs."""

    def __init__(self, address):
        url = urlsplit(address)
        self.events = []
        self._socket = socket.create_connection(("127.0.0.1", url.port), timeout=60)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._stream = self._socket.makefile("rb")
        self._socket.sendall(
            f"GET {url.path} HTTP/1.1\r\nHost: {url.netloc}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        while self._stream.readline().strip():
            pass

    def call(self, method, **params):
        """A command's result. Events that come meanwhile are added to `events`."""
        data = json.dumps({"id": 1, "method": method, "params": params}).encode()
        # One text frame, with a 16-bit length if it needs one. A mask of zeros leaves the data as it is.
        length = bytes([0x80 + len(data)]) if len(data) < 126 else struct.pack("!BH", 0xFE, len(data))
        self._socket.sendall(b"\x81" + length + bytes(4) + data)
        while "id" not in (message := self._receive()):
            self.events.append(message)
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def _receive(self):
        _, size = self._stream.read(2)
        if size >= 126:
            size = int.from_bytes(self._stream.read(2 if size == 126 else 8))
        return json.loads(self._stream.read(size))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stream.close()
        self._socket.close()
