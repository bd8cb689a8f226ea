"""Where a media block's content comes from."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from markupsafe import Markup
from msgspec import Struct

from interview.markup.code import with_codes
from interview.model.form import Content, Form, Media, Option, Question
from interview.system import images

Pictures = Callable[[str], str | None]
"""The URL of a picture beside a document, from its path as written. None if it wasn't found."""

MAX_ORIGINS = 100
"""They go into a header, and proxies refuse a long one."""

_ORIGIN = r"(?i)https?://(?:[^/\\?#]*@)?([^/\\?#]+)"
_PLACE = r"([0-9]{1,9})(?:-o([0-9]{1,9}))?-([0-9]{1,9})"


class Addresses(Struct, frozen=True):
    """The URLs of a local image and of a frame, from a place (see `media_at`). None has no such URL."""

    image: Callable[[str, str], str | None]
    frame: Callable[[str], str] | None
    site: Callable[[str, str], str] | None = None
    """That of a page with files of its own, from its place and its name."""


def media_at(form: Form, place: str) -> Media | None:
    """The block at `QUESTION-BLOCK` or `QUESTION-oOPTION-BLOCK`, counted from 0, or a picture by name."""
    found = re.fullmatch(_PLACE, place)
    if found is None:
        return next(
            (x for x in form.all_media() if x.is_local and _picture_place(x.src or "") == place), None
        )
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


def pictures_of(content: Content, addresses: Addresses) -> Pictures:
    """Those that the caller found beside a document."""
    found = {picture.origin: picture.src for picture in content.pictures}
    return lambda written: addresses.image(_picture_place(src), src) if (src := found.get(written)) else None


def _picture_place(src: str) -> str:
    """A copy is named by its content."""
    return Path(src).stem


def remote_link(src: str) -> Markup | None:
    """A link that names a remote image's host. With `media/remote.js`, it loads the image after it."""
    if not (found := re.match(_ORIGIN, src)):
        return None
    try:
        host = found[1].encode("idna").decode()
    except UnicodeError:
        host = found[1]
    link = Markup(
        '<a class="remote" data-origin="{}://{}" href="{}" title="{}" target="_blank" rel="{}">{}</a>'
    )
    scheme = src.partition(":")[0].lower()
    return link.format(scheme, host, src, with_codes(src), "noopener noreferrer", with_codes(host))


def image_origins(page: bytes) -> list[str]:
    """The hosts of a page's remote images: the only ones that it may fetch from."""
    found = re.findall(
        rb'<a class="remote" data-origin="(https?://[A-Za-z0-9.-]{1,255}(?::[0-9]{1,5})?)"', page
    )
    return [origin.decode() for origin in dict.fromkeys(found)][:MAX_ORIGINS]
