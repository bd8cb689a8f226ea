"""Where a media block's content comes from."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from interview import images
from interview.model.form import Form, Media

_ORIGIN = re.compile(r"https?://(?:[^/?#@]*@)?([^/?#]+)", re.IGNORECASE)


class Addresses(NamedTuple):
    """The URLs of a local image and of a frame, from a block's place such as `3-0`. None has no such URL."""

    image: Callable[[str, str], str | None]
    frame: Callable[[str], str] | None


def payload(media: Media) -> object:
    """What the block shows. None if the reader found nothing that can be shown."""
    return media.src if media.type == "image" else getattr(media, media.type)


def image_address(src: str, place: str, addresses: Addresses) -> str | None:
    """The URL for an image's `src`, or None if it names no image."""
    if _ORIGIN.match(src) or src[:11].lower() == "data:image/":
        return src
    return addresses.image(place, src)


def served_image(place: str, src: str) -> str | None:
    """A local image's URL on the form's server."""
    return f"media/{place}" if images.sniff(Path(src)) else None


def image_origins(form: Form) -> list[str]:
    """The hosts of the author's remote images: the only ones that the page may fetch from."""
    origins = set()
    for question in form.questions:
        for media in question.media:
            if found := _ORIGIN.match(media.src or ""):
                try:
                    host = found[1].encode("idna").decode()
                except UnicodeError:
                    continue
                if re.fullmatch(r"[A-Za-z0-9.-]+(:[0-9]+)?", host):
                    origins.add(f"{found[0].partition(':')[0].lower()}://{host}")
    return sorted(origins)
