"""The options of one question."""

from typing import Any, NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from interview.model.form import Conviction, Option
from interview.reader.diagnostics import Diagnostics, show
from interview.reader.fields.content import read_content, read_preview
from interview.reader.fields.context import Context
from interview.reader.fields.labels import split_mark
from interview.reader.fields.unique import Unique
from interview.reader.keys import OPTION
from interview.reader.limits import MAX_ITEMS, too_many
from interview.reader.objects import Fields
from interview.reader.repair import unquote
from interview.reader.scalars import as_text, identity, is_scalar, scalar

CONVICTIONS: tuple[Conviction, ...] = ("strong", "slight")


class WrittenOption(NamedTuple):
    """An option, with its label as written and whether a flag or a mark in that label recommends it."""

    option: Option
    written: str
    flagged: bool = False
    marked: bool = False
    value_is_id: bool = False
    """Whether its value is an `id`, which some formats demand of every option."""


def read_entries(raw: Any, place: str, context: Context) -> list[WrittenOption]:
    """Read a list of options."""
    diagnostics = context.diagnostics
    items = enumerate(_listed(raw, place, diagnostics))
    entries = [entry for index, item in items if (entry := _entry(item, f"{place}[{index}]", context))]
    return _with_unique_labels(_without_absent_values(entries, place, diagnostics), place, diagnostics)


def _listed(raw: Any, place: str, diagnostics: Diagnostics) -> list[Any]:
    raw = unquote(raw, diagnostics, place, "options")
    if isinstance(raw, dict) and any(OPTION.find(key) in ("label", "text") for key in raw):
        diagnostics.repair(place, "read one option as a list of one.")
        return [raw]
    if isinstance(raw, list):
        if len(raw) > MAX_ITEMS["options"]:
            raise too_many("options", place)
        if all(isinstance(item, str) and item.startswith('{"label"') for item in raw):
            return [unquote(item, diagnostics, f"{place}[{index}]") for index, item in enumerate(raw)]
        return raw
    if raw not in (None, "", {}):
        why = " (a comma may be part of a label)" if isinstance(raw, str) else ""
        diagnostics.problem(place, f'must be a list such as ["First", "Second"], not {show(raw)}{why}.')
    return []


def _entry(raw: Any, place: str, context: Context) -> WrittenOption | None:
    diagnostics = context.diagnostics
    if isinstance(raw, list):
        diagnostics.problem(place, 'must be a string or {"label": "..."}, not a list.')
        return None
    if isinstance(raw, dict):
        entry = _rich_entry(Fields(raw, OPTION, place, diagnostics), context)
    elif (label := as_text(raw)) and not label.isspace():
        if label is not raw:
            diagnostics.repair(place, "read a number or a boolean as a label.")
        entry = WrittenOption(Option(label), label)
    else:
        diagnostics.repair(place, "dropped an empty option.")
        return None
    if entry is None or not context.splits_marks:
        return entry
    mark = split_mark(entry.written)
    if not mark.found:
        return entry
    return entry._replace(
        option=with_reason(replace(entry.option, label=mark.label), mark.reason), marked=True
    )


def with_reason(option: Option, reason: str | None) -> Option:
    """The option, with the reason why it is recommended at the end of its description."""
    if not reason or reason in (option.description or ""):
        return option
    return replace(option, description="\n".join(filter(None, (option.description, reason))))


def _rich_entry(fields: Fields, context: Context) -> WrittenOption | None:
    if not is_scalar(fields.get("value")):
        fields.diagnostics.problem(
            fields.at("value"), f"must be a string, a number or a boolean, not {show(fields.get('value'))}."
        )
        return None
    is_blank = isinstance(fields.get("label"), str)
    label, description = fields.text("label"), fields.text("description")
    if label is None and (label := fields.text("value") or description):
        fields.repair('used the value or the description as the missing "label".')
        description = None if label == description else description
    if label is None:
        if is_blank and "content" not in fields and not fields.get("media"):
            fields.repair("dropped an empty option.")
        else:
            fields.diagnostics.problem(fields.place, 'this option has no text. Add "label": "...".')
        return None
    option = Option(
        label,
        description,
        scalar(fields.get("value")) if "value" in fields else UNSET,
        read_content(fields, context) or read_preview(fields),
        fields.word("conviction", CONVICTIONS),
    )
    if "media" in fields:
        from interview.reader.fields.media import read_media

        option = replace(option, media=read_media(fields, context))
    return WrittenOption(
        option, label, flagged=bool(fields.flag("recommended")), value_is_id=fields.keys.get("value") == "id"
    )


def _without_absent_values(
    entries: list[WrittenOption], place: str, diagnostics: Diagnostics
) -> list[WrittenOption]:
    """A null is a value only as the one null among other values; else it stands for "not given"."""
    values = [entry.option.value for entry in entries if entry.option.value is not UNSET]
    nulls = values.count(None)
    if not nulls or (nulls == 1 and len(values) > 1):
        return entries
    diagnostics.repair(place, 'read "value": null as absent.')
    return [
        e._replace(option=replace(e.option, value=UNSET)) if e.option.value is None else e for e in entries
    ]


def _with_unique_labels(
    entries: list[WrittenOption], place: str, diagnostics: Diagnostics
) -> list[WrittenOption]:
    labels = {entry.option.label for entry in entries}
    if len(labels) == len(entries):
        return entries
    unique = Unique(labels, "{} ({})")
    kept: dict[object, WrittenOption] = {}
    for entry in entries:
        option = entry.option
        key = option.label, option.description, identity(option.answer), option.content, repr(option.media)
        if first := kept.get(key):
            diagnostics.repair(place, f"dropped a repeat of {show(option.label)}.")
            kept[key] = first._replace(
                flagged=first.flagged or entry.flagged, marked=first.marked or entry.marked
            )
            continue
        label = unique.claim(option.label)
        if label != option.label:
            diagnostics.repair(place, f"renamed a second {show(option.label)} to {show(label)}.")
            entry = entry._replace(option=replace(option, label=label, value=option.answer))
        kept[key] = entry
    return list(kept.values())
