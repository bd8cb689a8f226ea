"""Storing an interview's snapshot and its end, as far as the disk allows. All of this blocks."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from interview.model.draft import Draft
from interview.model.form import Form
from interview.model.outcome import Outcome
from interview.model.report import Ending, report
from interview.store import files, recovery
from interview.store.interviews import InterviewStore, Record
from interview.system.errors import Refusal
from interview.system.logs import log
from interview.system.settings import Settings


def snapshot_folder(store: InterviewStore, record: Record, settings: Settings) -> Path:
    """Where the interview's one snapshot is, or would go."""
    return Path(record.snapshot or Path(settings.snapshot_dir or store.home.snapshots, record.file_name))


def write_snapshot(
    store: InterviewStore, record: Record, form: Form, draft: Draft, folder: Path, language: str
) -> Record:
    """Write the snapshot, and return the record that names it. Raises `Refusal`."""
    from interview.rendering.snapshot import render_snapshot
    from interview.store import snapshots

    try:
        snapshots.write(folder, record.id, form, draft, partial(render_snapshot, language=language))
    except OSError as error:
        raise Refusal("refusal.no_snapshot", reason=error.strerror) from None
    return update_record(store, replace(record, snapshot=str(files.as_others_see(folder))))


def update_record(store: InterviewStore, record: Record) -> Record:
    """Store a changed record if that can be done, and return it."""
    with suppress(OSError):
        store.write_record(record)
    return record


def conclude(
    store: InterviewStore, record: Record, form: Form, draft: Draft, ending: Ending
) -> tuple[Outcome, bool]:
    """Make the outcome and write it. Returns it, and whether it is on disk."""
    completed = ending.status == "completed"
    outcome = report(
        record.id,
        ending,
        form,
        draft,
        repairs=record.repairs,
        round=record.round,
        recovery=None if completed else recovery.mark_unfinished(store.home, record, form, draft),
        snapshot=record.snapshot and str(Path(record.snapshot, "index.html")),
    )
    try:
        store.write_result(outcome, draft)
    except OSError as error:
        log.warning(
            f"The result can't be kept on disk ({error.strerror}), so `interview wait` won't find it."
        )
        return outcome, False
    if completed:
        recovery.mark_finished(store.home, record, form)
    return outcome, True
