"""Finding and sending the file that a person means by a path which they typed, pasted or dragged in."""

import os
import re
import shlex
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from interview.system import loopback
from interview.system.errors import Refusal
from interview.system.file_urls import path_of
from interview.system.text import well_formed


def locate(typed: str) -> Path:
    """The readable file that `typed` names, trying the text as it is before any other reading."""
    for text in _readings(typed):
        try:
            path = Path(text).expanduser()
            if not path.exists():
                # macOS puts a narrow no-break space before AM and PM, which nobody types.
                alike = (
                    name
                    for name in (each.name for each in path.parent.iterdir())
                    if _loose(name) == _loose(path.name)
                )
                path = path.with_name(next(alike, path.name))
            if path.is_file() and os.access(path, os.R_OK):
                return path
        except (OSError, ValueError, RuntimeError):
            continue
    raise Refusal("refusal.no_such_file", name=typed.strip()[:300])


def upload(url: str, question: str, path: Path, name: str, *, limit: int, headers: Mapping[str, str]) -> Any:
    """Add a copy of a file to a question of the form at `url`, and return the reply."""
    query = urlencode({"question": question, "name": well_formed(name), "full": 1})
    try:
        return loopback.upload(
            f"{url}files/{os.urandom(16).hex()}?{query}", path, limit=limit, headers=headers
        )
    except OSError as error:
        raise Refusal("refusal.not_stored", name=well_formed(name), reason=error.strerror) from None


def _readings(typed: str) -> Iterator[str]:
    yield typed
    # Without a shell's rules first, since a Windows path's backslashes escape nothing.
    yield (text := typed.strip().strip("\"'“”‘’"))
    with suppress(ValueError):
        # A terminal names this machine in the URL of a dropped file. A drive is no machine.
        yield path_of(re.sub(r"(?i)^file://(?![a-z]:)[^/]*", "file://", text))
    with suppress(ValueError):
        yield " ".join(shlex.split(typed))


def _loose(name: str) -> str:
    return re.sub(r"\s", " ", unicodedata.normalize("NFC", name))
