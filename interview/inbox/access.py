"""The inbox's secret, and the lesser keys that lead to it."""

import hmac
import time

from interview.runtime.access import new_secret
from interview.store.inbox import InboxStore
from interview.web.guard import is_same

LAUNCH_TIMEOUT = 30.0


class InboxAccess:
    """The secret is read at each use, since `--new-link` replaces it from another process.

    A form gets back to the list with two keys, and never learns the secret. The list leaves one in the
    browser's storage, which servers on other ports can't read, and the other in a cookie, which scripts
    can't.
    """

    def __init__(self, store: InboxStore) -> None:
        self._store = store
        self._launch_keys: dict[str, float] = {}

    @property
    def secret(self) -> str:
        """With its file gone, nothing matches."""
        return self._store.secret() or new_secret()

    @property
    def return_key(self) -> str:
        """The last part of the path that leads back to the list."""
        return self._derive("return key")

    @property
    def return_cookie(self) -> str:
        """What the browser has to send to that path."""
        return self._derive("return cookie")

    def new_launch_key(self) -> str:
        """A key that leads to the list once and soon, and so is harmless in a process's arguments."""
        self._launch_keys[key := new_secret()] = time.monotonic() + LAUNCH_TIMEOUT
        return key

    def use_launch_key(self, given: str) -> bool:
        """Whether this is such a key. It then is one no longer."""
        key = next((key for key in self._launch_keys if is_same(given, key)), None)
        return key is not None and time.monotonic() < self._launch_keys.pop(key)

    def _derive(self, purpose: str) -> str:
        return hmac.digest(self.secret.encode(), purpose.encode(), "sha256")[:16].hex()
