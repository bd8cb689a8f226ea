"""Single values: read as the text, flag, number or word that their field calls for."""

import math
from functools import lru_cache
from typing import Any, Self

from interview.model.form import Scalar

_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_SEPARATORS = dict.fromkeys(map(ord, "_-/\u200b\ufeff"))


class WrittenFloat(float):
    """A number that remembers how it was written, so that the label 3.10 doesn't become "3.1"."""

    spelling: str

    def __new__(cls, spelling: str) -> Self:
        number = super().__new__(cls, spelling)
        number.spelling = spelling
        return number


def decimal(spelling: str) -> float:
    """The number for a JSON decimal."""
    number = float(spelling)
    return number if repr(number) == spelling else WrittenFloat(spelling)


def normalize(name: str) -> str:
    """A name without its letter case, spaces and separators."""
    return "".join(name.casefold().split()).translate(_SEPARATORS)


def is_scalar(value: object) -> bool:
    """Whether plain data is anything but a list or an object."""
    return not isinstance(value, list | dict)


def scalar(value: Any) -> Scalar:
    """A scalar in the exact types that the model holds."""
    return float(value) if isinstance(value, WrittenFloat) else value


def identity(value: object) -> tuple[bool, object]:
    """A key that tells true from 1, which Python's equality doesn't."""
    return isinstance(value, bool), value


def as_text(value: object, joint: str = "\n\n") -> str | None:
    """The text of a string, a number, a boolean or a list of strings."""
    if isinstance(value, str):
        return value
    if isinstance(value, WrittenFloat):
        return value.spelling
    if isinstance(value, int | float):
        return str(value).lower()
    if isinstance(value, list) and all(isinstance(part, str) for part in value):
        return joint.join(value)
    return None


def as_flag(value: object) -> bool | None:
    """The boolean for true, "true", "yes", 1 and their opposites."""
    return _FLAGS.get(normalize(str(value))) if isinstance(value, str | int) else None


def as_number(value: object) -> int | float | None:
    """The finite number that a value is or spells."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return None
    try:
        if not math.isfinite(float(value)):
            return None
        if isinstance(value, str):
            return int(value) if value.strip().lstrip("+-").isdecimal() else float(value)
    except ValueError:
        return None
    return value if isinstance(value, int) else float(value)


def as_whole(value: object) -> int | None:
    """The whole number, not below 0, that a value is or spells."""
    number = as_number(value)
    return int(number) if number is not None and 0 <= number < 2**31 and number == int(number) else None


@lru_cache(maxsize=256)
def nearest(name: str, known: frozenset[str]) -> str | None:
    """The known name that `name` may be a slip for, if any is that close."""
    from difflib import get_close_matches

    names = {normalize(each): each for each in known}
    return next((names[each] for each in get_close_matches(normalize(name), names, n=1, cutoff=0.72)), None)
