"""A long result, in parts that no client cuts.

By default Gemini CLI keeps 40,000 characters of a result, Codex 40,000 bytes, Claude Code 50,000 characters,
and opencode 50 kB or 2,000 lines.
"""

import json
from collections.abc import Iterator

from interview.system.errors import UsageError

PART_BYTES = 32_000
PART_LINES = 1_500


def read_id(given: str) -> tuple[str, int | None]:
    """An interview's id, and the number of the part that follows it, as in "0a1b2c3d/2"."""
    id, _, number = given.partition("/")
    return (id, int(number)) if number.isdecimal() and len(number) < 9 else (given, None)


def is_long(text: str) -> bool:
    """Whether a client may cut it."""
    return next(_split(text)) != text


def whole(id: str, text: str) -> str:
    """All of a long text, for a client whose limit should have been raised, but may not have been."""
    return f"[A long result. If any of it is cut, then before you go on, {_call(id, 1)} for all.]\n\n{text}"


def part(id: str, text: str, number: int) -> str:
    """One part, counted from 1, under a line that says how to get the next."""
    parts = list(_split(text))
    if not 1 <= number <= len(parts):
        raise UsageError(f"The result of interview {id} has no part {number}. It has {len(parts)}.")
    heading = f"Part {number} of {len(parts)}."
    if number < len(parts):
        heading += f" This result is incomplete: before you go on, {_call(id, number + 1)} for more."
    return f"[{heading}]\n\n{parts[number - 1]}"


def _call(id: str, number: int) -> str:
    return f"call interview_wait with {json.dumps({'id': f'{id}/{number}'})}"


def _split(text: str) -> Iterator[str]:
    """Between two questions if it can be, or else between lines or words."""
    start = 0
    while True:
        piece = text[start : start + PART_BYTES].encode()[:PART_BYTES].decode(errors="ignore")
        piece = "\n".join(piece.split("\n", PART_LINES)[:PART_LINES])
        if start + len(piece) == len(text):
            yield piece
            return
        ends = (piece.rfind(gap) + len(gap) for gap in ("\n\n", "\n", " "))
        length = next((end for end in ends if end > len(piece) // 2), len(piece))
        yield piece[:length]
        start += length
