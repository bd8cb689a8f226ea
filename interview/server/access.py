"""The secrets that let a request in, beside a form's token."""

import time
from contextlib import suppress
from hmac import compare_digest

from interview.store import addresses
from interview.store.addresses import new_secret
from interview.store.state_folder import StateFolder
from interview.system.loopback import alias, derive, proof

LINK_TIMEOUT = 30.0
"""Seconds for which a one-time link works."""


def is_same(given: str, secret: str) -> bool:
    """Compares in constant time."""
    return compare_digest(given.encode(errors="replace"), secret.encode())


def challenge_for(secret: str, port: int) -> dict[str, str]:
    """What a page asks after a lost connection, and the answer which shows that the port is still ours."""
    challenge = new_secret()
    return {"path": f"../proof/{alias(secret)}/{challenge}", "answer": proof(secret, port, challenge)}


class Access:
    """The inbox's secret, and the lesser keys that come of it.

    A form gets to the list and to other forms with two keys, and never learns a secret. The list leaves one
    in the browser's storage, which servers on other ports can't read, and the other in a cookie, which
    scripts can't.
    """

    def __init__(self, home: StateFolder) -> None:
        self._home = home
        self._links: dict[str, tuple[str, float]] = {}
        self._unwritten = new_secret()

    @property
    def inbox_secret(self) -> str:
        """Read at each use, since another machine's `--new-link` may replace it."""
        return addresses.read_inbox_secret(self._home) or self._unwritten

    def store_inbox_secret(self, *, renew: bool) -> None:
        """Also when it stays, so that the file is private whatever was done to it. Raises `OSError`."""
        addresses.write_inbox_secret(self._home, new_secret() if renew else self.inbox_secret)

    @property
    def return_key(self) -> str:
        """Shows that a browser has been to the list, and ends the path that leads back there."""
        return derive(self.inbox_secret, "return key")

    @property
    def return_cookie(self) -> str:
        """What the browser has to send to that path."""
        return derive(self.inbox_secret, "return cookie")

    @property
    def viewer_key(self) -> str:
        """Shows that we opened a window or a tab ourselves, which after a submit is led to the next form."""
        if addresses.read_inbox_secret(self._home) is None:
            with suppress(OSError):  # So that it outlasts this server.
                self.store_inbox_secret(renew=False)
        return derive(self.inbox_secret, "viewer key")

    def new_link(self, target: str) -> str:
        """The key of a link that leads to this path once and soon, and so is harmless as an argument."""
        now = time.monotonic()
        self._links = {key: link for key, link in self._links.items() if link[1] > now}
        self._links[key := new_secret()] = (target, now + LINK_TIMEOUT)
        return key

    def use_link(self, given: str) -> str | None:
        """Where such a key leads. It then is one no longer."""
        key = next((key for key in self._links if is_same(given, key)), None)
        target, until = self._links.pop(key) if key else (None, 0)
        return target if time.monotonic() < until else None
