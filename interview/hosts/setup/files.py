"""Changing a file that belongs to somebody else: whole or not at all, and with a backup."""

import itertools
import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from interview.hosts.setup import jsonc, toml
from interview.system.errors import InterviewError
from interview.system.text import decode


class LeftAlone(InterviewError):
    """A file can't be changed safely. The message says why."""


class ConfigFile:
    """A host's settings as they are now. A missing file is an empty one."""

    def __init__(self, path: Path) -> None:
        """Raises `LeftAlone` and `OSError`."""
        self._syntax = toml if ".toml" in path.suffixes else jsonc
        if path.exists() and not path.is_file():
            raise LeftAlone("it isn't a regular file")
        self._bytes = path.read_bytes() if path.exists() else b""
        try:
            text = decode(self._bytes)
            self._newline = "\r\n" if 0 < text.count("\n") == text.count("\r\n") else "\n"
            self._text = text.replace(self._newline, "\n")
            self.data: dict[str, Any] = self._syntax.loads(self._text)
        except UnicodeDecodeError as error:
            line = self._bytes.count(b"\n", 0, error.start) + 1
            raise LeftAlone(f"it isn't UTF-8 (line {line})") from None
        except (ValueError, RecursionError) as error:
            raise LeftAlone(
                f"it isn't valid {'TOML' if self._syntax is toml else 'JSON'} ({error})"
            ) from None
        if not isinstance(self.data, dict):
            raise LeftAlone("it holds no JSON object")

    @property
    def is_plain_json(self) -> bool:
        """Whether a program that reads and writes plain JSON would lose nothing of it."""
        try:
            json.loads(self._bytes.decode() or "{}")
        except ValueError:
            return False
        return True

    def updated(self, wanted: dict[str, Any]) -> bytes:
        """The file's bytes with `wanted` as its data, in its own encoding and line endings."""
        try:
            text: str = self._syntax.update(self._text, wanted)
            is_exact = self._syntax.loads(text) == wanted
        except Exception:  # tomlkit raises many kinds on layouts that it can't edit.
            is_exact = False
        if not is_exact:
            raise LeftAlone("its layout can't be edited without changing other settings")
        return text.replace("\n", self._newline).encode(json.detect_encoding(self._bytes))


def backups(path: Path) -> Iterator[Path]:
    """The names of a file's backups, oldest first and without end."""
    yield path.with_name(f"{path.name}.interview.bak")
    for number in itertools.count(2):
        yield path.with_name(f"{path.name}.interview.{number}.bak")


def back_up(path: Path) -> Path | None:
    """Copy a file, if there is one, to where it overwrites no earlier backup."""
    if not path.exists():
        return None
    content = path.read_bytes()
    backup = next(name for name in backups(path) if not name.exists() or name.read_bytes() == content)
    if not backup.exists():
        _write(backup, content, like=path)
    return backup


def check_writable(path: Path) -> None:
    """Raises `LeftAlone` for a read-only file, which a rename would replace all the same."""
    # To root, `access` calls every file writable.
    if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        raise LeftAlone("it is read-only")


def save(path: Path, content: bytes) -> None:
    """Replace a file's content at once. Its permissions stay, and so does a link to it."""
    _write(Path(os.path.realpath(path)), content, like=path)


def _write(path: Path, content: bytes, like: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # Private from the start, since these files hold other servers' keys.
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    temporary = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        if like.exists():
            shutil.copymode(like, temporary)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
