"""Uploaded images, made small enough to go into a model's context."""

import base64
import io
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps

from interview.model.outcome import Outcome
from interview.system import images
from interview.system.errors import Refusal

LONGEST_SIDE = 2000
MAX_PICTURES = 20
MAX_BYTES = 675_000
"""For all of them together. Base64 makes that 900 kB, which leaves room for the text within 1 MB."""


class Picture(NamedTuple):
    """One image. `data` is base64."""

    data: str
    media_type: str


def for_model(outcome: Outcome) -> tuple[list[Picture], str]:
    """The submitted images in the order of the text, and a sentence on any that had to be left out."""
    paths = _uploaded_images(outcome)
    chosen = list(paths)[:MAX_PICTURES]
    made: dict[Path, Picture] = {}
    room = MAX_BYTES
    # Smallest first, so that what they don't use of their share goes to the larger ones.
    for done, path in enumerate(sorted(chosen, key=paths.__getitem__)):
        try:
            data, media_type = _fit(path, room // (len(chosen) - done))
        except Exception:  # Pillow raises many kinds on a damaged file, and the answers must still arrive.
            continue
        room -= len(data)
        made[path] = Picture(base64.b64encode(data).decode(), media_type)
    missing = ", ".join(str(path) for path in paths if path not in made)
    remark = f"These images aren't shown here, so read them from their files: {missing}" if missing else ""
    return [made[path] for path in chosen if path in made], remark


def _uploaded_images(outcome: Outcome) -> dict[Path, int]:
    """The size of each, by its path."""
    found = {}
    for response in outcome.responses:
        values = response["value"] if isinstance(response["value"], list) else []
        for path in (Path(item) for item in (*values, *response["attachments"]) if isinstance(item, str)):
            # A label or a write-in may look like a path too, and must not get a file sent.
            if path.parent.parts[-2:] == (outcome.id, "uploads"):
                try:
                    if images.verify(path, path.name):
                        found[path] = path.stat().st_size
                except (Refusal, OSError):
                    continue
    return found


def _fit(path: Path, room: int) -> tuple[bytes, str]:
    """The image in at most `room` bytes, and its media type."""
    with Image.open(path) as opened:
        is_plain = opened.format == "PNG" and not getattr(opened, "is_animated", False)
        if is_plain and max(opened.size) <= LONGEST_SIDE and path.stat().st_size <= room:
            return path.read_bytes(), "image/png"
        is_photo = opened.format in ("JPEG", "MPO")
        opened.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
        image = _eight_bits(ImageOps.exif_transpose(opened)).convert("RGBA")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    # PNG keeps a screenshot's text sharp.
    if not is_photo and len(data := _encode(image, "PNG")) <= room:
        return data, "image/png"
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image)
    while len(data := _encode(flat, "JPEG")) > room:
        side = max(flat.size) * min(0.9, (room / len(data)) ** 0.5)
        flat.thumbnail((side, side))
    return data, "image/jpeg"


def _eight_bits(image: Image.Image) -> Image.Image:
    """Pillow reads 16-bit grey as it is, and converting would clip all above 255 to white."""
    if not image.mode.startswith("I"):
        return image
    grey = image.convert("I").point(lambda level: level / 257).convert("L")
    if isinstance(transparent := grey.info.get("transparency"), int):
        grey.info["transparency"] = transparent // 257
    return grey


def _encode(image: Image.Image, format: str) -> bytes:
    data = io.BytesIO()
    image.save(data, format, quality=80)
    return data.getvalue()
