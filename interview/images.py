"""Telling images by their content, never by their name."""

import re
from importlib import import_module
from pathlib import Path

from interview.errors import Refusal

MAX_MEGAPIXELS = 100
SVG = "image/svg+xml"

# For each type: how its files start, and Pillow's reader for it.
_RASTER = {
    "image/png": (rb"\x89PNG\r\n\x1a\n", "Png"),
    "image/jpeg": (rb"\xff\xd8\xff", "Jpeg"),
    "image/gif": (rb"GIF8[79]a", "Gif"),
    "image/webp": (rb"(?s)RIFF.{4}WEBP", "WebP"),
}
# A browser shows these too, so an author may use them. As uploads they are plain attachments.
_SHOWABLE = {
    SVG: rb"(?is)(?:\xef\xbb\xbf)?\s*+"
    rb"(?><\?.*?\?>\s*|<!--.*?-->\s*|<!doctype svg[^>\[]*(?:\[.*?\])?\s*>\s*)*<svg[\s>]",
    "image/avif": rb"(?s).{4}ftypavi[fs]",
    "image/bmp": rb"(?s)BM.{4}\0\0\0\0",
}


def suffix(media_type: str) -> str:
    """The usual ending of such a file's name."""
    return {"image/jpeg": ".jpg", SVG: ".svg"}.get(media_type, f".{media_type.removeprefix('image/')}")


def sniff(path: Path) -> str | None:
    """The media type of an image file, or None if it is anything else or can't be read."""
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            head = file.read(8192)
    except (OSError, ValueError):
        return None
    starts = {kind: start for kind, (start, _) in _RASTER.items()} | _SHOWABLE
    return next((kind for kind, start in starts.items() if re.match(start, head)), None)


def verify(path: Path, name: str) -> str | None:
    """The media type of a PNG, JPEG, GIF or WebP file, else None. Refuses a damaged or huge one."""
    kind = sniff(path)
    if kind not in _RASTER:
        return None
    # The reader itself, since `Image.open` applies and warns of the host program's own pixel limit.
    format_name = _RASTER[kind][1]
    reader = getattr(import_module(f"PIL.{format_name}ImagePlugin"), f"{format_name}ImageFile")
    try:
        with path.open("rb") as file:
            image = reader(file)
            pixels = image.width * image.height
            if pixels <= MAX_MEGAPIXELS * 10**6:
                image.verify()
    except Exception:  # Pillow's readers raise many kinds on damaged files.
        raise Refusal("refusal.not_an_image", name=name) from None
    if pixels > MAX_MEGAPIXELS * 10**6:
        raise Refusal("refusal.too_many_pixels", name=name, limit=MAX_MEGAPIXELS)
    return kind
