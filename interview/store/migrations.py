"""Bringing data of earlier format versions up to date as it is read. The files stay as they are."""

from typing import Any

import msgspec


class _Item1(msgspec.Struct):
    entry: dict[str, Any] | None = None
    files: tuple[dict[str, Any], ...] = ()
    inherited: bool = False


def upgrade_item(data: object, version: int) -> dict[str, Any]:
    """One question's part of a draft, as JSON data. Raises `msgspec.ValidationError`."""
    item = msgspec.convert(data, dict[str, Any])
    if version == 1 and (old := msgspec.convert(item, _Item1)).inherited:
        # One flag said of the whole item what its entry and each of its files now say of themselves.
        item["entry"] = None if old.entry is None else {**old.entry, "at": 0, "touched": False}
        item["files"] = [{**file, "inherited": True} for file in old.files]
    return item
