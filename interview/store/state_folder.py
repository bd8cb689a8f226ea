"""The state folder and its parts."""

import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from interview.store import files
from interview.system.settings import state_folder


class StateFolder:
    """One state folder."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.interviews = root / "interviews"
        self.queue = root / "queue"
        self.threads = root / "threads"
        self.unfinished = root / "unfinished"
        self.recovery = root / "recovery"
        self.snapshots = root / "snapshots"
        self.history = root / "history"
        self.window = root / "window"


def state_folders(*, create: bool = False) -> Iterator[StateFolder]:
    """The state folder, then the private temporary one that stands in when it can't be written."""
    state = state_folder()
    if create and sys.platform == "win32":  # Only a folder that exists shows where it has been put.
        with suppress(OSError):
            files.make_folder(state)
    yield StateFolder(files.as_others_see(state))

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
        return
    # Its name can be guessed, so another user may have made it first.
    if sys.platform == "win32" or (found.st_uid == user and not found.st_mode & 0o077):
        yield StateFolder(files.as_others_see(spare))
