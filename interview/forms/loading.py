"""Whatever a caller may pass as `questions`: questions themselves, a recovery file or a snapshot."""

import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from interview import reader
from interview.model.answer import AnyAnswer
from interview.model.draft import Draft
from interview.model.form import Audience, Form, Scalar

# Neither can stand inside a JSON string, where the quotes would be escaped.
_SAVED = re.compile(r'"format":\s*"agent-interview/saved"')
_SNAPSHOT = r'<template id="interview-data">|<script[^<>]*\sid="pi-interview-data"[^<>]*>'

Validate = Callable[[Mapping[str, AnyAnswer]], Mapping[str, str]]
"""Is given the answers at a submit, and returns a message for each id that it rejects."""


class Questionnaire(Struct, frozen=True):
    """A form that is ready to be asked. The uploads of its draft still lie where they were saved."""

    form: Form
    repairs: tuple[str, ...] = ()
    draft: Draft = {}
    continues: str | None = None
    """The id of the interview whose recovery file this is."""
    approval: Scalar = None
    """Where the form's one question asks for a verdict: the value that approves."""
    audience: Audience = "agent"
    validate: Validate | None = None
    as_values: Callable[[Mapping[str, Any]], Mapping[str, Any]] = dict
    """Turns a test's reply, which may hold a class's own kinds of value, into a result's values."""

    def with_fields(self, **given: object) -> "Questionnaire":
        """With the form's root fields replaced by those of these that are neither None, False nor blank."""
        stripped = {name: value.strip() if isinstance(value, str) else value for name, value in given.items()}
        return replace(
            self, form=replace(self.form, **{name: value for name, value in stripped.items() if value})
        )


def load(questions: object) -> Questionnaire:
    """Read and understand it. Raises `QuestionsError`."""
    source = reader.load(questions)
    text = source.text or ""
    is_page = text[:200].lstrip().lower().startswith(("<!doctype", "<html", "<script"))
    if is_page and (start := re.search(_SNAPSHOT, text)):
        return _snapshot(text[start.end() :], source.path, is_ours=start[0].startswith("<template"))
    if not is_page and _SAVED.search(text):
        return _recovery_file(text, source.path)
    form, repairs, _ = reader.understand(source)
    return Questionnaire(form, repairs)


def check(questionnaire: Questionnaire) -> dict[str, object]:
    """The form in the native format, with its `repairs`."""
    return reader.native(reader.Reading(questionnaire.form, questionnaire.repairs))


def schema() -> dict[str, object]:
    """The JSON Schema of the native format."""
    return reader.schema()


def _recovery_file(text: str, path: Path | None) -> Questionnaire:
    from interview.store import saved

    reopened = saved.decode(text, path)
    if path is None or not path.is_file():  # Nor a pipe that has a name.
        return _prefilled(Questionnaire(reopened.form, (), reopened.draft), None)
    # Anybody can write such a file, so it speaks for the person only as far as the store bears it out.
    held = saved.held_draft(reopened)
    draft = {
        id: item if held and held.get(id) == item else item.inherited() for id, item in reopened.draft.items()
    }
    upload = re.compile(rf".*/interviews/{re.escape(reopened.id)}/uploads/[0-9a-f]{{32}}(\.\w+)*", re.DOTALL)
    return _confined(
        Questionnaire(reopened.form, (), draft, None if held is None else reopened.id),
        path.parent,
        lambda file: bool(upload.fullmatch(file.as_posix())),
        "is none of that interview's uploads",
    )


def _snapshot(rest: str, path: Path | None, *, is_ours: bool) -> Questionnaire:
    if not is_ours:
        return _prefilled(Questionnaire(*reader.read_pi_snapshot(rest.partition("</script>")[0], path)), path)
    import html

    from interview.store import saved

    reopened = saved.decode(html.unescape(rest.partition("</template>")[0]), path)
    return _prefilled(Questionnaire(reopened.form, (), reopened.draft), path)


def _prefilled(loaded: Questionnaire, path: Path | None) -> Questionnaire:
    """It may come from anybody: its answers are defaults, and it brings files only from its own folder."""
    folder = path.parent.resolve() if path and path.is_file() else None
    return _confined(
        replace(loaded, draft={id: item.inherited() for id, item in loaded.draft.items()}),
        folder or Path(),
        lambda file: folder is not None and file.is_relative_to(folder),
        "lies outside the snapshot's folder",
    )


def _confined(loaded: Questionnaire, folder: Path, allows: Callable[[Path], bool], why: str) -> Questionnaire:
    """With only the files that are allowed once every link is followed. Each is then opened by that path."""
    draft, repairs = {}, loaded.repairs
    for id, item in loaded.draft.items():
        real = ((file, Path(os.path.realpath(folder / file.path.replace("\0", "")))) for file in item.files)
        kept = tuple(replace(file, path=str(path)) for file, path in real if allows(path))
        if len(kept) < len(item.files):
            repairs += (f"Left out a file of {id!r}, since it {why}.",)
        draft[id] = replace(item, files=kept)
    return replace(loaded, draft=draft, repairs=repairs)
