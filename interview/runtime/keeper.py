"""Keeping an interview on disk as far as the disk allows. A failure is told, and stops nothing."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from interview.errors import Refusal
from interview.model.draft import COMMENT, Draft, Item
from interview.model.form import Form
from interview.model.outcome import Outcome, Status
from interview.model.report import Ending, report
from interview.settings import Settings
from interview.store import recovery
from interview.store.folder import Folder, Record


class Keeper:
    """Writes one interview's draft, result, recovery file and snapshot."""

    def __init__(
        self, folder: Folder, record: Record, form: Form, settings: Settings, warn: Callable[[str], None]
    ) -> None:
        self.folder = folder
        self.record = record
        self.form = form
        self.settings = settings
        self.warn = warn
        self.result_stored = False
        self._positions = {question.id: position for position, question in enumerate(form.questions)}
        self._positions[COMMENT] = -1
        self._unsaved: dict[str, Item] = {}
        self._snapshot: str | None = None

    @property
    def behind(self) -> bool:
        """Whether some of the draft is in memory only."""
        return bool(self._unsaved)

    def save(self, id: str, item: Item) -> None:
        """Write an item, and any that couldn't be written before."""
        was_behind = self.behind
        self._unsaved[id] = item
        try:
            for key, unsaved in list(self._unsaved.items()):
                self.folder.write_item(self._positions[key], key, unsaved)
                del self._unsaved[key]
        except OSError as error:
            if not was_behind:
                self.warn(f"The draft can't be kept on disk ({error.strerror}). The form still works.")

    def snapshot(self, draft: Draft, language: str) -> str:
        """Write the interview's snapshot, and return the path of its page."""
        from interview.rendering.snapshot import render_snapshot
        from interview.store import snapshots

        folder = Path(self.settings.snapshot_dir or self.folder.home.snapshots, self.record.file_name)
        try:
            page = snapshots.write(
                folder, self.record.id, self.form, draft, partial(render_snapshot, language=language)
            )
        except OSError as error:
            raise Refusal("refusal.no_snapshot", reason=error.strerror) from None
        self._snapshot = str(page)
        return self._snapshot

    def finish(self, status: Status, draft: Draft, reason: str, language: str) -> Outcome:
        """Make the outcome and write it."""
        home, record = self.folder.home, self.record
        completed = status == "completed"
        # A snapshot from the Save button is brought up to date, so that it agrees with the result.
        if completed and (self.settings.save_on_submit or self._snapshot):
            try:
                self.snapshot(draft, language)
            except Refusal as refusal:
                self.warn(f"The snapshot can't be written ({refusal.details['reason']}).")
        outcome = report(
            record.id,
            Ending(status, reason),
            self.form,
            draft,
            repairs=record.repairs,
            recovery=None if completed else recovery.keep(home, record, self.form, draft),
            snapshot=self._snapshot,
        )
        try:
            self.folder.write_result(outcome)
        except OSError as error:
            self.warn(
                f"The result can't be kept on disk ({error.strerror}), so `interview wait` won't find it."
            )
        else:
            self.result_stored = True
            if completed:
                recovery.drop(home, record, self.form)
        return outcome
