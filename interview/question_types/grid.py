"""`grid`: one choice among the same options for each of many rows."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Self

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from interview.model.answer import Progress
from interview.model.draft import Item
from interview.model.fields import FieldReader
from interview.model.form import Content, Media, Option, Scalar
from interview.model.response import Line, Response, Summary, Translate
from interview.question_types.grid_names import abbreviate
from interview.question_types.options import WithOptions, find_option, option_line
from interview.question_types.row_notes import NotedAnswer, NotedEntry
from interview.system.errors import Refusal

MAX_CELLS = 20_000


class Row(Struct, frozen=True, omit_defaults=True):
    """One thing to decide on. `recommended` is an option's label."""

    label: str
    id: str | None = None
    description: str | None = None
    content: Content | None = None
    header: str | None = None
    recommended: str | None = None

    @property
    def key(self) -> str:
        """Its key in the value, which is unique within its question."""
        return self.id or self.label


class Grid(WithOptions, frozen=True, kw_only=True, tag="grid"):
    """The options are the columns. The value has each row's key, with the value picked or null."""

    rows: tuple[Row, ...] = ()

    descriptions: ClassVar = {
        **WithOptions.descriptions,
        "rows": "The items of a grid. Each gets one of the options.",
    }
    example: ClassVar = {
        "question": "What should happen to each finding?",
        "options": ["Fix", "Ignore"],
        "rows": ["No timeout", {"id": "typo", "label": "A typo", "recommended": "Ignore"}],
    }
    example_entry: ClassVar = {"marks": {"No timeout": "Fix"}}

    @classmethod
    def read(cls, fields: FieldReader) -> dict[str, Any]:
        rows = _read_rows(fields.objects("rows", Row.__struct_encode_fields__))
        own = fields.options(write_in=False, items_recommend=any(row.recommended for row in rows))
        if not own["options"]:
            fields.problem('a grid needs its columns. Add "options": ["Fix", "Ignore"].')
        if not rows:
            fields.problem('a grid needs its items. Add "rows": ["First", "Second"].')
        if len(rows) * len(own["options"]) > MAX_CELLS:
            fields.problem(f"its rows times its options are more than the limit of {MAX_CELLS:,}.")
        return {**own, "rows": rows}

    def groups(self) -> dict[str | None, list[Row]]:
        """The rows as they are shown: by header, in the order in which the headers first come."""
        groups: dict[str | None, list[Row]] = {}
        for row in self.rows:
            groups.setdefault(row.header, []).append(row)
        return groups

    def shown_rows(self) -> list[Row]:
        """The rows of all groups."""
        return [row for group in self.groups().values() for row in group]

    def recommendation(self, row: Row) -> str | None:
        """The label that is recommended for a row: its own, or else the question's."""
        return row.recommended or next(iter(self.recommended), None)

    def preselection(self) -> dict[str, str]:
        """The labels that are picked before the person does anything, by the rows' keys."""
        shared = next((x for x in self.options if x.label in self.recommended[:1]), None)
        label = shared.label if shared and self.conviction_for(shared) == "strong" else None
        rows = [row for row in self.rows if not (row.recommended and self.conviction == "slight")]
        return {row.key: own for row in rows if (own := row.recommended or label)}

    def all_media(self) -> Iterator[Media]:
        yield from super().all_media()
        for row in self.rows:
            yield from row.content.pictures if row.content else ()

    def map_media(self, change: Callable[[Media], Media]) -> Self:
        rows = (replace(x, content=x.content.map_media(change)) if x.content else x for x in self.rows)
        return replace(super().map_media(change), rows=tuple(rows))

    def answer(self, item: Item) -> "GridAnswer":
        return GridAnswer(self, item)


class GridEntry(NotedEntry, frozen=True):
    """`marks` has only what the person did: an option's label by the row's key, or "" for a cleared row."""

    marks: dict[str, str] = field(default_factory=dict)


class GridResponse(Response, frozen=True, kw_only=True):
    """`untouched` has the keys of the rows that were left at their recommendation."""

    untouched: list[str] | None = None


class GridAnswer(NotedAnswer[Grid, GridEntry]):
    """A row may be left with no mark, unless the question is `required`."""

    entry_type = GridEntry

    @cached_property
    def picked(self) -> dict[str, Option]:
        """What each row shows as picked, by its key. A row with nothing isn't there."""
        options = {option.label: option for option in self.question.options}
        labels = self.question.preselection() | self.entry.marks
        return {row.key: options[labels[row.key]] for row in self.question.rows if labels.get(row.key)}

    def is_untouched(self, row: Row) -> bool:
        """Whether the row's pick is only its recommendation."""
        return row.key in self.picked and row.key not in self.entry.marks

    def row_labels(self) -> dict[str, str]:
        return {row.key: row.label for row in self.question.rows}

    def accept(self, entry: GridEntry) -> GridEntry:
        labels = {"", *(option.label for option in self.question.options)}
        if not (entry.marks.keys() <= self.row_labels().keys() and labels.issuperset(entry.marks.values())):
            raise Refusal("refusal.does_not_fit")
        return super().accept(entry)

    def values(self) -> list[Scalar]:
        return [option.answer for option in self.picked.values()]

    def value(self) -> dict[str, Scalar] | None:
        if self.deferred or not self.visible:
            return None
        picked = self.picked
        return {row.key: picked[row.key].answer if row.key in picked else None for row in self.question.rows}

    def item_for(self, value: Any) -> Item:
        """Rows that the value leaves out stay at their recommendation."""
        given = dict.fromkeys(self.row_labels()) if value is None else value
        if not isinstance(given, Mapping):
            raise Refusal("refusal.does_not_fit")
        options = {key: find_option(self.question, each) for key, each in given.items()}
        if any(options[key] is None and each is not None for key, each in given.items()):
            raise Refusal("refusal.does_not_fit")
        marks = {key: option.label if option else "" for key, option in options.items()}
        return Item(self.accept(GridEntry(marks=marks)))

    def violation(self) -> Refusal | None:
        count = len(self.question.rows) - len(self.picked)
        return Refusal("refusal.rows_left", count=count) if count and self.question.required else None

    @property
    def progress(self) -> Progress:
        """Open while some row has neither a pick nor a note, and nothing is said of the whole."""
        seen = self.picked.keys() | self.notes().keys()
        is_explained = self.deferred or self.entry.note.strip() or self.attachments()
        return super().progress if is_explained or len(seen) == len(self.question.rows) else "open"

    def response(self) -> GridResponse:
        untouched = [row.key for row in self.question.rows if self.is_untouched(row)] if self.given() else []
        return GridResponse(**asdict(super().response()), untouched=untouched or None)

    def summary(self, t: Translate) -> Summary:
        return self.summarize(t, list(self._lines(t)) if self.given() else [], self.note_lines(t))

    def _lines(self, t: Translate) -> Iterator[Line]:
        """One line for each option, with its rows, so that a long grid takes few words."""
        rows, short = self.question.rows, abbreviate([row.label for row in self.question.rows if not row.id])
        # With no mark at all, whatever prints the summary says that the whole is a default.
        apart = self.touched
        by_pick: dict[tuple[str | None, bool], list[Row]] = {}
        for row in rows:
            label = self.picked[row.key].label if row.key in self.picked else None
            by_pick.setdefault((label, apart and self.is_untouched(row)), []).append(row)

        def line(name: str, some: Sequence[Row], detail: str = "") -> Line:
            text = "; ".join(row.label for row in some)
            brief = "; ".join(row.id or short[row.label] for row in some)
            return Line(text, name, detail, brief="" if brief == text else brief)

        for untouched in (False, True):
            for option in self.question.options:
                if some := by_pick.get((option.label, untouched)):
                    name = t("summary.untouched_rows", label=option.label) if untouched else option.label
                    yield line(name, some, option_line(option).detail)
        if some := by_pick.get((None, False)):
            yield line(t("summary.unmarked_rows"), some)


def _read_rows(items: Sequence[FieldReader]) -> tuple[Row, ...]:
    rows = [_read_row(item) for item in items]
    taken = {row.key for row in rows}
    seen: dict[str, int] = {}
    for at, (item, row) in enumerate(zip(items, rows, strict=True)):
        if row.key in seen:
            while (key := f"{row.key} ({seen[row.key]})") in taken:
                seen[row.key] += 1
            item.repair(f"gave this row its own id, ending in ({seen[row.key]}), as another has the same.")
            taken.add(key)
            rows[at] = replace(row, id=key)
        seen.setdefault(row.key, 2)
    return tuple(rows)


def _read_row(item: FieldReader) -> Row:
    id = item.text("id")
    label = item.text("label") or id
    if label is None:
        item.problem('this row has no text. Add "label": "...".')
    recommended = item.option("recommended")
    return Row(
        label=label or "",
        id=id,
        description=item.text("description"),
        content=item.content(),
        header=item.text("header"),
        recommended=recommended.label if recommended else None,
    )
