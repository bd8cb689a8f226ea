"""The inbox's files: its secret, its address, and who has it open."""

import os
import re
from contextlib import suppress
from typing import Annotated

from msgspec import Meta

from interview.store import files
from interview.store.files import Stored, UnreadableError
from interview.system.locks import Lock
from interview.system.settings import state_folder


class InboxAddress(Stored, frozen=True):
    """Where the inbox is served. It holds no secret, since every process that asks reads it."""

    port: Annotated[int, Meta(gt=0, le=65535)]
    public_url: str | None

    def url(self, secret: str) -> str:
        """What the person is told for the inbox's own secret, or for an interview's token."""
        return f"{self.public_url}/{secret}/" if self.public_url else self.local_url(secret)

    def local_url(self, secret: str) -> str:
        """The same on this machine."""
        return f"http://127.0.0.1:{self.port}/{secret}/"


class InboxStore:
    """One inbox for each state folder. A held lock is its sign of life."""

    def __init__(self) -> None:
        self.path = state_folder() / "inbox"
        self.lock = Lock(self.path / "lock")
        self._address = self.path / "address.json"
        self._secret = self.path / "secret"
        self._viewers = self.path / "viewers"

    def claim(self) -> bool:
        """Become the inbox. False if one is running."""
        files.make_folder(self._viewers)
        if not self.lock.acquire(timeout=0.1):
            return False
        files.remove(self._address)
        for name in files.names(self._viewers):
            if not Lock(self._viewers / name).is_held():
                files.remove(self._viewers / name)
        return True

    def address(self) -> InboxAddress | None:
        """The running inbox's address. One that a later release wrote counts as none."""
        with suppress(UnreadableError):
            return files.read(self._address, InboxAddress) if self.lock.is_held() else None
        return None

    def write_address(self, address: InboxAddress) -> None:
        """Tell the processes that ask where the inbox is."""
        files.write(self._address, address, durable=False)

    def secret(self) -> str | None:
        """None if there is none, or the file holds something else."""
        with suppress(OSError):
            if found := re.fullmatch(rb"\s*([0-9a-f]{32})\s*", self._secret.read_bytes()):
                return found[1].decode()
        return None

    def write_secret(self, secret: str) -> None:
        """Replace the file with one that only this user can read."""
        files.write(self._secret, f"{secret}\n".encode())

    def viewer_lock(self, kind: str) -> Lock:
        """The lock that this process holds while somebody is looking at its list of this kind."""
        return Lock(self._viewers / f"{kind}-{os.getpid()}")

    def is_watched(self) -> bool:
        """Whether somebody has the inbox open, in a tab or in a terminal."""
        return any(Lock(self._viewers / name).is_held() for name in files.names(self._viewers))
