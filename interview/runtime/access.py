"""The secrets that let a request in."""

import os
from functools import cached_property
from urllib.parse import urlsplit

from interview.store.interviews import Record


def new_secret() -> str:
    """128 random bits, safe in a URL."""
    return os.urandom(16).hex()


def frame_key(token: str) -> str:
    """The key of a form's HTML frames. The inbox can tell it from the token, but nobody the token from it."""
    from hashlib import sha256

    return sha256(f"frame {token}".encode()).hexdigest()[:32]


class Access:
    """The token, and the lesser keys for places that must not learn it."""

    def __init__(self, record: Record) -> None:
        self.token = record.token
        self.public = urlsplit(record.url.removesuffix(f"/{record.token}/"))
        """Where a tunnel or a proxy offers the server, or else its own address."""
        self.launch_keys: list[str] = []
        self._port = record.port

    @cached_property
    def frame_key(self) -> str:
        """Made on first use, since the launcher mustn't wait for an import."""
        return frame_key(self.token)

    def one_time_link(self) -> str:
        """A link that leads to the form once, and so is harmless in a process's arguments afterwards."""
        self.launch_keys.append(key := new_secret())
        return f"http://127.0.0.1:{self._port}/launch/{key}"
