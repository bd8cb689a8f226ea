"""File locks, which the system releases when their holder dies."""

from pathlib import Path

from filelock import BaseFileLock, FileLock


def lock_on(path: Path) -> BaseFileLock:
    """A private lock that any thread may release. `acquire` raises `TimeoutError` if another has it."""
    return FileLock(path, timeout=0, mode=0o600, thread_local=False, poll_interval=0.005)
