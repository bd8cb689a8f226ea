"""Past answers, as data and in words."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any

from interview.model.text import format_field, format_line
from interview.store import history
from interview.store.history import PastInterview
from interview.store.project import project_of
from interview.store.state_folder import state_folders
from interview.system import settings
from interview.system.errors import UsageError
from interview.system.text import printable

MAX_FOR_MODEL = 12_000
"""Characters."""


def search(words: Iterable[str], *, all_projects: bool = False) -> list[PastInterview]:
    """This project's submitted interviews that hold every word, newest first."""
    project = None if all_projects else project_of()
    return history.search(words, state_folders(), days=settings.load().history_days, project=project)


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
        "created": _local(past).isoformat(timespec="seconds"),
        "project": past.project,
        "branch": past.branch,
        "title": past.title,
        "thread": past.thread,
        "responses": past.responses(),
        "comment": past.comment,
    }


def as_text(past: PastInterview) -> str:
    """One interview with its date, and each answer with how it came about."""
    where = f"{past.project} ({past.branch})" if past.branch else past.project
    thread = f", thread {past.thread}" if past.thread else ""
    head = format_field(
        f"{_local(past):%Y-%m-%d %H:%M}  {past.id}", f"{past.title}  in {where}{thread}", "  "
    )
    return printable("\n".join([head, *_answers(past)]))


def describe(found: Sequence[PastInterview]) -> str:
    """For a model: the newest that fit."""
    if not found:
        return "This project's history has no submitted answers that hold all of those words."
    parts = [
        "Past answers in this project, newest first. Each held on its date: an old answer is no approval now."
    ]
    room = MAX_FOR_MODEL
    for shown, past in enumerate(found):
        text = as_text(past)
        if shown and len(text) > room:
            parts.append(f"{len(found) - shown} older ones match too. Add words to narrow the search.")
            break
        parts.append(
            text if len(text) <= room else f"{text[:room]} … (cut short: `interview history` has all)"
        )
        room -= len(text)
    return "\n\n".join(parts)


def _answers(past: PastInterview) -> Iterator[str]:
    for each in past.answers():
        yield format_field(f"  [{each.id}]", each.question.strip().partition("\n")[0], " ")
        label = {"default": "Default, left untouched", "skipped": "Skipped"}.get(each.how, "Answer")
        yield format_field(f"    {label}", ", ".join(map(format_line, each.answer)) or "no answer")
        yield from (format_field("   ", format_line(line), " ") for line in each.remarks)
    if past.comment:
        yield format_field("  Comment", past.comment)


def _local(past: PastInterview) -> datetime:
    return datetime.fromtimestamp(past.created).astimezone()
