"""Bringing data of earlier format versions up to date as it is read. The files stay as they are."""

from typing import Any


def upgrade_item(item: dict[str, Any], version: int) -> dict[str, Any]:
    """One question's part of a draft, as JSON data."""
    if version == 1 and item.get("inherited"):
        # One flag said of the whole item what its entry and each of its files now say of themselves.
        entry, files = item.get("entry"), item.get("files", [])
        return {
            **item,
            "entry": None if entry is None else {**entry, "at": 0, "touched": False},
            "files": [{**file, "inherited": True} for file in files],
        }
    return item
