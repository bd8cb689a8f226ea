"""Text to data: strict JSON first, and the repairs only when that fails."""

import json
from typing import Any

from interview.reader.diagnostics import Diagnostics
from interview.reader.repair.python_data import to_json_data
from interview.reader.scalars import decimal
from interview.system.errors import QuestionsError

# With more values than this, the strict decoder could fill the memory before any limit is looked
# at. Our own parser counts as it goes.
_CROWDED = 400_000


def parse(text: str) -> tuple[object, list[str]]:
    """The data in `text`, and a sentence for each repair. Raises `QuestionsError`."""
    diagnostics = Diagnostics()
    data = decode(text, diagnostics)
    return data, list(diagnostics.conclude())


def decode(text: str, diagnostics: Diagnostics, place: str = "", counted: str | None = "questions") -> Any:
    """The plain data in `text`. `place` is where the text stands, if it is a string in other data."""
    if not text or text.isspace():
        raise QuestionsError('The input is empty. Send {"questions": [{"question": "..."}]}.')
    if text.count(",") < _CROWDED:
        try:
            data = json.loads(text, object_pairs_hook=_without_repeats, parse_float=decimal)
        except (ValueError, RecursionError):
            pass
        else:
            return to_json_data(data, diagnostics, place, counted)
    from interview.reader.repair.surroundings import extract

    return to_json_data(extract(text, diagnostics, place, counted), diagnostics, place, counted)


def unquote(
    value: Any, diagnostics: Diagnostics, place: str, counted: str | None = None, *, expected: bool = False
) -> Any:
    """The list or object that `value` holds as a JSON string, or else `value` itself.

    Where a string is `expected`, it is no repair to read one.
    """
    while isinstance(value, str) and value.lstrip().startswith(("[", "{", '"', "```", "<")):
        from interview.reader.repair.surroundings import holds_data

        if not holds_data(value):
            break
        if not expected:
            diagnostics.repair(place, "read JSON that was sent inside a string.")
        value, expected = decode(value, diagnostics, place, counted), False
    return value


def unquote_if_valid(value: Any, diagnostics: Diagnostics, place: str) -> Any:
    """Like `unquote`, for a field that is never a reason to refuse: broken JSON stays a string."""
    try:
        return unquote(value, diagnostics, place)
    except QuestionsError:
        return value


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    # A repeated key may be two questions run together, and the strict decoder would drop the first.
    result = dict(pairs)
    if len(result) < len(pairs):
        raise ValueError("repeated key")
    return result
