"""Files that the person adds, streamed to disk under opaque names and counted as they come."""

import os
import re
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from interview import images
from interview.errors import Refusal
from interview.model.draft import Upload
from interview.store import files
from interview.store.home import homes

MAX_FILE_MB = 50
MAX_TOTAL_MB = 500
MAX_FILES = 100
UPLOAD_ID = re.compile(r"[0-9a-f]{32}")

_IMAGE_NAME = re.compile(r"\.(png|jpe?g|gif|webp)$", re.IGNORECASE)


class Uploads:
    """The uploads of one interview."""

    def __init__(self, folder: Path, kept: Iterable[Upload] = ()) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._sizes = {upload.id: upload.size for upload in kept}

    @contextmanager
    def receive(self, name: str, id: str | None = None) -> Iterator["Incoming"]:
        """Take in one file. Unless `finish` is called on it, nothing of it stays."""
        id = id or os.urandom(16).hex()
        with self._lock:
            if id in self._sizes or not UPLOAD_ID.fullmatch(id):
                raise Refusal("refusal.does_not_fit")
            if len(self._sizes) >= MAX_FILES:
                raise Refusal("refusal.too_many_files", limit=MAX_FILES)
            self._sizes[id] = 0
        incoming = None
        try:
            incoming = Incoming(self._place(), id, name, lambda size: self._count(id, name, size))
            yield incoming
        except OSError as error:
            raise Refusal("refusal.not_stored", name=name, reason=error.strerror) from None
        finally:
            if incoming is None or not incoming.close():
                with self._lock:
                    del self._sizes[id]

    def copy(self, source: Path, name: str, *, as_image: bool = False) -> Upload:
        """Take in a file that is on this machine."""
        with self.receive(name) as incoming, source.open("rb") as file:
            while chunk := file.read(2**18):
                incoming.write(chunk)
            return incoming.finish(as_image=as_image)

    def discard(self, upload: Upload) -> None:
        """Delete an upload, and give its room back."""
        with self._lock:
            self._sizes.pop(upload.id, None)
        files.remove(Path(upload.path))

    def _count(self, id: str, name: str, size: int) -> None:
        with self._lock:
            self._sizes[id] = size
            if size > MAX_FILE_MB * 2**20:
                raise Refusal("refusal.file_too_big", name=name, limit=MAX_FILE_MB)
            if sum(self._sizes.values()) > MAX_TOTAL_MB * 2**20:
                raise Refusal("refusal.total_too_big", name=name, limit=MAX_TOTAL_MB)

    def _place(self) -> Path:
        """The interview's own folder, or its twin in the temporary home once that one is out of room."""
        import shutil

        try:
            if shutil.disk_usage(files.make_folder(self._folder)).free > MAX_FILE_MB * 2**20:
                return self._folder
        except OSError:
            pass
        *_, last = homes(create=True)
        return files.make_folder(last.interviews / self._folder.parent.name / self._folder.name)


class Incoming:
    """A file on its way in."""

    def __init__(self, folder: Path, id: str, name: str, count: Callable[[int], None]) -> None:
        self._id, self._name, self._count = id, name, count
        self._partial = files.partial(folder / id)
        self._file = files.create(self._partial)
        self._size = 0
        self._finished = False

    def write(self, chunk: bytes) -> None:
        """Add to the file, or refuse it as soon as it is past a limit."""
        self._size += len(chunk)
        self._count(self._size)
        self._file.write(chunk)

    def finish(self, *, as_image: bool) -> Upload:
        """Keep the file. With `as_image`, one that only claims to be an image is refused."""
        self._file.flush()
        os.fsync(self._file.fileno())
        self._file.close()
        try:
            image = images.verify(self._partial, self._name)
        except Refusal:
            if as_image:
                raise
            image = None
        if as_image and not image and _IMAGE_NAME.search(self._name):
            raise Refusal("refusal.not_an_image", name=self._name)
        ending = re.search(r"(\.tar)?\.[A-Za-z0-9]{1,12}$|$", self._name)
        path = self._partial.with_name(
            self._id + (images.suffix(image) if image else ending[0] if ending else "")
        )
        files.commit(self._partial, path)
        self._finished = True
        return Upload(self._id, self._name, str(path), self._size, image)

    def close(self) -> bool:
        """Tidy up, and say whether the file was kept."""
        with suppress(OSError):  # A full disk, which `write` or `finish` has reported already.
            self._file.close()
        files.remove(self._partial)
        return self._finished
