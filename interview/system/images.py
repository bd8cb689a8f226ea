"""Telling images by their content, never by their name."""

import re
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import IO, TYPE_CHECKING

from interview.system.errors import Refusal

if TYPE_CHECKING:
    from PIL.ImageFile import ImageFile

MAX_MEGAPIXELS = 100
SVG = "image/svg+xml"

# By the names of Pillow's plugins. A browser shows the last two as well, so an author may use them.
_UPLOADS = ("Png", "Jpeg", "Gif", "WebP")
_SHOWABLE = (*_UPLOADS, "Avif", "Bmp")
_SVG_START = (
    rb"(?is)(?:\xef\xbb\xbf)?\s*+"
    rb"(?><\?.*?\?>\s*|<!--.*?-->\s*|<!doctype svg[^>\[]*(?:\[.*?\])?\s*>\s*)*<svg[\s>]"
)


def suffix(media_type: str) -> str:
    """The usual ending of such a file's name."""
    return {"image/jpeg": ".jpg", SVG: ".svg"}.get(media_type, f".{media_type.removeprefix('image/')}")


def sniff(path: Path) -> str | None:
    """The media type of an image file, or None if it is anything else or can't be read."""
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            return media_type_of(file)
    except (OSError, ValueError):
        return None


def media_type_of(file: IO[bytes]) -> str | None:
    """The same for a file that is open."""
    try:
        if re.match(_SVG_START, file.read(8192)):
            return SVG
        opened = _open(file, _SHOWABLE)
        return opened[0] if opened else None
    except Exception:  # Pillow's readers raise many kinds on damaged files.
        return None


def verify(path: Path, name: str) -> str | None:
    """The media type of a PNG, JPEG, GIF or WebP file, else None.

    Refuses a huge one, or one with a damaged header. Only a PNG has checksums that cover the rest.
    """
    with path.open("rb") as file:
        try:
            if (opened := _open(file, _UPLOADS)) is None:
                return None
            media_type, image = opened
            if image.width * image.height <= MAX_MEGAPIXELS * 10**6:
                image.verify()
                return media_type
        except Exception:  # As above.
            raise Refusal("refusal.not_an_image", name=name) from None
    raise Refusal("refusal.too_many_pixels", name=name, limit=MAX_MEGAPIXELS)


def load_readers() -> None:
    """Import now what is otherwise imported with the first image of each kind."""
    with suppress(ImportError):
        for plugin in _SHOWABLE:
            import_module(f"PIL.{plugin}ImagePlugin")


def _open(file: IO[bytes], plugins: Sequence[str]) -> "tuple[str, ImageFile] | None":
    """Not `Image.open`, which applies and warns of the calling program's own limit on pixels."""
    from PIL import Image

    file.seek(0)
    head = file.read(16)
    file.seek(0)
    for plugin in plugins:
        import_module(f"PIL.{plugin}ImagePlugin")
        reader, accepts = Image.OPEN[plugin.upper()]
        if accepts and accepts(head) is True:
            return f"image/{plugin.lower()}", reader(file, "")
    return None
