"""Writing a snapshot: a folder that is whole wherever it is moved."""

import shutil
from collections.abc import Callable
from pathlib import Path

import msgspec
from msgspec.structs import replace

from interview import images
from interview.model.draft import Draft, Upload
from interview.model.form import Form, Media
from interview.store import files
from interview.store.recovery import Saved


def write(path: Path, id: str, form: Form, draft: Draft, render: Callable[[Form, Draft, str], str]) -> Path:
    """Fill the folder `path`, and return its `index.html`. `render` is given paths relative to that."""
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
        if media.src and (kind := images.sniff(Path(media.src))):
            return replace(media, src=copy(media.src, f"media-{len(copies)}{images.suffix(kind)}"))
        return media

    def move_files(uploads: tuple[Upload, ...]) -> tuple[Upload, ...]:
        present = (upload for upload in uploads if Path(upload.path).is_file())
        return tuple(replace(upload, path=copy(upload.path, Path(upload.path).name)) for upload in present)

    form = replace(form, questions=tuple(q.map_media(move_media) for q in form.questions))
    draft = {key: replace(item, files=move_files(item.files)) for key, item in draft.items()}
    data = msgspec.json.encode(Saved.of(id, form, draft)).decode()
    files.write(path / "index.html", render(form, draft, data).encode())
    return path / "index.html"
