"""Gathers a question's recommendations from wherever they were made."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from interview.model.form import Conviction, Option
from interview.reader.diagnostics import Diagnostics, show
from interview.reader.dialects.question import has_vs_code_shape
from interview.reader.fields.option_index import OptionIndex
from interview.reader.fields.options import CONVICTIONS, with_reason
from interview.reader.keys import RECOMMENDATION
from interview.reader.objects import Fields
from interview.reader.repair import unquote_if_valid


class Recommendations(NamedTuple):
    """The recommended labels and their conviction. Only an option that differs keeps one of its own."""

    options: tuple[Option, ...]
    labels: tuple[str, ...]
    conviction: Conviction | None


class _Details(NamedTuple):
    """What a recommendation that is an object says besides its option."""

    conviction: Conviction | None = None
    reason: str | None = None


def references(fields: Fields) -> list[Any]:
    """The labels or values that the question recommends, as they were written."""
    unheard = Diagnostics()  # `recommend` reports the repairs.
    found = (*_written(fields), *_unpacked(fields, unheard))
    return [
        Fields(each, RECOMMENDATION, "", unheard).get("option") if isinstance(each, dict) else each
        for each in found
    ]


def recommend(fields: Fields, index: OptionIndex, items_recommend: bool) -> Recommendations:
    """Settle which options are recommended, and how strongly."""
    stated = fields.word("conviction", CONVICTIONS)
    named = _named(fields, index)
    by_flag: Conviction | None = stated or ("slight" if has_vs_code_shape(fields) else None)
    convictions: dict[str, Conviction | None] = dict.fromkeys(named)
    for option, _, flagged, marked, _ in index.entries:
        if option.label in named:
            convictions[option.label] = named[option.label].conviction or option.conviction or stated
        elif flagged or marked:
            convictions[option.label] = option.conviction or (by_flag if flagged else "slight")
        elif option.conviction:
            fields.repair(f"dropped the conviction of {show(option.label)}, which isn't recommended.")
    recommends = bool(convictions) or items_recommend
    if stated and not recommends:
        fields.repair('dropped "conviction", as nothing is recommended.')
    distinct = set(convictions.values())
    # The items go by what is stated, whatever the options say of themselves.
    is_unanimous = len(distinct) == 1 and not items_recommend
    shared = distinct.pop() if is_unanimous else stated if recommends else None

    def with_own_details(option: Option) -> Option:
        own = convictions.get(option.label)
        own = None if own == (shared or "strong") else own
        option = with_reason(option, named.get(option.label, _Details()).reason)
        return option if own == option.conviction else replace(option, conviction=own)

    options = tuple(with_own_details(entry.option) for entry in index.entries)
    return Recommendations(options, tuple(convictions), shared)


def _written(fields: Fields) -> list[Any]:
    """On a choice, a `default` recommends too."""
    value = fields.get("recommended" if "recommended" in fields else "default")
    return value if isinstance(value, list) else [] if value in (None, "") else [value]


def _named(fields: Fields, index: OptionIndex) -> dict[str, _Details]:
    """The options that `recommended` names, by label."""
    wanted = _written(fields)
    if wanted and "recommended" not in fields:
        fields.repair('read "default" as "recommended".')
    elif wanted and "default" in fields:
        fields.ignore("default", '"recommended" says what is preselected')
    if len(wanted) == 1 and not index.exactly(wanted[0]):
        wanted = _unpacked(fields, fields.diagnostics)
    named: dict[str, _Details] = {}
    for each in wanted:
        reference, details = each, _Details()
        if isinstance(each, dict):
            given = Fields(each, RECOMMENDATION, fields.at("recommended"), fields.diagnostics)
            reference = given.get("option")
            details = _Details(given.word("conviction", CONVICTIONS), given.text("context"))
        if option := find_option(reference, fields, index):
            named.setdefault(option.label, details)
    return named


def find_option(reference: object, fields: Fields, index: OptionIndex) -> Option | None:
    """The option that a recommendation refers to. Says so if it took a loose match, or found none."""
    option = index.exactly(reference)
    if option is None and (option := index.loosely(reference)):
        fields.repair(f"read the recommendation {show(reference)} as {show(option.label)}.")
    if option is None:
        fields.repair(f"dropped the recommendation {show(reference)}, which matches no option's label.")
    return option


def _unpacked(fields: Fields, diagnostics: Diagnostics) -> list[Any]:
    """What is recommended, taken out of a JSON string if it is in one."""
    wanted = _written(fields)
    unpacked = (
        unquote_if_valid(wanted[0], diagnostics, fields.at("recommended")) if len(wanted) == 1 else wanted
    )
    return unpacked if isinstance(unpacked, list) else [unpacked] if isinstance(unpacked, dict) else wanted
