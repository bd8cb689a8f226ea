"""Gives each window a storage folder that no other open window is using."""

import contextlib
import itertools
import os
import shutil
import sys
import tempfile
from pathlib import Path


class Profile:
    """A folder for localStorage, held until the process ends.

    Two processes can't share one of Qt's: the second would save nothing. So the folders are numbered,
    and a window takes the first that is free, which is nearly always the one that it had last time.
    """

    def __init__(self, storage: str | None) -> None:
        kept = None
        if storage:
            with contextlib.suppress(OSError):
                kept = _first_free(Path(storage))
        self._temporary = kept is None
        self.path = str(kept or tempfile.mkdtemp(prefix="interview-window-"))

    def release(self) -> None:
        """Delete the folder if it was only a temporary one."""
        if self._temporary:
            shutil.rmtree(self.path, ignore_errors=True)


def _first_free(storage: Path) -> Path:
    storage.mkdir(mode=0o700, parents=True, exist_ok=True)
    folders = (storage / str(number) for number in itertools.count())
    return next(filter(_claim, folders))


def _claim(folder: Path) -> bool:
    """Lock a folder. The descriptor is left open, so that the system unlocks it however we end."""
    folder.mkdir(mode=0o700, exist_ok=True)
    descriptor = os.open(folder / "in-use", os.O_CREAT | os.O_RDWR, 0o600)
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        os.close(descriptor)
        return False
    return True
