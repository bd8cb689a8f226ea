"""TOML, edited in place so that the rest of the text stays as it is."""

import re
import tomllib
from collections.abc import Iterator, MutableMapping
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.items import Table

loads = tomllib.loads


def update(text: str, wanted: dict[str, Any]) -> str:
    """The text with the edits that make it hold `wanted`. Comments stay, and above the same tables."""
    for path, value in _differences(loads(text), wanted):
        document = tomlkit.parse(text)
        parent: Any = document
        for key in path[:-1]:
            parent = parent[key]
        if value is None:
            del parent[path[-1]]
        elif isinstance(old := parent.get(path[-1]), list) and value[: len(old)] == old:
            old.extend(value[len(old) :])
        else:
            parent[path[-1]] = value
        edited = document.as_string()
        # tomlkit counts the comments above a table to the table before it, and moves or drops them with it.
        with suppress(ValueError):
            careful = _without_table(text, path) if value is None else _with_value(text, path, value)
            edited = careful if loads(careful) == document.unwrap() else edited
        text = edited
    return text


def _differences(old: dict[str, Any], new: dict[str, Any]) -> Iterator[tuple[list[str], Any]]:
    """Each path whose value changes, with None where it goes."""
    for key in {**old, **new}:
        before, after = old.get(key), new.get(key)
        if isinstance(before, dict) and isinstance(after, dict):
            yield from (([key, *path], value) for path, value in _differences(before, after))
        elif before != after:
            yield [key], after


def _with_value(text: str, path: list[str], value: Any) -> str:
    if not isinstance(value, dict):
        line = tomlkit.dumps({path[-1]: value})
        # A plain key goes first in its table. Only a `#:schema` line has to stay above it.
        above = rf"(?m){_header_start(path[:-1])}\].*\n" if path[1:] else r"\A(#:.*\n)?"
        return re.sub(above, lambda found: found[0] + line, text, count=1)
    for key in reversed(path):
        value = {key: value}
    return (f"{text}\n" if text.strip() else "") + tomlkit.dumps(value)


def _without_table(text: str, path: list[str]) -> str:
    document = tomlkit.parse(text)
    table: Any = document
    for key in path:
        table = table[key]
    if isinstance(table, MutableMapping):
        _empty(table)
    return re.sub(rf"(?m)(^\n)?{_header_start(path)}(\..*?)?\]\n?", "", document.as_string())


def _header_start(path: list[str]) -> str:
    """A pattern for a table's header, up to its closing bracket."""
    return r"^[ \t]*\[" + r"\.".join(rf"""[ \t]*["']?{re.escape(key)}["']?[ \t]*""" for key in path)


def _empty(table: MutableMapping[str, Any]) -> None:
    for key in list(table):
        if isinstance(inner := table[key], Table):
            _empty(inner)
        else:
            del table[key]
