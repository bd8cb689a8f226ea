"""A source, understood as a form."""

from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from interview.model.draft import Draft
from interview.model.form import Form, Question
from interview.reader.conditions import Earlier, written_conditions
from interview.reader.notes import Notes, show
from interview.reader.options import loosen
from interview.reader.plain import plain
from interview.reader.question import QuestionFields, question_fields, read_question
from interview.reader.shape import outline
from interview.reader.source import Source, load
from interview.reader.syntax import decode
from interview.reader.unique import Unique


class Reading(NamedTuple):
    """A form, and a sentence for each repair that its input needed."""

    form: Form
    repairs: tuple[str, ...] = ()
    draft: Draft = {}  # noqa: RUF012 - never changed
    """The answers that a saved interview came with. Its uploads still lie where they were saved."""


def read(questions: object) -> Reading:
    """Load and understand a path, inline text, bytes, a dict or a list. Raises `QuestionsError`."""
    return understand(load(questions))


def understand(source: Source, *, folder: Path | None = None) -> Reading:
    """Make a form of a source, or raise `QuestionsError` with every problem.

    Relative image paths start at `folder`: by default that of the source's file, else the working one.
    """
    notes = Notes()
    data = plain(source.data, notes) if source.text is None else decode(source.text, notes)
    title, description, items = outline(data, notes)
    questions = _questions(items, notes, folder or (source.path.parent if source.path else None))
    repairs = notes.conclude()
    return Reading(Form(title=title, description=description, questions=questions), source.repairs + repairs)


def native(reading: Reading) -> dict[str, Any]:
    """The form in the native format, as plain JSON data, with its `repairs`."""
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(reading.form))
    return {**data, "repairs": list(reading.repairs)}


def schema() -> dict[str, Any]:
    """The JSON Schema of the native format."""
    from interview.reader.json_schema import build

    return build()


def _questions(items: list[tuple[str, Any]], notes: Notes, folder: Path | None) -> tuple[Question, ...]:
    all_fields = [question_fields(raw, place, notes) for place, raw in items]
    conditions = [written_conditions(fields) if fields else {} for fields in all_fields]
    # An "Other" that a later question depends on has to stay an option.
    named: dict[str, set[str]] = {}
    for when in conditions:
        for key, values in when.items():
            named.setdefault(loosen(key), set()).update(map(loosen, values))
    questions, earlier = [], Earlier()
    for fields, id_, when in zip(all_fields, _ids(all_fields), conditions, strict=True):
        if fields is None:
            continue
        found = read_question(fields, id_, named.get(loosen(id_), ()) if named else (), folder)
        resolved = earlier.resolve(when, fields.at("when"), notes) if when else None
        earlier.add(id_, found)
        if found:
            questions.append(replace(found[0], when=resolved) if resolved else found[0])
    return tuple(questions)


def _ids(all_fields: list[QuestionFields | None]) -> list[str]:
    """An id for each question. One that the author gave never has to yield to one that we make."""
    given = [fields.text("id") if fields else None for fields in all_fields]
    unique = Unique(filter(None, given), "{}-{}")
    ids = []
    for number, (fields, id_) in enumerate(zip(all_fields, given, strict=True), 1):
        wanted = id_ or f"q{number}"
        ids.append(unique.claim(id_) if id_ else unique.invent(wanted))
        if fields and ids[-1] != wanted:
            fields.repair(f"used the id {show(ids[-1])}, as another question has {show(wanted)}.")
    return ids
