"""Where an image's `src` points."""

import os
import re
from pathlib import Path

from interview.reader.fields import Fields
from interview.reader.notes import show


def locate(block: Fields, name: str, folder: Path | None) -> str | None:
    """The field as a URL, a `data:` URI or an absolute path; None if it is none of these."""
    src = (block.text(name) or "").strip()
    # One letter before the colon is a Windows drive.
    scheme = re.match(r"([A-Za-z][A-Za-z0-9+.-]++):(?=/)|(?i:(data)):", src)
    kind = scheme[0].lower() if scheme else ""
    if kind in ("http:", "https:", "data:"):
        return kind + src[len(kind) :]
    if kind == "file:":
        src = _from_file_url(src)
    # Merely looking at //host/share makes Windows log in to that host.
    if kind not in ("", "file:") or not src or "\0" in src or re.match(r"[/\\]{2}", src):
        return None
    try:
        path = _absolute(src, folder)
        path.encode()
    except (OSError, ValueError):
        return None
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        block.repair(f"found no file for the image {show(src)}, so the form shows its path.")
    return path


def _from_file_url(url: str) -> str:
    from urllib.parse import unquote

    path = unquote(re.sub(r"(?i)^file:(?://(?:localhost)?(?=/|[a-z]:))?", "", url))
    return path[1:] if os.name == "nt" and re.match(r"/[A-Za-z]:", path) else path


def _absolute(src: str, folder: Path | None) -> str:
    path = Path(os.path.expanduser(src))  # noqa: PTH111 (Path.expanduser raises on an unknown user)
    if folder is None:
        return str(path.absolute())
    beside = (folder / path).absolute()
    in_working_folder = not os.path.isfile(beside) and os.path.isfile(path)  # noqa: PTH113
    return str(path.absolute() if in_working_folder else beside)
