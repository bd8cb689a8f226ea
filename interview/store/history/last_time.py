"""Finding what a form's questions were last answered, through the indexes alone."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from interview.model.form import Form
from interview.model.last_time import LastTime
from interview.store.history import months
from interview.store.history.given import Given, given_in, key_of
from interview.store.history.index import indexes, unindexed
from interview.store.history.records import abouts
from interview.store.record import Preferences, Record
from interview.store.state_folder import StateFolder

MAX_TO_INDEX = 500_000
"""Bytes. Nothing waits for more, as after an upgrade: the server's clean-up indexes those."""


def last_times(home: StateFolder, record: Record, form: Form) -> dict[str, LastTime]:
    """By question id. A history that can't be read has none, and never holds a form or its result up."""
    with suppress(OSError, ValueError):
        return _last_times(home, record, form)
    return {}


def _last_times(home: StateFolder, record: Record, form: Form) -> dict[str, LastTime]:
    cutoff = months.cutoff_for((record.attempt.preferences if record.attempt else Preferences()).history_days)
    kept = [month for month in months.listed(home) if month.name >= months.name_for(cutoff)]
    if sum(map(unindexed, kept)) > MAX_TO_INDEX:
        return {}
    parts = [(month, index) for month in kept for index in indexes(month)]
    about, found = abouts(form) if parts else {}, {}

    @cache
    def read(month: Path, offset: int) -> tuple[str, dict[int, Given]]:
        past = months.read_at(month, offset)
        return (past.title, given_in(past, record.scope)) if past else ("", {})

    for question in form.questions if parts else ():
        if not question.takes_answer or question.type in ("secret", "image"):
            continue
        key = key_of(record.scope, question.question, about[question.id])
        latest = (
            (place, month)
            for month, index in parts
            if (place := index.last_answer(key, since=cutoff, other_than=record.id))
        )
        if newest := max(latest, default=None):
            (answered, _, offset), month = newest
            title, answers = read(month, offset)
            if given := answers.get(key):
                says_more = title != record.title and not question.question.startswith(title.rstrip("…"))
                found[question.id] = LastTime(
                    given.lines, given.value, answered, title if says_more else None
                )
    return found
