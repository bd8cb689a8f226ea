"""Outcomes of questions and a draft, both written as JSON data."""

from interview.model.evaluation import evaluate, problems
from interview.model.report import Ending, report
from interview.question_types import answerable, decode_item
from interview.reader import read

LOG = {"id": "a", "name": "log.txt", "path": "/files/a.txt", "size": 1}


def form_and_draft(questions, entries=None, files=None):
    form, entries, files = read(questions).form, entries or {}, files or {}
    items = {id: {"entry": entries.get(id), "files": files.get(id, [])} for id in {**entries, **files}}
    questions = answerable(form)
    return form, {id: decode_item(questions[id], item) for id, item in items.items()}


def outcome_of(questions, entries=None, files=None, status="completed", **ending):
    return report("65bec3f4", Ending(status, **ending), *form_and_draft(questions, entries, files))


def problems_of(questions, entries=None, files=None):
    return {id: refusal.key for id, refusal in problems(*form_and_draft(questions, entries, files)).items()}


def answer_of(question, entry=None, files=()):
    return evaluate(*form_and_draft([{"id": "q", "question": "Q", **question}], {"q": entry}, {"q": files}))[
        0
    ]
