"""File locks, which the system releases when their holder dies."""

import os
import sys
import time
from pathlib import Path

if sys.platform == "win32":
    import ctypes
    import msvcrt

    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _FAIL_IMMEDIATELY, _EXCLUSIVE, _ERROR_LOCK_VIOLATION = 1, 2, 33

    def _try(descriptor: int, *, shared: bool) -> bool:
        # `msvcrt.locking` has no shared lock.
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
        flags = _FAIL_IMMEDIATELY | (0 if shared else _EXCLUSIVE)
        overlapped = ctypes.create_string_buffer(32)  # All zero: from the file's first byte.
        if _kernel.LockFileEx(handle, flags, 0, 1, 0, overlapped):
            return True
        if (error := ctypes.get_last_error()) == _ERROR_LOCK_VIOLATION:
            return False
        raise ctypes.WinError(error)

else:
    import fcntl

    def _try(descriptor: int, *, shared: bool) -> bool:
        try:
            fcntl.flock(descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True


class Lock:
    """An exclusive lock on a file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._descriptor: int | None = None

    def acquire(self, timeout: float = 0) -> bool:
        """Take it, trying for `timeout` seconds: whoever looks at a lock holds it for an instant."""
        descriptor = os.open(self.path, os.O_RDWR | os.O_CREAT, 0o600)
        deadline = time.monotonic() + timeout
        try:
            while not _try(descriptor, shared=False):
                if time.monotonic() >= deadline:
                    return False
                time.sleep(0.005)
            self._descriptor = descriptor
            _held.add(self)
            return True
        finally:
            if self._descriptor != descriptor:
                os.close(descriptor)

    def release(self) -> None:
        """Let go, if it is held."""
        descriptor, self._descriptor = self._descriptor, None
        _held.discard(self)
        if descriptor is not None:
            os.close(descriptor)

    def is_held(self) -> bool:
        """Whether any living process holds it, this one included."""
        try:
            descriptor = os.open(self.path, os.O_RDONLY)
        except OSError:
            return False
        try:
            # Shared, so that two who look at once don't take each other for the holder.
            return not _try(descriptor, shared=True)
        except OSError:
            return False
        finally:
            os.close(descriptor)


_held: set[Lock] = set()


def _release_in_child() -> None:
    """A forked child shares each lock's open file, and would keep it locked after its parent let go."""
    for lock in list(_held):
        lock.release()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_release_in_child)
