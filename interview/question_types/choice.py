"""What `single` and `multi` share: picks, a write-in, notes on options, and the assistant's revisions."""

from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from interview.model.answer import Answer
from interview.model.draft import Entry, Item, normalize_text
from interview.model.fields import FieldReader
from interview.model.form import Option, Scalar
from interview.model.response import Line, Response, Summary, Translate
from interview.question_types.options import WithOptions, find_option, option_line
from interview.system.errors import Refusal


class Choice(WithOptions, frozen=True, kw_only=True):
    """Options to pick from. A `write_in` that is a string names the write-in's row."""

    write_in: bool | str = True
    placeholder: str | None = None

    fits_card: ClassVar = True
    compared_as: ClassVar = "option"
    descriptions: ClassVar = {
        **WithOptions.descriptions,
        "write_in": "false removes the write-in. A string names its row.",
        "placeholder": "A hint in the empty write-in.",
    }

    @classmethod
    def read(cls, fields: FieldReader) -> dict[str, Any]:
        return {**fields.options(write_in=True), "placeholder": fields.text("placeholder")}

    @property
    def write_in_name(self) -> str | None:
        """The name of the write-in's row, which is also its value while it holds no text."""
        return self.write_in if isinstance(self.write_in, str) else None

    @property
    def preselected(self) -> tuple[str, ...]:
        """The labels that are picked before the person does anything."""
        return tuple(option.label for option in self.options if self.conviction_for(option) == "strong")


class ChoiceEntry(Entry, frozen=True):
    """Options go by their labels. `notes` holds those of options that aren't picked too."""

    picks: tuple[str, ...] = ()
    write_in: str = ""
    write_in_picked: bool = False
    notes: dict[str, str] = field(default_factory=dict)


class Revised(Struct, frozen=True):
    """What an accepted review did to the author's options."""

    descriptions: dict[str, str]
    removed: list[str]


class ChoiceResponse(Response, frozen=True, kw_only=True):
    """The keys that only a choice has."""

    other_notes: dict[str, str] | None = None
    generated: list[str] | None = None
    original_question: str | None = None
    revised: Revised | None = None


C = TypeVar("C", bound=Choice)


class ChoiceAnswer(Answer[C, ChoiceEntry], Generic[C]):
    """The picked options in the order shown, then the write-in."""

    entry_type = ChoiceEntry

    def __init__(self, question: C, item: Item) -> None:
        super().__init__(question, item)
        if item.revision:
            self.question = replace(question, question=item.revision.question, options=item.revision.options)
            if item.entry is None:
                self.entry = replace(self.initial_entry(), touched=False)

    def initial_entry(self) -> ChoiceEntry:
        return ChoiceEntry(picks=self.question.preselected)

    def accept(self, entry: ChoiceEntry) -> ChoiceEntry:
        known = {option.label for option in self.question.options}
        writes = entry.write_in or entry.write_in_picked
        too_many = not self.is_list and len(entry.picks) + entry.write_in_picked > 1
        if too_many or not known.issuperset(entry.picks) or (writes and not self.question.write_in):
            raise Refusal("refusal.does_not_fit")
        notes = {label: normalize_text(note) for label, note in entry.notes.items() if note}
        return replace(super().accept(entry), write_in=normalize_text(entry.write_in), notes=notes)

    def picked(self) -> list[Option]:
        """The options that count as picked."""
        picks = set(self.entry.picks) if self.visible and not self.deferred else set()
        return [option for option in self.question.options if option.label in picks]

    def values(self) -> list[Scalar]:
        written = self._written()
        return [*(option.answer for option in self.picked()), *([written] if written else [])]

    def item_for(self, value: Any) -> Item:
        if value is None and not find_option(self.question, None):
            return super().item_for(None)
        if isinstance(value, list | tuple) != self.is_list:
            raise Refusal("refusal.does_not_fit")
        found = [(find_option(self.question, each), each) for each in (value if self.is_list else [value])]
        written = [each for option, each in found if option is None]
        if written[1:] or not all(isinstance(each, str) for each in written):
            raise Refusal("refusal.does_not_fit")
        picks = tuple(dict.fromkeys(option.label for option, _ in found if option))
        text = "".join(each for each in written if each != self.question.write_in_name)
        return Item(replace(self.initial_entry(), picks=picks, write_in=text, write_in_picked=bool(written)))

    def has_remarks(self) -> bool:
        return super().has_remarks() or bool(self._notes())

    def with_remarks(self, entry: ChoiceEntry) -> ChoiceEntry:
        return replace(super().with_remarks(entry), notes=entry.notes | self.entry.notes)

    def response(self) -> ChoiceResponse:
        labels, notes, revision = (
            [option.label for option in self.picked()],
            self._notes(),
            self.item.revision,
        )
        if self._written() and not self.entry.write_in.strip():
            labels.append(self._written())
        picked = set(labels)
        own: dict[str, Any] = {
            "labels": labels,
            "write_in": self.entry.write_in or None,
            "notes": {label: notes[label] for label in labels if label in notes},
        }
        reworded = self.question.question != self.original.question
        return ChoiceResponse(
            **(asdict(super().response()) | own),
            other_notes={label: note for label, note in notes.items() if label not in picked} or None,
            generated=[x for x in labels if x in revision.generated]
            if revision and revision.generated
            else None,
            original_question=self.original.question if reworded else None,
            revised=self._revised(),
        )

    def summary(self, t: Translate) -> Summary:
        response, typed = self.response(), self.entry.write_in.strip()
        answer, remarks = [option_line(option) for option in self.picked()], []
        if written := self._written():
            answer.append(Line(written, detail="written in" if typed else ""))
        elif typed:
            remarks.append(Line(self.entry.write_in, t("summary.write_in_unpicked")))
        remarks += [Line(note, t("summary.note_on", label=label)) for label, note in response.notes.items()]
        for label, note in (response.other_notes or {}).items():
            remarks.append(Line(note, t("summary.note_on_other", label=label)))
        if response.original_question:
            remarks.append(Line(response.original_question, t("summary.reworded")))
        remarks += [Line(label, t("summary.generated")) for label in response.generated or ()]
        if revised := response.revised:
            remarks += [
                Line(text, t("summary.described", label=x)) for x, text in revised.descriptions.items()
            ]
            remarks += [Line(label, t("summary.removed")) for label in revised.removed]
        return self.summarize(t, answer, remarks)

    def _written(self) -> str:
        """The write-in's value, or nothing if it doesn't count as picked."""
        entry = self.entry
        if not entry.write_in_picked or self.deferred:
            return ""
        return entry.write_in if entry.write_in.strip() else self.question.write_in_name or ""

    def _notes(self) -> dict[str, str]:
        return {label: note for label, note in self.entry.notes.items() if note.strip()}

    def _revised(self) -> Revised | None:
        shown = {option.label: option.description for option in self.question.options}
        asked = {option.label: option.description for option in self.original.options}
        revised = Revised(
            {label: text for label, old in asked.items() if (text := shown.get(label)) and text != old},
            [label for label in asked if label not in shown],
        )
        return revised if revised.descriptions or revised.removed else None
