"""The copy of an image that has the comments' boxes drawn on it."""

import io
from collections.abc import Sequence
from pathlib import Path
from urllib.request import urlopen

from PIL import Image, ImageDraw, ImageFont, ImageOps

_COLOUR = "#e5175c"


def marked_copy(src: str, boxes: Sequence[tuple[int, tuple[int, int, int, int]]]) -> bytes | None:
    """A PNG of the same size, with each box and its number. `src` is a path or a `data:` URI.

    None for an SVG, and for an image that is damaged or gone: the comments must still be submitted.
    """
    try:
        with urlopen(src) if src.startswith("data:") else Path(src).open("rb") as file:
            # Upright, as the browser shows it. What is transparent is on white there too.
            original = ImageOps.exif_transpose(Image.open(io.BytesIO(file.read()))).convert("RGBA")
    except Exception:  # Pillow's readers raise many kinds.
        return None
    image = Image.new("RGB", original.size, "white")
    image.paste(original, mask=original)
    draw = ImageDraw.Draw(image)
    stroke = max(2, round(max(image.size) / 500))
    radius = 5 * stroke
    font = ImageFont.load_default(1.3 * radius)
    for number, (x, y, width, height) in boxes:
        # Outside the box, so as to hide nothing of what it points at. The white edge shows on any colour.
        for colour, margin, thickness in (("white", stroke + 1, stroke + 2), (_COLOUR, stroke, stroke)):
            if width or height:
                corners = (x - margin, y - margin, x + width + margin, y + height + margin)
                draw.rectangle(corners, outline=colour, width=thickness)
            else:
                draw.circle((x, y), radius + margin, outline=colour, width=thickness)
        away = radius if width or height else 1.5 * radius
        centre = (
            x - away if x - away >= radius else min(x + width + away, image.width - radius),
            max(y - away, radius),
        )
        draw.circle(centre, radius, fill=_COLOUR, outline="white")
        draw.text(centre, str(number), fill="white", font=font, anchor="mm")
    data = io.BytesIO()
    image.save(data, "PNG")
    return data.getvalue()
