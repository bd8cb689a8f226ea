"""What a reading has to tell the author: its repairs and its problems, each with its place."""

import json
import re
from collections import Counter
from collections.abc import Iterable

from interview.system.errors import QuestionsError
from interview.system.text import well_formed

# A model reads these lists, so they stay bounded however broken the input is.
MAX_REPAIRS = 200
MAX_PROBLEMS = 10_000
PLACES_SHOWN = 3


class Diagnostics:
    """Collects repairs and problems. The same repair in many places makes one sentence."""

    def __init__(self) -> None:
        self._places: dict[str, list[str]] = {}
        self._counts: Counter[str] = Counter()
        self._unlisted = 0
        self._problems: list[str] = []
        self._guess: str | None = None
        self._loss: str | None = None

    @property
    def full(self) -> bool:
        """Whether further kinds of repair are only counted."""
        return len(self._places) >= MAX_REPAIRS

    def repair(self, place: str, sentence: str, times: int = 1) -> None:
        """Record something that was read otherwise than it was written."""
        if self.full and sentence not in self._places:
            self._unlisted += times
            return
        places = self._places.setdefault(sentence, [])
        if place not in places:
            self._counts[sentence] += times
            if len(places) < PLACES_SHOWN:
                places.append(place)

    def guess(self, place: str, sentence: str, times: int = 1) -> None:
        """Record a mended bracket or quote. It stands only if nothing is then ignored."""
        self._guess = self._guess or place
        self.repair(place, sentence, times)

    def ignore(self, place: str, sentence: str) -> None:
        """Record a part of the input that is left out of the form."""
        self._loss = self._loss or _placed(place, sentence)
        self.repair(place, sentence)

    def problem(self, place: str, sentence: str) -> None:
        """Record a reason to refuse the input, and go on to find the others."""
        self._problems.append(_placed(place, sentence))
        if len(self._problems) >= MAX_PROBLEMS:
            raise QuestionsError([*self._problems, "Stopped looking for more problems."])

    def conclude(self) -> tuple[str, ...]:
        """Return the repairs, or raise every problem."""
        self._problems.sort(key=_question_number)
        if self._guess and (self._loss or self._problems):
            effect = f", and mending it may lose text ({self._loss})" if self._loss else ""
            sentence = f"a bracket, comma or quote is out of place{effect}. Send valid JSON."
            self._problems.insert(0, _placed(self._guess, sentence))
        if self._problems:
            raise QuestionsError(self._problems)
        repairs = []
        for sentence, places in self._places.items():
            more = self._counts[sentence] - len(places)
            where = "; ".join(filter(None, places))
            repairs.append(_placed(f"{where} and {more} more" if where and more else where, sentence))
        if self._unlisted:
            repairs.append(f"Made {self._unlisted} more repairs.")
        return tuple(repairs)


def _question_number(problem: str) -> int:
    match = re.match(r"questions\[(\d+)", problem)
    return int(match[1]) if match else -1


def _placed(place: str, sentence: str) -> str:
    return f"{place}: {sentence}" if place else sentence[0].upper() + sentence[1:]


def inside(place: str, key: str) -> str:
    """The place of a field of the object at `place`."""
    name = key if len(key) <= 40 and key.isidentifier() else show(key)
    return f"{place}.{name}" if place else name


def show(value: object) -> str:
    """A value, short and safe enough for a message."""
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    if isinstance(value, str) and len(value) > 60:
        value = value[:60] + "…"
    return well_formed(json.dumps(value, ensure_ascii=False))


def show_path(path: str) -> str:
    """A path for a message. A long one keeps its end, which names the file."""
    return well_formed(path if len(path) <= 200 else "…" + path[-200:])


def show_some(values: Iterable[object]) -> str:
    """The first few of many values."""
    shown: list[str] = []
    for value in values:
        if len(shown) == 10:
            shown.append("…")
            break
        shown.append(show(value))
    return ", ".join(shown)
