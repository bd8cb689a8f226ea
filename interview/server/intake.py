"""Checking what a caller sends, so that the server lends it none of its own rights."""

import re
from pathlib import Path

from msgspec.structs import replace

from interview.model.draft import Draft
from interview.model.form import Form, Media
from interview.question_types import answerable, decode_form, decode_item
from interview.server.protocol import Asking, proof_name
from interview.store import files
from interview.store.interviews import InterviewStore
from interview.store.record import Attempt
from interview.store.uploads import Uploads
from interview.system.logs import log

STAGED_NAME = re.compile(r"[0-9a-f]{32}(\.\w{1,12})?")


def staged(store: InterviewStore, name: str) -> Path:
    """Where a file that was staged under this name is. Any other name gives a path where none is."""
    return store.uploads / (name if STAGED_NAME.fullmatch(name) else "missing")


def form_of(asking: Asking, store: InterviewStore) -> Form:
    """The form, with its local images among the interview's own files. Raises `msgspec.ValidationError`."""

    def keep(media: Media) -> Media:
        return replace(media, src=str(staged(store, media.src))) if media.src and media.is_local else media

    form = decode_form(asking.form)
    return replace(form, questions=tuple(question.map_media(keep) for question in form.questions))


def draft_of(asking: Asking, form: Form, store: InterviewStore) -> Draft:
    """The draft that it starts with, whose files are checked as any upload is."""
    questions, draft = answerable(form), {}
    for id, data in asking.draft.items():
        item = decode_item(questions[id], {**data, "outputs": {}})
        draft[id] = replace(
            item, files=tuple(replace(x, path=str(staged(store, x.path))) for x in item.files)
        )
    copied = Uploads(store.uploads).copy_all(draft)
    for file in (file for item in draft.values() for file in item.files):
        files.remove(Path(file.path))
    return copied


def checked(attempt: Attempt, id: str) -> Attempt:
    """Without a folder for recovery files or snapshots to which the caller hasn't itself written."""
    preferences = attempt.preferences
    for name in ("recovery_dir", "snapshot_dir"):
        if (folder := getattr(preferences, name)) and proof_name(id) not in files.names(Path(folder)):
            log.warning(f"{folder} can't be written, so the state folder stands in for {name}.")
            preferences = replace(preferences, **{name: None})
    return replace(attempt, preferences=preferences)
