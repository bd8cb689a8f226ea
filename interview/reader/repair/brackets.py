"""The open lists and objects, and which of them is meant when the closing brackets don't fit.

Nothing is read twice: the item that comes next tells where it belongs.
"""

from itertools import pairwise
from typing import Any, NamedTuple

from interview.reader.keys import CONTENT, FORM, MEDIA, OPTION, QUESTION
from interview.reader.limits import MAX_ITEMS
from interview.reader.scalars import normalize

# Longer runs of closing brackets are not compared in full.
_LONGEST_RUN = 16
_NAMES = {
    "questions": QUESTION,
    "options": OPTION,
    "media": MEDIA,
    **dict.fromkeys(("content", "code", "codeblock"), CONTENT),
}


class Frame(NamedTuple):
    """An open list or object. `role` is what it holds, by its key; a list's items share its role."""

    items: Any
    closer: str
    role: str
    start: int


def depth_as_written(stack: list[Frame], closers: str) -> int | None:
    """How many frames stay open after the closers, or None if they don't match."""
    depth = len(stack)
    for closer in closers:
        if not depth or stack[depth - 1].closer != closer:
            return None
        depth -= 1
    return depth


def left_open(stack: list[Frame], closers: str) -> list[Frame]:
    """The frames that the last closers of the input leave open.

    A closer also closes what was forgotten inside its frame. But only a `]` ends the outermost
    list: without one, nothing shows that the list is whole.
    """
    frames = list(stack)
    for closer in closers[: 2 * len(stack) + _LONGEST_RUN]:
        lists = [index for index, frame in enumerate(frames) if frame.closer == "]"]
        floor = lists[0] if lists else 0
        for index in reversed(range(floor, len(frames))):
            if frames[index].closer == closer:
                del frames[index:]
                break
    return frames


def depth_for_key(stack: list[Frame], closers: str, key: str) -> int | None:
    """The depth of the object that a key belongs to, if one fits best."""
    fits = {
        depth: _knows(frame, key)
        for depth, frame in enumerate(stack, 1)
        if frame.closer == "}" and key not in frame.items
    }
    return _best(stack, closers, fits)


def depth_for_object(stack: list[Frame], closers: str, first_key: str) -> int | None:
    """The depth of the list that an object belongs to, if one fits best."""
    if any(
        outer.closer == inner.closer == "}" and inner.role in MAX_ITEMS for outer, inner in pairwise(stack)
    ):
        # A list has lost its "[", so its items would be taken for those of another.
        return None
    fits = {
        depth: (last_item_has(frame, first_key) * 2 or _knows(frame, first_key))
        for depth, frame in enumerate(stack, 1)
        if frame.closer == "]"
    }
    return _best(stack, closers, fits)


def depth_for_string(stack: list[Frame], closers: str, text: str) -> int | None:
    """The depth of the list of strings that was closed too early, if `text` can't be a key."""
    frame = stack[-1]
    goes_on = closers and frame.closer == "]" and frame.items and isinstance(frame.items[-1], str)
    return len(stack) if goes_on and not QUESTION.find(text) and not FORM.find(text) else None


def last_item_has(frame: Frame, key: str) -> bool:
    """Whether a list ends in an object that has this key."""
    return bool(frame.items) and isinstance(frame.items[-1], dict) and key in frame.items[-1]


def lacks(frame: Frame, key: str) -> bool:
    """Whether a question or one of its parts could go on with this key."""
    return bool(frame.role) and _knows(frame, key) > 1 and key not in frame.items


def _knows(frame: Frame, key: str) -> int:
    names = _NAMES.get(frame.role) if frame.role else FORM if "questions" in frame.items else QUESTION
    if names is None or not names.find(key):
        return 0
    return 1 if normalize(key) in names.loose else 2


def _best(stack: list[Frame], closers: str, fits: dict[int, int]) -> int | None:
    ranked = sorted(
        (-fit, _distance(closers[:_LONGEST_RUN], [frame.closer for frame in reversed(stack[depth:])]), depth)
        for depth, fit in fits.items()
        if len(stack) - depth <= _LONGEST_RUN
    )
    if not ranked or (len(ranked) > 1 and ranked[0][:2] == ranked[1][:2]):
        return None
    return ranked[0][2]


def _distance(written: str, needed: list[str]) -> int:
    """How many brackets must be added, removed or changed."""
    row = list(range(len(needed) + 1))
    for count, bracket in enumerate(written, 1):
        above, row = row, [count]
        for index, wanted in enumerate(needed):
            row.append(min(above[index] + (bracket != wanted), above[index + 1] + 1, row[index] + 1))
    return row[-1]
