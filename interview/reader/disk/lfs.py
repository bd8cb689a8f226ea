"""Git LFS without its filter, where git takes every file with a new time for a changed one."""

import hashlib
import re
from contextlib import suppress
from pathlib import Path

from interview.reader.disk.repository import Repository
from interview.reader.limits import MAX_BYTES

_SAME_MODE = re.compile(r":(100\d{3}) \1 (\w+) \w+ M")
_POINTER = re.compile(rb"version \S+\noid sha256:(\w{64})\nsize (\d{1,20})\n")


def only_touched(repository: Repository) -> list[str]:
    """The files that git suspects, though they still have the content that their pointer stands for."""
    if not repository.uses_lfs:
        return []
    listed = repository.names("diff-files", "-z", "--no-renames", "--", ":(attr:filter=lfs)")
    ids = {
        name: found[2]
        for facts, name in zip(listed[::2], listed[1::2], strict=False)
        if (found := _SAME_MODE.fullmatch(facts))
    }
    pointers = repository.blobs(ids.values(), MAX_BYTES // 2)
    return [name for name, id in ids.items() if _stands_for(pointers.get(id, b""), repository.root / name)]


def _stands_for(pointer: bytes, path: Path) -> bool:
    with suppress(OSError):
        if (found := _POINTER.fullmatch(pointer)) and path.is_file() and path.stat().st_size == int(found[2]):
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest() == found[1].decode()
    return False
