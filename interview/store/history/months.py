"""The history's files: one of JSON lines for each month, which is added to at its end."""

import os
import re
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from pathlib import Path

import msgspec

from interview.store import files
from interview.store.history.records import PastInterview
from interview.store.state_folder import StateFolder

_NAME = re.compile(r"\d{4}-\d\d\.jsonl")
_decoder = msgspec.json.Decoder(PastInterview)


def cutoff_for(days: float) -> float:
    """What was asked before this time has outlived `history_days`."""
    return max(time.time() - days * 86400, 0)


def name_for(moment: float) -> str:
    """The file for what was asked then."""
    return time.strftime("%Y-%m.jsonl", time.gmtime(moment))


def listed(home: StateFolder) -> list[Path]:
    """Oldest first."""
    return [home.history / name for name in files.names(home.history) if _NAME.fullmatch(name)]


def index_of(month: Path) -> Path:
    """Where its index is kept."""
    return month.with_suffix(".index")


def decode(line: bytes) -> PastInterview | None:
    """None for a line that is damaged or was written by a later release."""
    try:
        past = _decoder.decode(line)
    except (ValueError, RecursionError):
        return None
    return past if past.version <= files.VERSION else None


def read_at(month: Path, offset: int) -> PastInterview | None:
    """The line that starts there, unless the file has changed meanwhile."""
    with suppress(FileNotFoundError), month.open("rb") as file:
        file.seek(offset)
        return decode(file.readline())
    return None


def append(home: StateFolder, past: PastInterview) -> Path:
    """Add a line, and return its file."""
    month, line = home.history / name_for(past.created), msgspec.json.encode(past)
    with locked(month), open(month, "a+b", opener=files.private) as file:
        # A line that a kill cut short must not take this one with it.
        is_torn = file.tell() > 0 and file.seek(-1, os.SEEK_END) >= 0 and file.read(1) != b"\n"
        file.write(b"\n" * is_torn + line + b"\n")
    return month


def delete(month: Path, which: Callable[[PastInterview], bool]) -> bool:
    """Delete some lines, and the index, which holds their words. False if there were none."""
    with locked(month), suppress(FileNotFoundError):
        lines = [line for line in month.read_bytes().split(b"\n") if line]
        kept = [line for line in lines if not ((past := decode(line)) and which(past))]
        if not kept:
            erase(month)
        elif len(kept) < len(lines):
            index_of(month).unlink(missing_ok=True)
            files.write(month, b"\n".join(kept) + b"\n")
        return len(kept) < len(lines)
    return False


def erase(month: Path) -> None:
    """Delete it whole, with its damaged lines, which hold answers too."""
    index_of(month).unlink(missing_ok=True)
    month.unlink(missing_ok=True)


def locked(month: Path) -> AbstractContextManager[object]:
    """Keeps other writers out of the history."""
    from interview.store.locks import lock_on  # A search is a caller's start, and seldom writes.

    return lock_on(files.make_folder(month.parent) / "lock").acquire(timeout=1)
