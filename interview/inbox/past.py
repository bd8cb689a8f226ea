"""The history, as the list's page shows it."""

from typing import Any

from interview.store import history
from interview.store.history import PastInterview

PAGE_SIZE = 30


def search(words: str, start: int, days: float) -> dict[str, Any]:
    """How many interviews of any project hold every word, and one page of them, newest first."""
    found = history.search([words], days=days, with_origin=True)
    return {"total": len(found), "found": [_shown(past) for past in found[start : start + PAGE_SIZE]]}


def _shown(past: PastInterview) -> dict[str, Any]:
    names = ("id", "title", "asker", "project", "branch", "created", "comment")
    return {**{name: getattr(past, name) for name in names}, "answers": past.answers()}
