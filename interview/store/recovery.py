"""What an unfinished interview leaves behind: a recovery file, and an offer for the same questions."""

import re
import zlib
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from interview.model.draft import Draft, has_work
from interview.model.form import Form, Media, Question
from interview.store import files, saved
from interview.store.files import Stored, UnreadableError
from interview.store.interviews import ID, InterviewStore, Record
from interview.store.state_folder import StateFolder
from interview.system.errors import UsageError
from interview.system.logs import log

POINTER_NAME = re.compile(r"(v2-)?[0-9a-f]{8}\.json")


class Offer(Struct, frozen=True):
    """The draft of an earlier, unfinished interview that asked the same."""

    id: str
    draft: Draft
    time: float


class _Pointer(Stored, frozen=True):
    """Which interview last left these questions unfinished."""

    id: str


def mark_unfinished(home: StateFolder, record: Record, form: Form, draft: Draft) -> str | None:
    """Write the recovery file and return its path, or None if it can't be written anywhere."""
    if has_work(draft):
        with suppress(OSError):
            files.make_folder(home.unfinished)
            files.write(_pointer_path(home, record, form), _Pointer(record.id))
    data = msgspec.json.format(saved.encode(record.id, form, draft))
    wanted = _recovery_path(home, record)
    for path in dict.fromkeys((wanted, home.recovery / wanted.name)):
        with suppress(OSError):
            files.make_folder(path.parent)
            files.write(path, data)
            return str(files.as_others_see(path))
    return None


def mark_finished(home: StateFolder, record: Record, form: Form) -> None:
    """Nothing is left to recover or to offer, nor of the interviews whose draft this one took over."""
    files.remove(_recovery_path(home, record))
    files.remove(_pointer_path(home, record, form))
    id = record.continues
    with suppress(UsageError, OSError):  # They may have been cleaned up.
        while id and (earlier := InterviewStore.find(id)).successor() is None and not earlier.lock.is_held():
            earlier.write_successor(record.id)
            id = earlier.record().continues


def find_offer(home: StateFolder, record: Record, form: Form) -> Offer | None:
    """The latest unfinished draft for these questions in this project, unless its interview is open."""
    _rename_old_pointers(home)
    try:
        pointer = files.read(_pointer_path(home, record, form), _Pointer)
        if pointer is None or not ID.fullmatch(pointer.id):
            return None
        earlier = InterviewStore(home, pointer.id)
        result = earlier.result()
        if result is None or result.status == "completed" or earlier.lock.is_held() or earlier.successor():
            return None
        if _essence(earlier.form()) != _essence(form) or earlier.record().project != record.project:
            return None
        return Offer(earlier.id, earlier.draft(form), (earlier.path / "draft").stat().st_mtime)
    except (UnreadableError, OSError) as error:
        log.warning(str(error))
        return None


def _recovery_path(home: StateFolder, record: Record) -> Path:
    return Path(record.recovery_dir or home.recovery, f"{record.file_name}.json")


def _essence(form: Form) -> Form:
    """Without who asks, and without the folder of an image's copy, whose name tells its content.

    Nor with the name of a write-in's row, which format version 1 didn't keep.
    """

    def by_name(media: Media) -> Media:
        return replace(media, src=Path(media.src).name) if media.src and media.origin else media

    def bare(question: Question) -> Question:
        if isinstance(getattr(question, "write_in", None), str):
            question = replace(question, write_in=True)
        return question.map_media(by_name) if question.keeps_images else question

    return replace(form, asker=None, questions=tuple(map(bare, form.questions)))


def _pointer_path(home: StateFolder, record: Record, form: Form) -> Path:
    """Named by a checksum of these questions in this project. Rarely, two forms share one."""
    return (
        home.unfinished / f"v2-{zlib.crc32(msgspec.json.encode((record.project, _essence(form)))):08x}.json"
    )


def _rename_old_pointers(home: StateFolder) -> None:
    """Format version 1 encoded a form otherwise, and so gave it another checksum."""
    for name in files.names(home.unfinished):
        if POINTER_NAME.fullmatch(name) and not name.startswith("v2-"):
            with suppress(UsageError, OSError):
                if pointer := files.read(home.unfinished / name, _Pointer):
                    earlier = InterviewStore.find(pointer.id)
                    (home.unfinished / name).replace(_pointer_path(home, earlier.record(), earlier.form()))
