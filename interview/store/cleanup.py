"""Deleting what has outlived `keep_days`: only files that we wrote, and can still read."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from interview.store import catalog, files, history, rounds
from interview.store.files import Stored, UnreadableError
from interview.store.interviews import InterviewStore
from interview.store.locks import lock_on
from interview.store.record import ID, Preferences
from interview.store.recovery import POINTER_NAME
from interview.store.saved import FORMAT, Saved
from interview.store.state_folder import StateFolder

_RECOVERY_NAME = re.compile(r"\d{4}-\d\d-\d\d_\d{6}_.*_[0-9a-f]{8}\.json")
_PARTIAL = rf"\.[0-9a-f]{{12}}{re.escape(files.PARTIAL)}"
_OURS = {
    "draft": rf"(\d+|comment)_*\.json|{_PARTIAL}",
    "uploads": rf"[0-9a-f]{{32}}(\.\w+)*|{_PARTIAL}",
    "secrets": rf"[0-9a-f]{{32}}(\.\w+)*|{_PARTIAL}",
    ".": rf"{history.RECORDED}|successor\.json|form\.json|result\.json|lock|waiter|dismissed|{_PARTIAL}",
}


SECRET_LIFETIME = 23 * 3600
"""With a clean-up every hour, a secret's file goes within a day."""


def clean(home: StateFolder, preferences: Preferences | None) -> None:
    """Delete old secrets. With a caller's preferences, also all else that has outlived them."""
    secret = re.compile(_OURS["secrets"])
    for store in catalog.stores(home):
        _sweep(store.secrets, secret, Path.unlink, time.time() - SECRET_LIFETIME)
    if preferences is None:
        return
    history.catch_up(home, preferences.history_days)
    history.expire(home, preferences.history_days)
    cutoff = cutoff_for(preferences)
    for parent in {home.recovery, Path(preferences.recovery_dir or home.recovery)}:
        _sweep(parent, _RECOVERY_NAME, _delete_recovery_file, cutoff)
    _sweep(home.unfinished, POINTER_NAME, _delete_pointer, cutoff)
    _sweep(home.threads, rounds.FILE_NAME, _delete_pointer, cutoff)
    _sweep(home.interviews, ID, lambda path: _delete_ended(InterviewStore(home, path.name)), cutoff)


def cutoff_for(preferences: Preferences) -> float:
    """What ended before this time has outlived `keep_days`."""
    # A minute at least, so that a result isn't deleted from under the caller who is reading it.
    return time.time() - max(preferences.keep_days * 86400, 60)


def erase(store: InterviewStore) -> None:
    """Delete an interview's folder. Anything that somebody else put there stays."""
    for part, pattern in _OURS.items():
        with suppress(OSError):
            if not (store.path / part).is_symlink():
                for path in (store.path / part).iterdir():
                    if re.fullmatch(pattern, path.name):
                        files.remove(path)
    # Last, so that a clean-up which is cut short gets finished by a later one.
    files.remove(store.path / "record.json")
    for part in _OURS:
        with suppress(OSError):
            (store.path / part).rmdir()


def _sweep(parent: Path, pattern: re.Pattern[str], delete: Callable[[Path], None], cutoff: float) -> None:
    for name in files.names(parent):
        with suppress(OSError, UnreadableError):
            if pattern.fullmatch(name) and (parent / name).lstat().st_mtime < cutoff:
                delete(parent / name)


def _delete_recovery_file(path: Path) -> None:
    saved = files.read(path, Saved)
    if saved and saved.format == FORMAT:
        path.unlink()


def _delete_pointer(path: Path) -> None:
    if files.read(path, Stored):
        path.unlink()


def _delete_ended(store: InterviewStore) -> None:
    if store.path.is_symlink() or store.is_marked_open():
        return
    # With no result it was killed, and its draft isn't in a recovery file yet.
    if store.exists() and store.record().attempt is None and store.result() is None:
        return
    with lock_on(store.lock_file):  # Or a server has it in memory.
        store.result()  # One that can't be read is left alone.
    erase(store)
