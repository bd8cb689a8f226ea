"""Whether what a review showed is still so on disk."""

import hashlib
from contextlib import suppress
from pathlib import Path

from interview.model.form import Watch
from interview.reader.fields.files import read_content_file
from interview.reader.fields.paths import local_path
from interview.system.errors import QuestionsError
from interview.system.text import digest


def watch_of(path: Path) -> Watch | None:
    """A watch on a file's bytes as they are now. None if it can't be read."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return Watch("bytes", str(path), hashlib.file_digest(file, "sha256").hexdigest()[:32])
    return None


def has_changed(watch: Watch) -> bool:
    """What can no longer be read has changed too."""
    try:
        return local_path(watch.path, None) is None or _digest(watch) != watch.digest
    except (QuestionsError, OSError):
        return True


def _digest(watch: Watch) -> str | None:
    path = Path(watch.path)
    match watch.kind:
        case "git":
            from interview.reader.disk import git

            return git.fingerprint(watch)
        case "files":
            from interview.reader.disk.listing import listing

            return listing(path, watch.arguments).watch.digest
        case "text":
            lines = next(iter(watch.arguments), None)
            return digest(read_content_file(watch.path, lines=lines, anywhere=True).source.encode())
    now = watch_of(path)
    return now.digest if now else None
