"""A source, understood as a form."""

from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from interview.model.draft import Draft
from interview.model.form import Form, Option, Question
from interview.reader.diagnostics import Diagnostics
from interview.reader.dialects.outline import outline
from interview.reader.fields.catch_all import ends_in_catch_all
from interview.reader.fields.context import Context
from interview.reader.fields.form import read_form
from interview.reader.fields.options import read_entries
from interview.reader.loading import Source, load
from interview.reader.repair import decode
from interview.reader.repair.python_data import to_json_data


class Reading(NamedTuple):
    """A form, and a sentence for each repair that its input needed."""

    form: Form
    repairs: tuple[str, ...] = ()
    draft: Draft = {}  # noqa: RUF012 - never changed
    """The answers that a saved interview came with. Its uploads still lie where they were saved."""


def read(questions: object) -> Reading:
    """Load and understand a path, inline text, bytes, a dict or a list. Raises `QuestionsError`."""
    return understand(load(questions))


def understand(source: Source, *, folder: Path | None = None, saved: bool = False) -> Reading:
    """Make a form of a source, or raise `QuestionsError` with every problem.

    Relative paths start at `folder`: by default that of the source's file, else the working one.
    `saved` is for the questions in a recovery file or a snapshot. They are checked like any others,
    but their texts and options stay exactly as they are, and no file is read.
    """
    diagnostics = Diagnostics()
    data = to_json_data(source.data, diagnostics) if source.text is None else decode(source.text, diagnostics)
    folder = folder or (source.path.parent if source.path else None)
    context = Context(diagnostics, folder, saved=saved, splits_marks=not saved)
    form = read_form(*outline(data, diagnostics, saved=saved), context)
    return Reading(form, source.repairs + diagnostics.conclude())


def read_pi_snapshot(text: str, path: Path | None) -> Reading:
    """The form and the draft in the JSON of a pi-interview snapshot, whose file is at `path`.

    The draft's files have the paths that the snapshot names, so the caller has to confine them.
    """
    from interview.reader.dialects.pi_snapshot import read_snapshot

    return Reading(*read_snapshot(text, path))


def read_options(raw: object) -> tuple[Option, ...]:
    """Options outside any question, with the usual repairs, no recommendations and no catch-all.

    No file is read for them. Raises `QuestionsError`.
    """
    diagnostics = Diagnostics()
    context = Context(diagnostics, saved=True)
    entries = read_entries(to_json_data(raw, diagnostics, "options", "options"), "options", context)
    diagnostics.conclude()
    kept = entries[:-1] if ends_in_catch_all(entries) else entries
    return tuple(replace(entry.option, conviction=None) for entry in kept)


def native(reading: Reading) -> dict[str, Any]:
    """The form in the native format, as plain JSON data, with its `repairs`."""

    def as_written(question: Question) -> Question:
        content = question.content and replace(question.content, versions=())
        return replace(question.as_asked(), content=content).map_media(lambda x: replace(x, site=None))

    form = replace(reading.form, questions=tuple(map(as_written, reading.form.questions)))
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(form))
    for question in data["questions"]:
        for owner in (question, *question.get("options", ()), *question.get("rows", ())):
            owner.get("content", {}).pop("pictures", None)  # Found again at every reading.
    return {**data, "repairs": list(reading.repairs)}


def schema() -> dict[str, Any]:
    """The JSON Schema of the native format."""
    from interview.reader.json_schema import build

    return build()
