"""Choosing an option by typing its key, which may take several presses. `number-keys.js` is its twin."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import asdict

from interview.model.draft import Entry
from interview.terminal.flow import Flow

PAUSE = 1.0
"""After this many seconds, a digit that could either carry a number on or begin another begins another."""

Context = TypeVar("Context")


class Typed(NamedTuple):
    """`first` is the first option whose key starts with what was typed, or the one that has just that key."""

    first: int
    is_whole: bool
    is_final: bool
    """Whether it is whole, and no other key starts with it."""


class NumberKeys(Generic[Context]):
    """Each press acts at once, and one that carries the number on takes back what the last did."""

    def __init__(self, flow: Flow, act: Callable[[Typed, Context], object], *, takes_several: bool) -> None:
        """`act` gets the context of the number's first press, such as the row that it is for."""
        self._flow, self._act, self._takes_several = flow, act, takes_several
        self._text, self._time = "", 0.0
        self._start: tuple[Entry, Context] | None = None

    def press(self, name: str, keys: Sequence[str], context: Context) -> bool:
        """Act on a key, and say whether it was part of a number. It has to see every key."""
        flow, last, self._text = self._flow, self._text, ""
        if len(name) > 1 or name not in "0123456789.,-":
            return False
        carried = last and self._carried(last, name, keys)
        text = carried or name
        matches = [key for key in keys if key.startswith(text)]
        are_numbers = any(key and key != str(place) for place, key in enumerate(keys, 1))
        if not (matches or carried or (are_numbers and name in "123456789")):
            return False
        if carried and self._start:
            before, context = self._start
            flow.change(**{field: value for field, value in asdict(before).items() if field != "at"})
        else:
            self._start = flow.here().entry, context
        is_whole, is_final = text in matches, matches == [text]
        self._text, self._time = "" if is_final else text, flow.client.now()
        if matches:
            self._act(Typed(keys.index(text if is_whole else matches[0]), is_whole, is_final), context)
        else:
            flow.message = flow.t("script.no_such_number", number=text)
        return True

    def _carried(self, last: str, name: str, keys: Sequence[str]) -> str:
        def begins(text: str) -> bool:
            return any(key.startswith(text) for key in keys)

        # A comma is a decimal mark, or stands between thousands.
        longer = next(filter(begins, [f"{last}.", last] if name == "," else [last + name]), "")
        is_prompt, was_whole = self._flow.client.now() - self._time < PAUSE, last in keys
        if longer:
            return longer if is_prompt or not was_whole or not begins(name) else ""
        return last + name if is_prompt and not (was_whole and self._takes_several) else ""
