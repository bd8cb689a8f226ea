"""What an unfinished interview leaves behind: a recovery file, and its draft for the same questions."""

import re
import zlib
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from interview.model.draft import Draft, has_work
from interview.model.form import Form, Media, Question
from interview.store import files, saved
from interview.store.files import Stored, UnreadableError
from interview.store.interviews import InterviewStore
from interview.store.record import ID, Record
from interview.store.state_folder import StateFolder
from interview.system.errors import UsageError
from interview.system.logs import log

POINTER_NAME = re.compile(r"(v2-)?[0-9a-f]{8}\.json")


class _Pointer(Stored, frozen=True):
    """Which interview last left these questions unfinished."""

    id: str


def mark_unfinished(home: StateFolder, record: Record, form: Form, draft: Draft) -> str | None:
    """Write the recovery file and return its path, or None if it can't be written anywhere."""
    if has_work(draft):
        with suppress(OSError):
            files.make_folder(home.unfinished)
            files.write(_pointer_path(home, record.scope, form), _Pointer(record.id))
    data = msgspec.json.format(saved.encode(record.id, form, draft))
    wanted = _recovery_path(home, record)
    for path in dict.fromkeys((wanted, home.recovery / wanted.name)):
        with suppress(OSError):
            files.make_folder(path.parent)
            files.write(path, data)
            return str(files.as_others_see(path))
    return None


def mark_finished(home: StateFolder, record: Record, form: Form) -> None:
    """Nothing is left to recover, nor of the interviews whose draft this one took over."""
    files.remove(_recovery_path(home, record))
    files.remove(_pointer_path(home, record.scope, form))
    id, seen = record.continues, {record.id}
    with suppress(UsageError, OSError):  # They may have been cleaned up.
        while id and id not in seen and (earlier := InterviewStore(home, id)).result():
            if earlier.successor() is None:
                earlier.write_successor(record.id)
            seen.add(id)
            id = earlier.record().continues


def last_unfinished(home: StateFolder, project: str, form: Form) -> str | None:
    """The id of the interview that last left a draft for these questions, or rarely for others."""
    _rename_old_pointers(home)
    try:
        pointer = files.read(_pointer_path(home, project, form), _Pointer)
    except UnreadableError as error:
        log.warning(str(error))
        return None
    return pointer.id if pointer and ID.fullmatch(pointer.id) else None


def _recovery_path(home: StateFolder, record: Record) -> Path:
    return Path(record.recovery_dir or home.recovery, f"{record.file_name}.json")


def asks_the_same(one: Form, other: Form) -> bool:
    """Whether an answer to one holds for the other. An image that was overwritten makes another question."""
    pairs = zip(one.all_media(), other.all_media(), strict=False)
    # A copy is named by its content. Earlier format versions kept none of most images.
    return _essence(one) == _essence(other) and all(
        Path(a.src or "").name == Path(b.src or "").name for a, b in pairs if a.origin and b.origin
    )


def _essence(form: Form) -> Form:
    """A form without who asks, nor where the copy of an image is. Stored checksums are made of this.

    Nor the name of a write-in's row, which format version 1 didn't keep.
    """

    def by_content(media: Media) -> Media:
        return replace(media, src=Path(media.src).name) if media.src and media.origin else media

    def by_origin(media: Media) -> Media:
        return replace(media, src=media.origin, origin=None) if media.origin else media

    def bare(question: Question) -> Question:
        if isinstance(getattr(question, "write_in", None), str):
            question = replace(question, write_in=True)
        return question.as_asked().map_media(by_content if question.keeps_images else by_origin)

    return replace(form, asker=None, questions=tuple(map(bare, form.questions)))


def _pointer_path(home: StateFolder, project: str, form: Form) -> Path:
    """Named by a checksum of these questions in this project. Rarely, two forms share one."""
    return home.unfinished / f"v2-{zlib.crc32(msgspec.json.encode((project, _essence(form)))):08x}.json"


def _rename_old_pointers(home: StateFolder) -> None:
    """Format version 1 encoded a form otherwise, and so gave it another checksum."""
    for name in files.names(home.unfinished):
        if POINTER_NAME.fullmatch(name) and not name.startswith("v2-"):
            with suppress(UsageError, OSError):
                if pointer := files.read(home.unfinished / name, _Pointer):
                    earlier = InterviewStore(home, pointer.id)
                    (home.unfinished / name).replace(
                        _pointer_path(home, earlier.record().project, earlier.form())
                    )
