"""Copying between a socket of the server's and a pair of pipes."""

import os
import socket
import threading
from collections.abc import Callable
from contextlib import suppress

from interview.server.protocol import Socket

CHUNK = 2**16


def connect(offered: Socket) -> socket.socket:
    """Raises `OSError`."""
    connection = socket.create_connection(("127.0.0.1", offered.port))
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    connection.sendall(offered.key.encode())
    return connection


def splice(connection: socket.socket, source: int, write: Callable[[bytes], object]) -> None:
    """Block until either side ends. `source` is a file descriptor, which is closed at its end."""

    def upward() -> None:
        with suppress(OSError):
            while data := os.read(source, CHUNK):
                connection.sendall(data)
        with suppress(OSError):
            connection.shutdown(socket.SHUT_WR)
        os.close(source)

    threading.Thread(target=upward, daemon=True).start()
    with suppress(OSError), connection:
        while data := connection.recv(CHUNK):
            write(data)
