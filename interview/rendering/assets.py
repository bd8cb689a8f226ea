"""Our own scripts, styles and pictures."""

import os
import re
import zlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

STATIC = Path(__file__).parent.parent / "static"
# Ours, since Windows' registry may call a script plain text.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}


class File(NamedTuple):
    """As it is served."""

    content: bytes
    media_type: str


def file(name: str) -> File | None:
    """The file at this path under `static/`, if there is one."""
    return File(_read(name), _TYPES[Path(name).suffix]) if name in _files() else None


def source(name: str) -> str:
    """The text of one."""
    return _read(name).decode()


def load() -> None:
    """Read them all now, but for the large libraries."""
    for name in _files():
        if not name.startswith("vendor/"):
            _read(name)


@cache
def stamp() -> str:
    """Changes with the files, so that a browser can keep them for good."""
    return f"{zlib.crc32(repr(sorted(_files().items())).encode()):08x}"


def root() -> str:
    """Their address, from a page's. Every form and the inbox share it, and so the browser's cache."""
    return f"../static/{stamp()}/"


def styles(*names: str) -> Markup:
    """Stylesheets to put into a page, which spares the first paint a round trip."""
    return Markup("".join(source(f"css/{name}.css") for name in names))


@cache
def modules(name: str) -> list[str]:
    """The module of that name under `js/`, and all that it imports, for a browser to fetch side by side."""
    found = [name]
    for module in found:
        imported = re.findall(r'(?m)^(?:(?:import|export) .*|\}) from "#js/(.+)";$', source(f"js/{module}"))
        found += [each for each in dict.fromkeys(imported) if each not in found]
    return found


def type_styles(name: str) -> list[str]:
    """The stylesheet of that name under `questions/`, if there is one, as `styles` takes it."""
    return [f"questions/{name}"] if f"css/questions/{name}.css" in _files() else []


@cache
def _files() -> dict[str, tuple[int, int]]:
    """The time and size of each."""
    paths = (Path(folder, name) for folder, _, names in os.walk(STATIC) for name in names)
    found = {path: path.stat() for path in paths if path.suffix in _TYPES}
    return {
        path.relative_to(STATIC).as_posix(): (each.st_mtime_ns, each.st_size) for path, each in found.items()
    }


@cache
def _read(name: str) -> bytes:
    return (STATIC / name).read_bytes()
