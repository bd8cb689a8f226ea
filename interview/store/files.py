"""Private, versioned JSON files that are either whole or absent."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

import msgspec

from interview.system.errors import UsageError

VERSION = 2
PARTIAL = ".partial"
"""The ending of a file that is still being written."""

T = TypeVar("T")


class Stored(msgspec.Struct, frozen=True, kw_only=True):
    """The base of everything that is stored."""

    version: int = VERSION


class UnreadableError(UsageError):
    """A stored file is damaged, or was written by a later release."""


def make_folder(path: Path) -> Path:
    """Make the folder and its missing parents, for this user alone."""
    if not path.is_dir():
        if path.parent != path:
            make_folder(path.parent)
        path.mkdir(mode=0o700, exist_ok=True)
    return path


def as_others_see(path: Path) -> Path:
    """The path to report of something that exists.

    The Microsoft Store's Python puts what it writes under AppData somewhere else.
    """
    if sys.platform == "win32":
        with suppress(OSError):
            return Path(os.path.realpath(path))
    return path


def create(path: Path) -> BinaryIO:
    """Open a new file that only this user can read."""
    return open(path, "wb", opener=private)


def private(name: str, flags: int) -> int:
    """An `opener` for files that only this user can read."""
    return os.open(name, flags, 0o600)


def partial(path: Path) -> Path:
    """A fresh name to write under, before `commit` moves the file to `path`."""
    return path.with_name(f".{os.urandom(6).hex()}{PARTIAL}")


def commit(written: Path, path: Path) -> None:
    """Put a file that has been flushed to disk in its place, so that it survives a power cut."""
    _retrying(lambda: written.replace(path))
    if sys.platform != "win32":
        with suppress(OSError):  # Some network drives can't sync a folder.
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                if sys.platform == "darwin":
                    import fcntl

                    # There, fsync leaves the data in the drive's own cache.
                    fcntl.fcntl(folder, fcntl.F_FULLFSYNC)
                else:
                    os.fsync(folder)
            finally:
                os.close(folder)


def write(path: Path, data: bytes | Stored, *, durable: bool = True) -> None:
    """Replace the file in one step. `durable` also waits for the disk."""
    written = partial(path)
    try:
        with create(written) as file:
            file.write(data if isinstance(data, bytes) else msgspec.json.encode(data))
            if durable:
                file.flush()
                os.fsync(file.fileno())
        commit(written, path) if durable else _retrying(lambda: written.replace(path))
    except BaseException:
        remove(written)
        raise


def read(path: Path, kind: type[T]) -> T | None:
    """The file's content, or None if there is no such file."""
    try:
        return decode(_retrying(path.read_bytes), kind, str(path))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise UnreadableError(f"{path} can't be read: {error.strerror}.") from None


def decode(data: bytes | str, kind: type[T], name: str) -> T:
    """Stored data, once its version is known to be one that we can read."""
    try:
        version = msgspec.json.decode(data, type=Stored).version
        if version <= VERSION:
            return msgspec.json.decode(data, type=kind)
    except (ValueError, RecursionError) as error:
        raise damaged(name, error) from None
    raise UnreadableError(
        f"{name} has format version {version}, newer than this release's {VERSION}, and was left alone. "
        "Upgrade agent-interview to open it."
    )


def damaged(name: object, error: Exception) -> UnreadableError:
    """The error for a file whose content isn't what it should be."""
    return UnreadableError(f"{name} is damaged ({error}), and was left alone.")


def names(folder: Path) -> list[str]:
    """What a folder holds, in order, without unfinished files. Nothing, if it can't be listed."""
    try:
        return sorted(name for name in os.listdir(folder) if not name.endswith(PARTIAL))  # noqa: PTH208
    except OSError:
        return []


def remove(path: Path) -> None:
    """Delete a file, if that can be done."""
    with suppress(OSError):
        _retrying(path.unlink)


def _retrying(operation: Callable[[], T]) -> T:
    """Windows refuses to rename, read or delete a file while a reader or a virus scanner has it open."""
    for pause in (0.005, 0.02, 0.05, 0.1, 0.3, 0.5, 1) if sys.platform == "win32" else ():
        try:
            return operation()
        except PermissionError:
            time.sleep(pause)
    return operation()
