"""Listening on loopback, and who has connected there."""

import os
import socket
import sys
from contextlib import suppress
from pathlib import Path


def listen(port: int) -> socket.socket:
    """A socket on this port, or with 0 on a free one. Connections wait in its backlog for the server."""
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if sys.platform == "win32":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        else:
            # A server wants the last one's port while old connections are still winding down.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(("127.0.0.1", port))
        listener.listen(128)
    except OSError:
        listener.close()
        raise
    return listener


def is_from_another_user(their_port: int, our_port: int) -> bool:
    """Whether Linux lists a connection as neither ours nor root's, who forwards ports in WSL."""
    if sys.platform == "linux":
        for table in ("tcp", "tcp6"):
            with suppress(OSError):
                for line in Path("/proc/net", table).read_text().splitlines():
                    _, local, remote, _, _, _, _, user, *_ = line.split()
                    is_it = local.endswith(f":{their_port:04X}") and remote.endswith(f":{our_port:04X}")
                    if is_it and int(user) not in (0, os.geteuid()):
                        return True
    return False
