"""The pictures that a markdown file among several names. They are kept with it, as `data:` URIs."""

import base64
import io
import posixpath
import re
from urllib.parse import unquote

from interview.markup.markdown import pictures_in
from interview.reader.fields.pictures import MAX_PICTURES
from interview.system import images

MAX_PICTURE_BYTES = 8 * 2**20
"""Of all documents of one review. Further pictures are shown as their paths."""


def named_in(name: str, text: str) -> dict[str, str]:
    """Each local picture's path, by its address. As on GitHub, a leading slash stands for the root."""
    found = {}
    for written in pictures_in(text)[:MAX_PICTURES]:
        path = unquote(re.split("[?#]", written)[0])
        if path and not re.search(r"^//|[:\0-\x1f]", path):
            start = "" if path[0] == "/" else posixpath.dirname(name)
            found[written] = posixpath.normpath(posixpath.join(start, path.lstrip("/")))
    return found


def as_uri(data: bytes) -> str | None:
    """None if it is no image."""
    media_type = images.media_type_of(io.BytesIO(data))
    return media_type and f"data:{media_type};base64,{base64.b64encode(data).decode()}"
