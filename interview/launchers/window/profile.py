"""Gives each window a storage folder that no other open window is using."""

import contextlib
import itertools
import shutil
import tempfile
from pathlib import Path

from filelock import BaseFileLock, FileLock


class Profile:
    """A folder for localStorage, held for as long as this object lives.

    Two processes can't share one of Qt's: the second would save nothing. So the folders are numbered,
    and a window takes the first that is free, which is nearly always the one that it had last time.
    """

    def __init__(self, storage: str | None) -> None:
        self._lock = None
        if storage:
            with contextlib.suppress(OSError):
                self._lock = _lock_first_free(Path(storage))
        self.path = str(
            Path(self._lock.lock_file).parent if self._lock else tempfile.mkdtemp(prefix="interview-window-")
        )

    def release(self) -> None:
        """Delete the folder if it was only a temporary one."""
        if not self._lock:
            shutil.rmtree(self.path, ignore_errors=True)


def _lock_first_free(storage: Path) -> BaseFileLock:
    storage.mkdir(mode=0o700, parents=True, exist_ok=True)
    for number in itertools.count():
        folder = storage / str(number)
        folder.mkdir(mode=0o700, exist_ok=True)
        with contextlib.suppress(TimeoutError):
            (lock := FileLock(folder / "in-use", mode=0o600)).acquire(blocking=False)
            break
    return lock
