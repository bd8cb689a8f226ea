"""Any Python data, as plain JSON data within the limits."""

import math
import os
from collections.abc import Mapping
from typing import Any

import msgspec

from interview.reader.diagnostics import Diagnostics, inside
from interview.reader.limits import COUNTED, MAX_BYTES, MAX_DEPTH, MAX_ITEMS, too_deep, too_large, too_many
from interview.reader.scalars import WrittenFloat, normalize
from interview.system.text import well_formed

# Above this a whole number can't be compared with a float.
_MAX_BITS = 1023
_WORTH_REMEMBERING = 1000


def to_json_data(
    data: object, diagnostics: Diagnostics, place: str = "", counted: str | None = "questions"
) -> Any:
    """A copy of `data` that JSON and UTF-8 can hold. `counted` is what its items are, if it is a list."""
    return _Copier(diagnostics).copy(data, place, 0, counted if isinstance(data, list | tuple) else None)


class _Copier:
    def __init__(self, diagnostics: Diagnostics) -> None:
        self.diagnostics = diagnostics
        self.size = 0
        # One list may be referred to many times, level upon level. Copying it once keeps that quick.
        self.copies: dict[tuple[int, int], tuple[object, object, int]] = {}

    def grow(self, size: int) -> None:
        self.size += size
        if self.size > MAX_BYTES:
            raise too_large()

    def copy(self, value: Any, place: str, depth: int, counted: str | None = None) -> Any:
        kind = type(value)
        if kind is str:
            return self.text(value, place)
        self.grow(1)
        if value is None or kind is bool:
            return value
        if kind in (int, float, WrittenFloat):
            if value.bit_length() <= _MAX_BITS if kind is int else math.isfinite(value):
                return value
            self.diagnostics.repair(place, "read a number that is infinite, too large or NaN as null.")
            return None
        if depth >= MAX_DEPTH:
            raise too_deep()
        if not isinstance(value, dict | list | tuple | Mapping):
            return self.copy(self.convert(value, place), place, depth + 1, counted)
        if counted and len(value) > MAX_ITEMS[counted]:
            raise too_many(counted, place)
        if known := self.copies.get((id(value), depth)):
            self.grow(known[2])
            return known[1]
        before = self.size
        result = self.container(value, place, depth + 1)
        if self.size - before > _WORTH_REMEMBERING:
            self.copies[id(value), depth] = value, result, self.size - before
        return result

    def container(self, value: Any, place: str, depth: int) -> object:
        if isinstance(value, list | tuple):
            return [self.copy(item, f"{place}[{index}]", depth) for index, item in enumerate(value)]
        result = {}
        for key, item in value.items():
            name = self.text(key, place) if type(key) is str else str(self.copy(key, place, depth))
            if type(item) is str:
                result[name] = self.text(item, place)
            else:
                result[name] = self.copy(item, inside(place, name), depth, COUNTED.get(normalize(name)))
        return result

    def text(self, text: str, place: str) -> str:
        self.grow(len(text) + 1)
        if text.isascii():
            return text
        try:
            self.grow(len(text.encode()) - len(text))
        except UnicodeEncodeError:
            self.diagnostics.repair(place, "replaced half a character (a lone surrogate) with U+FFFD.")
            return well_formed(text)
        return text

    def convert(self, value: Any, place: str) -> object:
        """The JSON counterpart of a path, an enum, a date, a set, a dataclass, an array and the like."""
        if isinstance(value, str):
            return str.__str__(value)
        if isinstance(value, os.PathLike):
            return os.fsdecode(value)
        try:
            if isinstance(value, bytes | bytearray):
                return value.decode()
            if isinstance(value, range) and len(value) <= MAX_BYTES // 8:
                return list(value)
            if hasattr(value, "tolist"):
                return value.tolist()
            if hasattr(value, "__float__"):
                return int(value) if isinstance(value, int) else float(value)
            return msgspec.to_builtins(value)
        except (TypeError, ValueError, OverflowError, RecursionError):
            self.diagnostics.problem(
                place, f"JSON can't hold this {type(value).__name__}. Use text, numbers, lists and dicts."
            )
            return None
