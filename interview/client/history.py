"""Past answers, as data and in words."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from interview.model.text import format_field, format_line
from interview.store import history
from interview.store.history import Found
from interview.store.history.records import PastInterview, Subject
from interview.store.history.words import Query
from interview.store.project import project_of
from interview.store.state_folder import state_folders
from interview.system import settings
from interview.system.errors import UsageError
from interview.system.text import printable

MAX_FOR_MODEL = 12_000
"""Characters."""
MAX_NAMES = 12
"""Of a subject's files, beside those that match."""


def search(words: Iterable[str], *, all_projects: bool = False) -> Found:
    """This project's submitted interviews that hold every word, newest first."""
    project = None if all_projects else project_of()
    return history.search(Query(words), state_folders(), days=settings.load().history_days, project=project)


def forget(id: str) -> None:
    """Delete one interview from the history."""
    if not history.forget(id, days=settings.load().history_days):
        raise UsageError(
            f"The history has no interview with the id {id!r}. `interview history --all` shows the ids."
        )


def as_data(past: PastInterview) -> dict[str, Any]:
    """One row of `interview history --format json`."""
    return {
        "id": past.id,
        "created": datetime.fromtimestamp(past.created).astimezone().isoformat(timespec="seconds"),
        "project": past.project,
        "branch": past.branch,
        "title": past.title,
        "thread": past.thread,
        "responses": past.responses(),
        "comment": past.comment,
    }


def as_text(past: PastInterview, query: Query) -> str:
    """One interview: its date, each answer with how it came about, and a document's matching lines."""
    where = f"{past.project} ({past.branch})" if past.branch else past.project
    thread = f", thread {past.thread}" if past.thread else ""
    asker = f", asked by {past.asker}" if past.asker else ""
    when = f"{datetime.fromtimestamp(past.answered):%Y-%m-%d %H:%M}"
    head = format_field(f"{when}  {past.id}", f"{past.title}  in {where}{thread}{asker}", "  ")
    return printable("\n".join([head, *_answers(past, query)]))


def describe(found: Found) -> str:
    """For a model: the newest that fit."""
    if not found:
        return "This project's history has no submitted answers that hold all of those words."
    parts = [
        "Past answers in this project, newest first. Each held on its date: an old answer is no approval now."
    ]
    room = MAX_FOR_MODEL
    for shown, past in enumerate(found):
        text = as_text(past, found.query)
        if shown and len(text) > room:
            parts.append(f"{len(found) - shown} older ones match too. Add words to narrow the search.")
            break
        parts.append(
            text if len(text) <= room else f"{text[:room]} … (cut short: `interview history` has all)"
        )
        room -= len(text)
    return "\n\n".join(parts)


def _answers(past: PastInterview, query: Query) -> Iterator[str]:
    for each in past.answers():
        yield format_field(f"  [{each.id}]", each.question.strip().partition("\n")[0], " ")
        yield from _subject(each.subject, query) if each.subject else ()
        label = {"default": "Default, left untouched", "skipped": "Skipped"}.get(each.how, "Answer")
        yield format_field(f"    {label}", ", ".join(map(format_line, each.answer)) or "no answer")
        yield from (format_field("   ", format_line(line), " ") for line in each.remarks)
    if past.comment:
        yield format_field("  Comment", past.comment)


def _subject(subject: Subject, query: Query) -> Iterator[str]:
    names = [name for at, name in enumerate(subject.names) if at < MAX_NAMES or query.count(name)]
    more = len(subject.names) - len(names)
    yield format_field("    About", (", ".join(names) or "a document") + f" and {more} more" * bool(more))
    yield from (f"      > {query.excerpt(line, 200)}" for line in query.lines(subject.text, 3))
