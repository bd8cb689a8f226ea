"""Storing an interview's end, as far as the disk allows. All of this blocks."""

from contextlib import suppress
from pathlib import Path

from interview.model.draft import Draft
from interview.model.form import Form
from interview.model.outcome import Outcome
from interview.model.report import Ending, report, with_stale
from interview.store import catalog, recovery
from interview.store.history.last_time import last_times
from interview.store.interviews import InterviewStore
from interview.store.record import Record


def update_record(store: InterviewStore, record: Record) -> Record:
    """Store a changed record if that can be done, and return it."""
    with suppress(OSError):
        store.write_record(record)
    return record


def amend(store: InterviewStore, record: Record, outcome: Outcome, draft: Draft) -> None:
    """Store a completed outcome again, and then its record, as far as that can be done."""
    with suppress(OSError):
        if record.stale:
            store.write_result(outcome, draft, "")
        store.write_record(record)


def conclude(
    store: InterviewStore, record: Record, form: Form, draft: Draft, ending: Ending
) -> tuple[Outcome, str | None]:
    """Make the outcome and write it. Returns it, and the reason if the disk refused it."""
    completed = ending.status == "completed"
    outcome = report(
        record.id,
        ending,
        form,
        draft,
        repairs=record.repairs,
        round=record.round,
        last_times=last_times(store.home, record, form) if completed else None,
        recovery=None if completed else recovery.mark_unfinished(store.home, record, form, draft),
        snapshot=record.snapshot and str(Path(record.snapshot, "index.html")),
    )
    outcome = with_stale(outcome, record.stale)
    try:
        store.write_result(outcome, draft, ending.reason)
    except OSError as error:
        return outcome, str(error.strerror)
    catalog.unlist(store.home, store.id)
    if completed:
        recovery.mark_finished(store.home, record, form)
    return outcome, None
