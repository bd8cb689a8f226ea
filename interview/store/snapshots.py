"""Writing a snapshot: a folder that is whole wherever it is moved."""

import re
import shutil
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from interview.model.draft import Draft, Item
from interview.model.evaluation import evaluate
from interview.model.form import Form, Media
from interview.store import files, saved
from interview.system import images

_OUR_FILE = re.compile(r"(media-\d+|[0-9a-f]{32})(\.\w+)*")


def write(path: Path, id: str, form: Form, draft: Draft, render: Callable[[Form, Draft, str], str]) -> Path:
    """Fill the folder `path`, and return its `index.html`. `render` is given paths relative to that.

    It holds what the result would: no file that was removed, and nothing of a hidden question's draft.
    """
    files.make_folder(path)
    copies: dict[str, str] = {}

    def copy(source: str, name: str) -> str:
        if source not in copies:
            with (
                Path(source).open("rb") as original,
                files.create(files.make_folder(path / "files") / name) as file,
            ):
                shutil.copyfileobj(original, file)
            copies[source] = f"files/{name}"
        return copies[source]

    def move_media(media: Media) -> Media:
        if media.src and media.is_local and (kind := images.sniff(Path(media.src))):
            return replace(media, src=copy(media.src, f"media-{len(copies)}{images.suffix(kind)}"))
        return media

    def move_files(item: Item) -> Item:
        present = (upload for upload in item.files if Path(upload.path).is_file())
        moved = tuple(replace(upload, path=copy(upload.path, Path(upload.path).name)) for upload in present)
        return replace(item.redacted(), files=moved)

    hidden = {answer.original.id for answer in evaluate(form, draft) if not answer.visible}
    draft = {key: move_files(item) for key, item in draft.items() if key not in hidden}
    # Asked again, it is no round of the conversation that it came from.
    form = replace(
        form, questions=tuple(q.map_media(move_media) for q in form.questions), thread=None, last=False
    )
    data = saved.encode(id, form, {key: replace(item, outputs={}) for key, item in draft.items()})
    files.write(path / "index.html", render(form, draft, data.decode()).encode())
    for name in files.names(path / "files"):
        if _OUR_FILE.fullmatch(name) and f"files/{name}" not in copies.values():
            files.remove(path / "files" / name)
    return path / "index.html"
