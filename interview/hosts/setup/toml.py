"""TOML, edited in place so that the rest of the text stays as it is.

tomlkit counts the comments above a table to the table before it. Its mapping methods would drop them with
that table, or put a new key below them, so keys are added and taken out in its `body` lists. It gives a
"super table", which has no header, a copy of the comment on the first header inside it.
"""

import tomllib
from collections.abc import Iterator
from typing import Any

import tomlkit
from tomlkit.items import Array, Comment, InlineTable, Item, Table, Whitespace

loads = tomllib.loads


def update(text: str, wanted: dict[str, Any]) -> str:
    """The text with the edits that make it hold `wanted`. Comments stay, and above the same tables."""
    for (*path, key), value in _differences(loads(text), wanted):
        text = _edited(text, path, key, value)
    return text


def _differences(old: dict[str, Any], new: dict[str, Any]) -> Iterator[tuple[list[str], Any]]:
    """Each path whose value changes, with None where it goes."""
    for key in {**old, **new}:
        before, after = old.get(key), new.get(key)
        if isinstance(before, dict) and isinstance(after, dict):
            yield from (([key, *path], value) for path, value in _differences(before, after))
        elif before != after:
            yield [key], after


def _edited(text: str, path: list[str], key: str, value: Any) -> str:
    document = tomlkit.parse(text)
    parent: Any = document
    # A table may be written in several places, each with a body of its own.
    bodies, is_inline = [document.body], False
    for name in path:
        parent = parent[name]
        parts: Any = [(each, item) for body in bodies for each, item in body if each and each.key == name]
        bodies = [part.value.body for _, part in parts]
        is_inline |= isinstance(parts[0][1], InlineTable)
    if value is None and is_inline:
        del parent[key]
    elif value is None:
        for body in bodies:
            body[:] = [
                (None, tomlkit.ws(_comments(item).lstrip("\n"))) if each and each.key == key else (each, item)
                for each, item in body
            ]
        # The blank line that stood above the file's last table goes with it.
        if f"\n{document.as_string()}".endswith("\n\n") and not text.endswith("\n\n"):
            return document.as_string()[:-1]
    elif isinstance(old := parent.get(key), Array) and isinstance(value, list):
        _update_array(old, value)
    elif old is not None or is_inline:
        parent[key] = value
    elif isinstance(value, dict):
        for name in (key, *reversed(path)):
            value = {name: value}
        return (f"{text}\n" if text.strip() else "") + tomlkit.dumps(value)
    elif path:
        # Where it has a header or dotted keys. With neither, tomlkit writes a header.
        _, part = min(parts, key=lambda pair: pair[1].is_super_table() and not pair[0].is_dotted())
        if part.is_super_table():
            part.trivia.comment = part.trivia.comment_ws = ""
        part.value.body.insert(0, (tomlkit.key(key), tomlkit.item(value)))
    else:
        # Only a `#:schema` line has to stay first.
        at = text.find("\n") + 1 if text.startswith("#:") else 0
        return text[:at] + tomlkit.dumps({key: value}) + text[at:]
    return document.as_string()


def _update_array(array: Array, wanted: list[Any]) -> None:
    """Item by item, so that those which stay keep their comments."""
    for index, item in enumerate(wanted):
        if item not in list(array)[index:]:
            array.insert(index, item)
        while array[index] != item:
            del array[index]
    del array[len(wanted) :]


def _comments(item: Item) -> str:
    """What stays of an item that is taken out: its comments and blank lines."""
    if isinstance(item, Comment | Whitespace):
        return item.as_string()
    own = f"{item.trivia.comment}\n" if item.trivia.comment else ""
    if isinstance(item, Array):
        # tomlkit doesn't list an array's comments. With its values gone, each "#" starts one.
        for index in range(len(item)):
            item[index] = 0
        lines = item.as_string().split("\n")
        return "".join(f"#{line.partition('#')[2]}\n" for line in lines if "#" in line) + own
    if not isinstance(item, Table):
        return own
    return ("" if item.is_super_table() else own) + "".join(_comments(each) for _, each in item.value.body)
