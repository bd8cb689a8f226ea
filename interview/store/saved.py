"""Questions with their draft, as a recovery file holds them and a snapshot does."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from interview import reader
from interview.model.draft import Draft
from interview.model.form import Form
from interview.question_types import answerable, decode_item
from interview.store import files
from interview.store.files import Stored, UnreadableError
from interview.store.interviews import InterviewStore
from interview.store.migrations import upgrade_item
from interview.system.errors import InterviewError, QuestionsError, Refusal

FORMAT = "agent-interview/saved"


class Saved(Stored, frozen=True, kw_only=True):
    """What such a file has beside the fields of its form."""

    format: str
    id: str
    draft: dict[str, dict[str, Any]] = field(default_factory=dict)


class Reopened(Struct, frozen=True):
    """A saved interview. The uploads of its draft are wherever the file says that they are."""

    id: str
    form: Form
    draft: Draft


def encode(id: str, form: Form, draft: Draft) -> bytes:
    """An interview as it stands, as JSON."""
    items = {key: replace(item.redacted(), first_id=0) for key, item in draft.items()}
    head = {"format": FORMAT, "version": files.VERSION, "id": id}
    return msgspec.json.encode({**head, **msgspec.to_builtins(form), "draft": items})


def decode(text: str, path: Path | None) -> Reopened:
    """The interview in what `encode` made, in this release or an earlier one. Raises `QuestionsError`."""
    try:
        saved = files.decode(text, Saved, str(path or "The saved interview"))
    except UnreadableError as error:
        raise QuestionsError(str(error)) from None
    # The file may have been edited, so its questions get the same checks as any others.
    root = {
        key: value for key, value in msgspec.json.decode(text).items() if key in Form.__struct_encode_fields__
    }
    form = reader.understand(reader.load(root), folder=path.parent if path else None, saved=True).form
    questions, draft = answerable(form), {}
    for id, data in saved.draft.items():
        try:
            item = draft[id] = decode_item(questions[id], upgrade_item(data, saved.version) | {"outputs": {}})
            if item.entry:
                questions[id].answer(item).accept(item.entry)
        except (KeyError, Refusal, msgspec.ValidationError):
            # To drop that part would lose somebody's work.
            raise QuestionsError(
                f"The saved answer for {id!r} doesn't fit any of the saved questions."
            ) from None
    return Reopened(saved.id, form, draft)


def held_draft(reopened: Reopened) -> Draft | None:
    """The draft that the store holds under that id, if it is for just those questions."""
    try:
        store = InterviewStore.find(reopened.id)
        form = store.form()
        # By way of a file's text, as the other came, since reading brings old forms up to date.
        held = decode(encode(store.id, form, store.draft(form)).decode(), None)
    except InterviewError:
        return None
    return held.draft if held.form == reopened.form else None
