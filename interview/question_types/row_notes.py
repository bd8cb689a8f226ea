"""What the types share whose every row can have a note."""

from typing import Generic, TypeVar

from msgspec import field
from msgspec.structs import replace

from interview.model.answer import Answer, Q
from interview.model.draft import Entry, normalize_text
from interview.model.response import Line, Response, Translate
from interview.system.errors import Refusal


class NotedEntry(Entry, frozen=True):
    """`notes` go by the rows' keys."""

    notes: dict[str, str] = field(default_factory=dict)


N = TypeVar("N", bound=NotedEntry)


class NotedAnswer(Answer[Q, N], Generic[Q, N]):
    """A note on a row leaves a default a default."""

    def row_labels(self) -> dict[str, str]:
        """Each row's label, by its key."""
        raise NotImplementedError

    def notes(self) -> dict[str, str]:
        """The notes that say something, in the rows' order."""
        notes = self.entry.notes
        return {key: notes[key] for key in self.row_labels() if notes.get(key, "").strip()} if notes else {}

    def note_lines(self, t: Translate) -> list[Line]:
        """Those notes, for a summary."""
        labels = self.row_labels()
        return [
            Line(note, t("summary.note_on", label=labels[key]), "" if key == labels[key] else f"id: {key}")
            for key, note in self.notes().items()
        ]

    def accept(self, entry: N) -> N:
        if not entry.notes.keys() <= self.row_labels().keys():
            raise Refusal("refusal.does_not_fit")
        notes = {key: normalize_text(note) for key, note in entry.notes.items() if note}
        return replace(super().accept(entry), notes=notes)

    def has_remarks(self) -> bool:
        return super().has_remarks() or bool(self.notes())

    def with_remarks(self, entry: N) -> N:
        return replace(super().with_remarks(entry), notes=entry.notes | self.entry.notes)

    def response(self) -> Response:
        return replace(super().response(), notes=self.notes())
