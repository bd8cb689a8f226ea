"""The options of one question."""

from collections.abc import Collection
from typing import Any, NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from interview.model.form import Conviction, Option
from interview.reader.content import read_content, read_preview
from interview.reader.fields import Fields
from interview.reader.limits import MOST, too_many
from interview.reader.marks import is_catch_all, split_mark
from interview.reader.names import OPTION
from interview.reader.notes import Notes, show
from interview.reader.plain import plain
from interview.reader.syntax import unquote
from interview.reader.unique import Unique
from interview.reader.values import as_text, identity, is_scalar, scalar

CONVICTIONS: tuple[Conviction, ...] = ("strong", "slight")


class Entry(NamedTuple):
    """An option, with its label as written and whether a flag or a mark in that label recommends it."""

    option: Option
    written: str
    flagged: bool = False
    marked: bool = False


def read_options(raw: object) -> tuple[Option, ...]:
    """Options outside any question, with the usual repairs and no recommendations.

    Raises `QuestionsError`.
    """
    notes = Notes()
    entries = read_entries(plain(raw, notes, "options", "options"), "options", notes, write_in=True)
    notes.conclude()
    return tuple(replace(entry.option, conviction=None) for entry in entries)


def read_entries(
    raw: Any, place: str, notes: Notes, *, write_in: bool, named: Collection[str] = ()
) -> list[Entry]:
    """Read a list of options. `named` holds, loosened, what a `when` or a recommendation refers to."""
    read = (_entry(item, f"{place}[{index}]", notes) for index, item in enumerate(_listed(raw, place, notes)))
    entries = [entry for entry in read if entry]
    if write_in:
        entries = _without_catch_all(entries, named, place, notes)
    return _with_unique_labels(_without_absent_values(entries, place, notes), place, notes)


def loosen(value: object) -> str:
    """A label or a value, in the form in which a sloppy reference to it is compared."""
    return " ".join(split_mark(as_text(value) or "")[0].casefold().split())


def _listed(raw: Any, place: str, notes: Notes) -> list[Any]:
    raw = unquote(raw, notes, place, "options")
    if isinstance(raw, dict) and any(OPTION.find(key) in ("label", "text") for key in raw):
        notes.repair(place, "read one option as a list of one.")
        return [raw]
    if isinstance(raw, list):
        if len(raw) > MOST["options"]:
            raise too_many("options", place)
        if all(isinstance(item, str) and item.startswith('{"label"') for item in raw):
            return [unquote(item, notes, f"{place}[{index}]") for index, item in enumerate(raw)]
        return raw
    if raw not in (None, "", {}):
        why = " (a comma may be part of a label)" if isinstance(raw, str) else ""
        notes.problem(place, f'must be a list such as ["First", "Second"], not {show(raw)}{why}.')
    return []


def _entry(raw: Any, place: str, notes: Notes) -> Entry | None:
    if isinstance(raw, list):
        notes.problem(place, 'must be a string or {"label": "..."}, not a list.')
        return None
    if isinstance(raw, dict):
        entry = _rich_entry(Fields(raw, OPTION, place, notes))
    elif (label := as_text(raw)) and not label.isspace():
        if label is not raw:
            notes.repair(place, "read a number or a boolean as a label.")
        entry = Entry(Option(label), label)
    else:
        notes.repair(place, "dropped an empty option.")
        return None
    if entry is None:
        return None
    label, marked = split_mark(entry.written)
    if not marked:
        return entry
    notes.repair(place, 'moved "(Recommended)" from the label to a badge, which preselects nothing.')
    return entry._replace(option=replace(entry.option, label=label), marked=True)


def _rich_entry(fields: Fields) -> Entry | None:
    if not is_scalar(fields.get("value")):
        fields.notes.problem(
            fields.at("value"), f"must be a string, a number or a boolean, not {show(fields.get('value'))}."
        )
        return None
    is_blank = isinstance(fields.get("label"), str)
    label, description = fields.text("label"), fields.text("description")
    if label is None and (label := fields.text("value") or description):
        fields.repair('used the value or the description as the missing "label".')
        description = None if label == description else description
    if label is None:
        if is_blank and "content" not in fields:
            fields.repair("dropped an empty option.")
        else:
            fields.notes.problem(fields.place, 'this option has no text. Add "label": "...".')
        return None
    option = Option(
        label,
        description,
        scalar(fields.get("value")) if "value" in fields else UNSET,
        read_content(fields) or read_preview(fields),
        fields.word("conviction", CONVICTIONS),
    )
    return Entry(option, label, flagged=bool(fields.flag("recommended")))


def _without_catch_all(entries: list[Entry], named: Collection[str], place: str, notes: Notes) -> list[Entry]:
    def only_repeats_write_in(entry: Entry) -> bool:
        option = entry.option
        return (
            is_catch_all(option.label)
            and not (entry.flagged or entry.marked or option.content)
            and loosen(option.label) not in named
            and loosen(option.answer) not in named
        )

    folded = {index for index, entry in enumerate(entries) if only_repeats_write_in(entry)}
    if not folded or len(folded) == len(entries):
        return entries
    for index in sorted(folded):
        notes.repair(
            place, f"folded {show(entries[index].written)} into the write-in, which is always there."
        )
    return [entry for index, entry in enumerate(entries) if index not in folded]


def _without_absent_values(entries: list[Entry], place: str, notes: Notes) -> list[Entry]:
    """A null is a value only as the one null among other values; else it stands for "not given"."""
    values = [entry.option.value for entry in entries if entry.option.value is not UNSET]
    nulls = values.count(None)
    if not nulls or (nulls == 1 and len(values) > 1):
        return entries
    notes.repair(place, 'read "value": null as absent.')
    return [
        e._replace(option=replace(e.option, value=UNSET)) if e.option.value is None else e for e in entries
    ]


def _with_unique_labels(entries: list[Entry], place: str, notes: Notes) -> list[Entry]:
    labels = {entry.option.label for entry in entries}
    if len(labels) == len(entries):
        return entries
    unique = Unique(labels, "{} ({})")
    kept: dict[object, Entry] = {}
    for entry in entries:
        option = entry.option
        key = option.label, option.description, identity(option.answer), option.content
        if first := kept.get(key):
            notes.repair(place, f"dropped a repeat of {show(option.label)}.")
            kept[key] = first._replace(
                flagged=first.flagged or entry.flagged, marked=first.marked or entry.marked
            )
            continue
        label = unique.claim(option.label)
        if label != option.label:
            notes.repair(place, f"renamed a second {show(option.label)} to {show(label)}.")
            entry = entry._replace(option=replace(option, label=label, value=option.answer))
        kept[key] = entry
    return list(kept.values())
