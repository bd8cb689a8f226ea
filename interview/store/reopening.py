"""Opening recovery files and snapshots, pi-interview's snapshots among them."""

import html
import re
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from interview import reader
from interview.errors import QuestionsError, Refusal
from interview.model.draft import EMPTY, Draft, Entry, Item, TextEntry, Upload
from interview.model.form import Form, Question
from interview.question_types import answerable, decode_item
from interview.question_types.choice import Choice, ChoiceEntry
from interview.store import files
from interview.store.migrations import upgrade_item
from interview.store.opening import Opening
from interview.store.recovery import Saved


class _PiPick(msgspec.Struct):
    option: str
    note: str | None = None


class _PiAnswer(msgspec.Struct):
    id: str
    value: str | _PiPick | list[str | _PiPick] | None = None
    attachments: list[str] | None = None


class _PiSnapshot(msgspec.Struct, rename="camel"):
    questions: Any
    title: Any = None
    description: Any = None
    saved_answers: list[_PiAnswer] | None = None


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
        try:
            theirs = msgspec.json.decode(data.partition("</script>")[0], type=_PiSnapshot)
        except (ValueError, RecursionError) as error:
            raise QuestionsError(f"The data in {path or 'the snapshot'} is damaged: {error}.") from None
        form, repairs, _ = _understand(theirs, path)
        draft = _pi_draft(form, theirs.saved_answers or [])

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


def _understand(saved: Saved | _PiSnapshot, path: Path | None) -> reader.Reading:
    # The file may have been edited, so its questions get the same checks as any others.
    root = {name: msgspec.to_builtins(getattr(saved, name)) for name in ("title", "description", "questions")}
    source = reader.load(msgspec.json.encode({name: value for name, value in root.items() if value}))
    return reader.understand(source, folder=path.parent if path else None, saved=isinstance(saved, Saved))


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


def _pi_entry(question: Question, values: list[str], notes: dict[str, str]) -> Entry:
    if isinstance(question, Choice):
        known = {option.label for option in question.options}
        written = ", ".join(value for value in values if value and value not in known)
        picks = tuple(value for value in values if value in known)
        return ChoiceEntry(picks=picks, write_in=written, write_in_picked=bool(written), notes=notes)
    return TextEntry(text="\n".join(values)) if question.answer(EMPTY).entry_type is TextEntry else Entry()


def _pi_draft(form: Form, answers: list[_PiAnswer]) -> Draft:
    by_id = {question.id: question for question in form.questions}
    draft = {}
    for saved in answers:
        if question := by_id.get(saved.id):
            given = saved.value if isinstance(saved.value, list) else [saved.value]
            picks = [_PiPick(value) if isinstance(value, str) else value for value in given if value]
            # Reading may have moved a label's "(Recommended)" to a badge.
            known = {option.label for option in getattr(question, "options", ())}
            for pick in picks:
                if known and pick.option not in known:
                    cleaned = [option.label for option in reader.read_options([pick.option])]
                    pick.option = next((label for label in cleaned if label in known), pick.option)
            values = [pick.option for pick in picks]
            notes = {pick.option: pick.note for pick in picks if pick.note}
            paths = (values if question.type == "image" else []) + (saved.attachments or [])
            draft[saved.id] = Item(
                entry=_pi_entry(question, values, notes),
                files=tuple(Upload("", Path(path).name, path, 0) for path in paths),
            )
    return draft
