"""Deleting what has outlived `keep_days`: only files that we wrote, and can still read."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from interview.store import files, history, threads
from interview.store.files import Stored, UnreadableError
from interview.store.interviews import ID, InterviewStore
from interview.store.recovery import POINTER_NAME
from interview.store.saved import FORMAT, Saved
from interview.store.state_folder import StateFolder

_RECOVERY_NAME = re.compile(r"\d{4}-\d\d-\d\d_\d{6}_.*_[0-9a-f]{8}\.json")
_PARTIAL = rf"\.[0-9a-f]{{12}}{re.escape(files.PARTIAL)}"
_OURS = {
    "draft": rf"(\d+|comment)_*\.json|{_PARTIAL}",
    "uploads": rf"[0-9a-f]{{32}}(\.\w+)*|{_PARTIAL}",
    "secrets": rf"[0-9a-f]{{32}}(\.\w+)*|{_PARTIAL}",
    ".": rf"{history.RECORDED}|successor\.json|form\.json|result\.json|lock|waiter|{_PARTIAL}",
}


def clean(home: StateFolder, recovery_dir: str | None, keep_days: float, history_days: float) -> None:
    """Delete day-old secrets, old recovery files, and the folders of interviews that ended long ago."""
    history.catch_up(home, history_days)
    history.expire(home, history_days)
    # A minute at least, so that a result isn't deleted from under the caller who is reading it.
    cutoff = time.time() - max(keep_days * 86400, 60)

    def sweep(
        parent: Path, pattern: re.Pattern[str], delete: Callable[[Path], None], cutoff: float = cutoff
    ) -> None:
        for name in files.names(parent):
            with suppress(OSError, UnreadableError):
                if pattern.fullmatch(name) and (parent / name).lstat().st_mtime < cutoff:
                    delete(parent / name)

    for parent in {home.recovery, Path(recovery_dir or home.recovery)}:
        sweep(parent, _RECOVERY_NAME, _delete_recovery_file)
    sweep(home.unfinished, POINTER_NAME, _delete_pointer)
    sweep(home.threads, threads.FILE_NAME, _delete_pointer)
    secret, yesterday = re.compile(_OURS["secrets"]), time.time() - 86400
    for id in filter(ID.fullmatch, files.names(home.interviews)):
        sweep(InterviewStore(home, id).secrets, secret, Path.unlink, yesterday)
    sweep(home.interviews, ID, lambda path: _delete_ended(InterviewStore(home, path.name)))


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


def _delete_recovery_file(path: Path) -> None:
    saved = files.read(path, Saved)
    if saved and saved.format == FORMAT:
        path.unlink()


def _delete_pointer(path: Path) -> None:
    if files.read(path, Stored):
        path.unlink()


def _delete_ended(store: InterviewStore) -> None:
    if store.path.is_symlink() or store.lock.is_held():
        return
    if (store.path / "record.json").exists():
        store.record()
        # With a form and no result it was killed, and its draft isn't in a recovery file yet.
        if store.result() is None and (store.path / "form.json").exists():
            return
    erase(store)
