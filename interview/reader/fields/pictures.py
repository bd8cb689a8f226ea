"""The images that a markdown document names beside it."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

from msgspec.structs import replace

from interview.markup.markdown import is_document, pictures_in
from interview.model.form import Content, Media
from interview.question_types.review.subject import with_language
from interview.reader.fields.paths import local_path
from interview.system import images

MAX_PICTURES = 200
"""Of one document. Further ones are shown as their paths."""


def with_pictures(content: Content, folder: Path | None, allowed: Sequence[str]) -> Content:
    """With those that lie in the allowed folders, once links are followed. `folder` is the document's."""
    if not is_document(with_language(content)):
        return content
    found = []
    for written in pictures_in(content.source)[:MAX_PICTURES]:
        name = re.sub(r"[?#].*", "", written)
        # As on GitHub, a leading slash may stand for the project's folder.
        for path in filter(
            None, (local_path(each, folder) for each in (name, unquote(name), name.lstrip("/")))
        ):
            real = Path(os.path.realpath(path))
            if any(map(real.is_relative_to, allowed)) and images.sniff(real):
                found.append(Media("image", str(real), origin=written))
                break
    return replace(content, pictures=tuple(found))
