"""A date as people type it, in any common order. What could mean two days is refused."""

import re
import unicodedata
from contextlib import suppress
from datetime import date

from interview.system.errors import Refusal

MAX_LENGTH = 100

# Not the `calendar` module's, which follow the process's locale.
_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()  # noqa: SIM905
_FILLERS = {"st", "nd", "rd", "th", "of", "the", "年", "月", "日", "号", "號"}


def parse_date(text: str) -> date:
    """The day that the text names. Raises `Refusal`."""
    plain = unicodedata.normalize("NFKC", text[: MAX_LENGTH + 1]).strip().lower()
    plain = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", plain)
    parts = [part for part in re.findall(r"\d+|[^\W\d]+", plain) if part not in _FILLERS]
    weekdays = {number for part in parts if (number := _named(part, _WEEKDAYS))}
    parts = [part for part in parts if not _named(part, _WEEKDAYS)]
    years = [part for part in parts if part.isdecimal() and len(part) == 4]
    rest = [part for part in parts if part not in years]
    numbers = [int(part) for part in rest if part.isdecimal() and len(part) <= 2]
    months = [number for part in rest if (number := _named(part, _MONTHS))]
    if (
        len(text) > MAX_LENGTH
        or len(years) != 1
        or not numbers
        or not len(rest) == len(months + numbers) == 2
    ):
        raise Refusal("refusal.not_a_date")
    month, day = months + numbers
    # After a year, the month always comes first.
    orders = [(month, day)] if months or parts[0] in years else [(month, day), (day, month)]
    found = set()
    for order in orders:
        with suppress(ValueError):
            found.add(date(int(years[0]), *order))
    days = sorted(each for each in found if weekdays <= {each.isoweekday()})
    if len(days) > 1:
        raise Refusal("refusal.ambiguous_date", one=days[0].isoformat(), other=days[1].isoformat())
    if not days:
        raise Refusal("refusal.no_such_day")
    return days[0]


def _named(word: str, names: list[str]) -> int | None:
    """The place, from 1, of the name that the word starts."""
    return next((at for at, name in enumerate(names, 1) if len(word) > 2 and name.startswith(word)), None)
