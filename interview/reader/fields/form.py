"""A form, from its outline."""

from typing import Any

from msgspec.structs import replace

from interview.model.form import Form, Question
from interview.reader.diagnostics import show
from interview.reader.fields.conditions import Earlier, written_conditions
from interview.reader.fields.context import Context
from interview.reader.fields.field_reader import QuestionFields
from interview.reader.fields.labels import loosen
from interview.reader.fields.question import question_fields, read_question
from interview.reader.fields.unique import Unique
from interview.reader.objects import Fields


def read_form(root: Fields, items: list[tuple[str, dict[str, Any] | None]], context: Context) -> Form:
    """The form with the root's fields, and a question for each item, which comes with its place."""
    thread = root.text("thread")
    return Form(
        title=root.text("title"),
        description=root.text("description"),
        thread=thread and thread.strip(),
        last=bool(root.flag("last")),
        asker=root.text("from"),
        questions=_questions(items, context),
    )


def _questions(items: list[tuple[str, dict[str, Any] | None]], context: Context) -> tuple[Question, ...]:
    all_fields = [None if raw is None else question_fields(raw, place, context) for place, raw in items]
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
        found = read_question(fields, id_, named.get(loosen(id_), ()) if named else ())
        resolved = earlier.resolve(when, fields.at("when"), context.diagnostics) if when else None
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
