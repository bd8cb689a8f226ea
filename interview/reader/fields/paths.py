"""Where a file's name or an image's `src` points."""

import os
import re
from pathlib import Path

from interview.reader.diagnostics import show
from interview.reader.objects import Fields
from interview.system.file_urls import path_of


def image_source(block: Fields, name: str, folder: Path | None) -> str | None:
    """The field as a URL, a `data:` URI or an absolute path; None if it is none of these."""
    src = (block.text(name) or "").strip()
    scheme = _scheme(src)
    if scheme in ("http:", "https:", "data:"):
        return scheme + src[len(scheme) :]
    path = local_path(src, folder)
    if path and not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        block.repair(f"found no file for the image {show(src)}, so the form shows its path.")
    return path


def local_path(name: str, folder: Path | None) -> str | None:
    """A path or a `file:` URL as an absolute path. None if it names nothing on this machine."""
    name = name.strip()
    scheme = _scheme(name)
    try:
        name = path_of(name) if scheme else name
        if scheme not in ("", "file:") or not name or "\0" in name or _is_share(name):
            return None
        path = _absolute(name, folder)
        path.encode()
    except (OSError, ValueError):
        return None
    return path


def _scheme(name: str) -> str:
    # One letter before the colon is a Windows drive.
    found = re.match(r"[A-Za-z][A-Za-z0-9+.-]++:(?=/)|(?i:data):", name)
    return found[0].lower() if found else ""


def _is_share(name: str) -> bool:
    # Merely looking at //host/share makes Windows log in to that host.
    return re.match(r"[/\\]{2}", name) is not None


def _absolute(name: str, folder: Path | None) -> str:
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path.expanduser raises on an unknown user)
    if folder is None:
        return str(path.absolute())
    beside = (folder / path).absolute()
    in_working_folder = not os.path.isfile(beside) and os.path.exists(path)  # noqa: PTH110, PTH113
    return str(path.absolute() if in_working_folder else beside)
