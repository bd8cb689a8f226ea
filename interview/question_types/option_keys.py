"""What to type for each option, so that a digit never stands for another number than itself."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

# "8", "2.5 GB", "30s" or "-1", but not "1Password". Or after a sign, as in "$10" and "P0".
_NUMBER = re.compile(r"([^\d\s-]?)(-?\d{1,15}(?:[.,]\d{1,15})*+)(?![A-Za-z]{4})", re.ASCII)
_WORD = re.compile(r"([^\W\d]+)[ -]?(?=\d)")
MAX_SERIES = 12
"""A scale from 0 to 10, and a way out. A longer list is searched, not typed by number."""


class OptionKey(NamedTuple):
    """`text` is empty for an option that has no key."""

    text: str = ""
    is_own: bool = False
    """Whether it is the number that the label shows."""

    @property
    def hint(self) -> str:
        """What to show beside the label."""
        return "" if self.is_own else self.text


def option_keys(labels: Sequence[str], *, write_in: bool = False) -> list[OptionKey]:
    """A label that starts with a number has that number. Any other has its place, if no number starts so.

    With `write_in`, that is last. Among numbers it has no key, which would eat the first digit of its text.
    """
    numbers = numbers_of(labels)
    counts, taken = Counter(numbers), {number[:1] for number in numbers}
    keys = [
        OptionKey(number, is_own=True)
        if number and counts[number] == 1
        else OptionKey("" if number or place > 9 or str(place) in taken else str(place))
        for place, number in enumerate(numbers, 1)
    ]
    has_digit = len(labels) < 9 and not any(numbers)
    return [*keys, OptionKey(str(len(labels) + 1) if has_digit else "")] if write_in else keys


def numbers_of(labels: Sequence[str]) -> list[str]:
    """The number that each label starts with, as it is typed, or nothing."""
    found = [_NUMBER.match(label) for label in _without_series_words(list(map(_plain, labels)))]
    signs = Counter(match[1] for match in found if match)
    # A lone "S3" is a name.
    return [_typed(match[2]) if match and (not match[1] or signs[match[1]] > 1) else "" for match in found]


def _without_series_words(labels: list[str]) -> list[str]:
    """Among "Level 0" and "Level 1", a 1 is taken for the level. Not so among "Node 18" and "Node 20"."""
    series: dict[str, dict[int, str]] = {}
    for at, label in enumerate(labels if len(labels) <= MAX_SERIES else ()):
        if (word := _WORD.match(label)) and (number := _NUMBER.match(label, word.end())):
            series.setdefault(word[1], {})[at] = number[2]
    bare: dict[int, str] = {}
    for numbers in series.values():
        has_digit = any(len(number) == 1 for number in numbers.values())
        are_places = all(at < 9 and number == str(at + 1) for at, number in numbers.items())
        if len(numbers) > 1 and has_digit and not are_places:
            bare |= numbers
    return [bare.get(at, label) for at, label in enumerate(labels)]


def _plain(label: str) -> str:
    return unicodedata.normalize("NFKC", label[:100]).replace("−", "-").lstrip("`*+ ")


def _typed(number: str) -> str:
    return re.sub(r",(?=\d{3}(?!\d))", "", number).replace(",", ".")
