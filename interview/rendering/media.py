"""Where a media block's content comes from."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Struct

from interview.model.form import Form, Media, Option, Question
from interview.system import images

_ORIGIN = r"(?i)https?://(?:[^/?#@]*@)?([^/?#]+)"
_PLACE = r"([0-9]{1,9})(?:-o([0-9]{1,9}))?-([0-9]{1,9})"


class Addresses(Struct, frozen=True):
    """The URLs of a local image and of a frame, from a place (see `media_at`). None has no such URL."""

    image: Callable[[str, str], str | None]
    frame: Callable[[str], str] | None


def media_at(form: Form, place: str) -> Media | None:
    """The block at `QUESTION-BLOCK` or `QUESTION-oOPTION-BLOCK`, each counted from 0."""
    found = re.fullmatch(_PLACE, place)
    if found is None:
        return None
    try:
        question = form.questions[int(found[1])]
        owner = question if found[2] is None else _options(question)[int(found[2])]
        return owner.media[int(found[3])]
    except IndexError:
        return None


def cards_across(question: Question) -> int:
    """How many of its options stand side by side in a wide window. 0 if none has a picture: they are rows."""
    options = _options(question)
    if not any(media.type != "table" for option in options for media in option.media):
        return 0
    return 2 if len(options) <= 2 else 3 if len(options) in (3, 5, 6, 9) else 4


def _options(question: Question) -> Sequence[Option]:
    return getattr(question, "options", ())


def payload(media: Media) -> object:
    """What the block shows. None if the reader found nothing that can be shown."""
    return media.src if media.type == "image" else getattr(media, media.type)


def image_address(src: str, place: str, addresses: Addresses) -> str | None:
    """The URL for an image's `src`, or None if it names no image."""
    if re.match(_ORIGIN, src) or src[:11].lower() == "data:image/":
        return src
    return addresses.image(place, src)


def served_image(place: str, src: str) -> str | None:
    """A local image's URL on the form's server."""
    return f"media/{place}" if images.sniff(Path(src)) else None


def image_origins(form: Form) -> list[str]:
    """The hosts of the author's remote images: the only ones that the page may fetch from."""
    origins = set()
    for media in form.all_media():
        if found := re.match(_ORIGIN, media.src or ""):
            try:
                host = found[1].encode("idna").decode()
            except UnicodeError:
                continue
            if re.fullmatch(r"[A-Za-z0-9.-]+(:[0-9]+)?", host):
                origins.add(f"{found[0].partition(':')[0].lower()}://{host}")
    return sorted(origins)
