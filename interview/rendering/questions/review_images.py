"""The size of an image under review. An SVG may state none, and a browser then makes one up."""

import re
from pathlib import Path
from urllib.request import urlopen

_VECTOR = re.compile(
    r"data:image/svg|(?!data:).*\.svg$|https?:(?!.*\.(?:png|jpe?g|gif|webp)\b)", re.IGNORECASE
)
_VIEW_BOX = re.compile(
    r"""\sviewBox\s*=\s*["']\s*(?:[^\s,]+[\s,]+){2}(\d{2,6})[.\d]*[\s,]+(\d{2,6})[.\d]*\s*["']"""
)
_WIDTH = re.compile(r"""\swidth\s*=\s*["'][^"'%]+["']""")


def may_be_vector(src: str) -> bool:
    """Whether it may have no width of its own."""
    return bool(_VECTOR.match(src))


def view_box(src: str) -> tuple[int, int] | None:
    """The width and height of an SVG's `viewBox`, where that is its only size."""
    if not may_be_vector(src) or src.startswith(("http:", "https:")):
        return None
    try:
        with urlopen(src) if src.startswith("data:") else Path(src).open("rb") as file:
            root = re.search(r"<svg\s[^>]*", file.read(16_384).decode(errors="replace"))
    except (OSError, ValueError):
        return None
    found = _VIEW_BOX.search(root[0]) if root and not _WIDTH.search(root[0]) else None
    return (int(found[1]), int(found[2])) if found else None
