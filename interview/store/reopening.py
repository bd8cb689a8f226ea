"""Opening recovery files and snapshots, pi-interview's snapshots among them."""

import html
import re
from pathlib import Path

import msgspec
from msgspec.structs import replace

from interview import reader
from interview.errors import QuestionsError, Refusal
from interview.model.draft import Draft
from interview.model.form import Form
from interview.question_types import answerable, decode_item
from interview.store import files
from interview.store.migrations import upgrade_item
from interview.store.opening import Opening
from interview.store.recovery import Saved


def from_recovery_file(text: str, path: Path | None) -> Opening:
    """The form with its draft, as the person left it."""
    saved = _decode(text, path)
    form = _understand(saved, path).form
    return Opening(form, (), _draft(form, saved))


def from_snapshot(page: str, start: re.Match[str], path: Path | None) -> Opening:
    """The form with the saved answers filled in, as defaults until they are touched."""
    data = page[start.end() :]
    repairs: tuple[str, ...] = ()
    if start[0].startswith("<template"):
        saved = _decode(html.unescape(data.partition("</template>")[0]), path)
        form = _understand(saved, path).form
        draft = _draft(form, saved)
    else:
        form, repairs, draft = reader.read_pi_snapshot(data.partition("</script>")[0], path)

    folder = (path.parent if path else Path()).resolve()
    inherited = {}
    for id, item in draft.items():
        # A snapshot may come from anybody, so it can bring only files from its own folder.
        found = ((file, (folder / file.path.replace("\0", "")).resolve()) for file in item.files)
        inside = tuple(
            replace(file, path=str(place)) for file, place in found if place.is_relative_to(folder)
        )
        if len(inside) < len(item.files):
            repairs += (f"Left out a file of {id!r}, since it lies outside the snapshot's folder.",)
        inherited[id] = replace(item, files=inside).inherited()
    return Opening(form, repairs, inherited)


def _decode(text: str, path: Path | None) -> Saved:
    try:
        return files.decode(text, Saved, str(path or "The saved interview"))
    except files.UnreadableError as error:
        raise QuestionsError(str(error)) from None


def _understand(saved: Saved, path: Path | None) -> reader.Reading:
    # The file may have been edited, so its questions get the same checks as any others.
    root = {name: msgspec.to_builtins(getattr(saved, name)) for name in ("title", "description", "questions")}
    source = reader.load(msgspec.json.encode({name: value for name, value in root.items() if value}))
    return reader.understand(source, folder=path.parent if path else None, saved=True)


def _draft(form: Form, saved: Saved) -> Draft:
    """The draft, provided that it belongs to these questions: dropping a part would lose somebody's work."""
    questions, draft = answerable(form), {}
    for id, data in saved.draft.items():
        try:
            item = draft[id] = decode_item(questions[id], upgrade_item(data, saved.version))
            if item.entry:
                questions[id].answer(item).accept(item.entry)
        except (KeyError, Refusal, msgspec.ValidationError):
            raise QuestionsError(
                f"The saved answer for {id!r} doesn't fit any of the saved questions."
            ) from None
    return draft
