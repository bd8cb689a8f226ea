"""Where this machine's server can be reached, and the inbox's secret."""

import os
import re
from contextlib import suppress
from typing import Annotated

from msgspec import Meta, Struct, field

from interview.store import files
from interview.store.files import Stored, UnreadableError
from interview.store.record import Port, Preferences
from interview.store.state_folder import StateFolder

MACHINE_NAME = r"^[A-Za-z0-9_][A-Za-z0-9_.@-]{0,63}\Z"
MachineName = Annotated[str, Meta(pattern=MACHINE_NAME)]


class InboxSettings(Struct, frozen=True):
    """What the latest `interview inbox` asked for."""

    port: Port
    public_url: str | None
    preferences: Preferences


class Address(Stored, frozen=True):
    """It outlasts its server, so that the next one takes the same ports, where pages are waiting."""

    port: Port
    secret: str
    """Opens the callers' routes."""
    inbox: InboxSettings | None = None
    public_urls: tuple[str, ...] = ()
    """Under which tunnels and proxies have lately offered forms."""
    machines: dict[MachineName, bool] = field(default_factory=dict)
    """The joined ones, and for each whether this server has turned Away on there."""

    @property
    def url(self) -> str:
        """The root of the callers' routes."""
        return f"http://127.0.0.1:{self.port}/{self.secret}/"


def new_secret() -> str:
    """128 random bits, safe in a URL."""
    return os.urandom(16).hex()


def read_address(home: StateFolder) -> Address | None:
    """That of the server which runs, or ran last."""
    with suppress(UnreadableError):
        return files.read(home.server / "address.json", Address)
    return None


def write_address(home: StateFolder, address: Address) -> None:
    """Only for the server that holds the lock."""
    files.write(home.server / "address.json", address, durable=False)


def read_inbox_secret(home: StateFolder) -> str | None:
    """None if there is none, or the file holds something else."""
    with suppress(OSError):
        if found := re.fullmatch(rb"\s*([0-9a-f]{32})\s*", (home.inbox / "secret").read_bytes()):
            return found[1].decode()
    return None


def write_inbox_secret(home: StateFolder, secret: str) -> None:
    """Replace the file with one that only this user can read."""
    files.write(files.make_folder(home.inbox) / "secret", f"{secret}\n".encode())


def inbox_storage_secret(home: StateFolder) -> str | None:
    """What the inbox's page encrypts unsent replies with. It outlasts a new link, if it can be kept."""
    path = home.inbox / "storage-secret"
    with suppress(OSError):
        if not path.exists():
            files.make_folder(home.inbox)
            files.write(path, os.urandom(32).hex().encode())
        if found := re.fullmatch(rb"[0-9a-f]{64}", path.read_bytes()):
            return found[0].decode()
    return None
