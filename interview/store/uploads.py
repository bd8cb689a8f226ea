"""Files that the person adds, streamed to disk under opaque names and counted as they come."""

import os
import re
import shutil
import threading
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from interview.model.draft import MAX_FILE_MB, Draft, Upload
from interview.store import files
from interview.store.state_folder import spare_for
from interview.system import images
from interview.system.errors import Refusal
from interview.system.logs import log

MAX_TOTAL_MB = 500
MAX_FILES = 100
UPLOAD_ID = re.compile(r"[0-9a-f]{32}")

_IMAGE_NAME = re.compile(r"\.(png|jpe?g|gif|webp)$", re.IGNORECASE)


class _Transfer:
    size = 0


class Uploads:
    """The uploads of one interview. Its methods block, and may run in several threads at once."""

    def __init__(self, folder: Path, kept: Iterable[Upload] = ()) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._kept = {upload.id: upload for upload in kept}
        self._under_way: dict[str, _Transfer] = {}

    def add(self, name: str, chunks: Iterable[bytes], *, id: str = "", as_image: bool = False) -> Upload:
        """Take in one file, or raise `Refusal` and keep nothing of it.

        With `as_image`, one that only claims to be an image is refused. A second transfer with one id
        takes the place of the first, which has usually stalled.
        """
        id, transfer = id or os.urandom(16).hex(), _Transfer()
        with self._lock:
            if id in self._kept:
                return self._kept[id]
            if not UPLOAD_ID.fullmatch(id):
                raise Refusal("refusal.does_not_fit")
            if len({id, *self._kept, *self._under_way}) > MAX_FILES:
                raise Refusal("refusal.too_many_files", limit=MAX_FILES)
            self._under_way[id] = transfer
        try:
            return self._receive(id, name, chunks, transfer, as_image=as_image)
        except OSError as error:
            raise Refusal("refusal.not_stored", name=name, reason=error.strerror) from None
        finally:
            with self._lock:
                if self._under_way.get(id) is transfer:
                    del self._under_way[id]

    def copy_all(self, draft: Draft) -> Draft:
        """A draft with copies of its files, which are in the state folder. One that is gone is reported."""

        def copies(uploads: Iterable[Upload]) -> Iterable[Upload]:
            for upload in uploads:
                try:
                    with Path(upload.path).open("rb") as file:
                        copy = self.add(upload.name, iter(partial(file.read, 2**18), b""), id=upload.id)
                    yield replace(copy, inherited=upload.inherited)
                except (OSError, Refusal):
                    log.warning(f"The saved upload {upload.name} can't be brought back.")

        return {id: replace(item, files=tuple(copies(item.files))) for id, item in draft.items()}

    def discard(self, id: str) -> None:
        """Delete an upload or stop its transfer, and give its room back."""
        with self._lock:
            self._under_way.pop(id, None)
            upload = self._kept.pop(id, None)
        if upload:
            files.remove(Path(upload.path))

    def _receive(
        self, id: str, name: str, chunks: Iterable[bytes], transfer: _Transfer, *, as_image: bool
    ) -> Upload:
        written = files.partial(self._folder_with_room() / id)
        count: Callable[[int], None] = partial(self._count, id, name, transfer)
        try:
            with files.create(written) as file:
                for chunk in chunks:
                    with self._lock:
                        count(len(chunk))
                    file.write(chunk)
                file.flush()
                os.fsync(file.fileno())
            image = _image_type(written, name, required=as_image)
            ending = re.search(r"(\.tar)?\.[A-Za-z0-9]{1,12}$", name)
            path = written.with_name(id + (images.suffix(image) if image else ending[0] if ending else ""))
            with self._lock:
                count(0)
                files.commit(written, path)
                del self._under_way[id]
                self._kept[id] = Upload(id, name, str(path), transfer.size, image)
                return self._kept[id]
        finally:
            files.remove(written)

    def _count(self, id: str, name: str, transfer: _Transfer, more: int) -> None:
        transfer.size += more
        if self._under_way.get(id) is not transfer:
            raise Refusal("refusal.does_not_fit")
        if transfer.size > MAX_FILE_MB * 2**20:
            raise Refusal("refusal.file_too_big", name=name, limit=MAX_FILE_MB)
        total = sum(each.size for each in self._kept.values()) + sum(x.size for x in self._under_way.values())
        if total > MAX_TOTAL_MB * 2**20:
            raise Refusal("refusal.total_too_big", name=name, limit=MAX_TOTAL_MB)

    def _folder_with_room(self) -> Path:
        """The interview's own folder, or its twin in the temporary state folder once that one is full."""
        try:
            if shutil.disk_usage(files.make_folder(self._folder)).free > MAX_FILE_MB * 2**20:
                return self._folder
        except OSError:
            pass
        root = self._folder.parents[2]
        spare = spare_for(root, create=True)
        return files.make_folder((spare.root if spare else root) / self._folder.relative_to(root))


def _image_type(path: Path, name: str, *, required: bool) -> str | None:
    try:
        image = images.verify(path, name)
    except Refusal:
        if required:
            raise
        return None
    if required and not image and _IMAGE_NAME.search(name):
        raise Refusal("refusal.not_an_image", name=name)
    return image
