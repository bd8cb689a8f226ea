"""The state folder and its parts."""

import os
import socket
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from interview.store import files
from interview.system.settings import state_folder


class StateFolder:
    """One state folder. Machines may share it, and each has a server of its own."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.interviews = root / "interviews"
        self.open = root / "open"
        self.threads = root / "threads"
        self.unfinished = root / "unfinished"
        self.recovery = root / "recovery"
        self.snapshots = root / "snapshots"
        self.history = root / "history"
        self.window = root / "window"
        self.inbox = root / "inbox"
        self.machine = f"{zlib.crc32(os.fsencode(machine_name())):08x}"
        self.server = root / "servers" / self.machine

    def write_failure(self) -> OSError | None:
        """Why nothing can be kept here, or None. The folder is made if need be."""
        try:
            probe = files.partial(files.make_folder(self.server) / "probe")
            try:
                probe.write_bytes(b"\n")
            finally:
                files.remove(probe)
        except OSError as error:
            return error
        return None


def machine_name() -> str:
    """Tells apart the machines that share a state folder. A Mac's host name changes with its network."""
    return "macOS" if sys.platform == "darwin" else socket.gethostname()


def state_folders(*, create: bool = False) -> Iterator[StateFolder]:
    """The state folder, then the private temporary one that stands in when it can't be written."""
    state = state_folder()
    if create and sys.platform == "win32":  # Only a folder that exists shows where it has been put.
        with suppress(OSError):
            files.make_folder(state)
    yield StateFolder(files.as_others_see(state))
    if spare := spare_for(state, create=create):
        yield spare


def spare_for(state: Path, *, create: bool) -> StateFolder | None:
    """The temporary folder that goes with this state folder, if it is there and is ours alone."""
    import tempfile

    user = 0
    if sys.platform != "win32":
        user = os.getuid()
    try:
        spare = Path(tempfile.gettempdir(), f"agent-interview-{user}-{zlib.crc32(os.fsencode(state)):08x}")
        if create:
            files.make_folder(spare)
        found = spare.lstat()
    except OSError:
        return None
    # Its name can be guessed, so another user may have made it first.
    is_ours = sys.platform == "win32" or (found.st_uid == user and not found.st_mode & 0o077)
    return StateFolder(files.as_others_see(spare)) if is_ours else None
