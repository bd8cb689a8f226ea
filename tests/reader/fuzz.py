"""Fuzzes the reader: `python -m tests.reader.fuzz [SECONDS [SEED]]`.

Whatever goes in, what comes out must be a sound form or a `QuestionsError`, and soon.
"""

import json
import sys
from contextlib import suppress
from functools import partial

from interview.reader import keys, native, read
from interview.reader.dialects import aliases
from interview.system.errors import QuestionsError
from tests.fuzzing import fuzz
from tests.reader.helpers import CASES, assert_sound
from tests.reader.strategies import sloppy

_RICH = {
    "title": "All",
    "questions": [
        {
            "id": "a",
            "type": "multi",
            "question": "A?",
            "options": ["x", {"label": "y", "value": 1}],
            "min": 1,
        },
        {
            "id": "b",
            "type": "number",
            "question": "B?",
            "min": 0,
            "step": 0.5,
            "default": 1,
            "when": {"a": "x"},
        },
        {"question": "C?", "content": {"source": "x", "lang": "py", "lines": "1", "highlights": [1]}},
        {
            "question": "D?",
            "options": [{"label": "x", "media": {"html": "<p>"}}, {"label": "Other", "description": "Say."}],
            "media": [
                {"type": "image", "src": "a.png", "maxHeight": 3},
                {"type": "table", "table": {"headers": ["h"], "rows": [[1.5]], "highlights": [0]}},
                {"type": "chart", "chart": {"type": "bar", "data": {"labels": ["l"]}}},
            ],
        },
    ],
}
_FOREIGN = [
    {"type": "rate", "config": {"question": "A?", "min": 0, "max": 3, "step": 1, "labels": {"min": "x"}}},
    {"type": "slider", "config": {"question": "B?", "max": 3, "defaultValue": 1, "labels": {"max": "x"}}},
    {"type": "confirm", "config": {"question": "C?", "yesLabel": "x"}},
    {"type": "list", "name": "d", "message": "D?", "choices": [{"name": "x", "value": 3}, "y"], "default": 0},
]
_SCHEMA = {
    "properties": {"a": {"type": "boolean"}, "b": {"oneOf": [{"const": 1}, {"$ref": "#/$defs/c"}]}},
    "$defs": {"c": {"anyOf": [{"enum": ["x"], "title": "X"}, {"type": "null"}]}},
}
_APPROVALS = [
    {
        "action_requests": [{"name": "a", "args": {"b": "x\ny"}, "description": "C"}],
        "review_configs": [{"action_name": "a", "allowed_decisions": ["approve", "edit"]}],
    },
    [{"type": "tool_approval_item", "raw_item": {"call_id": "c", "name": "a", "arguments": "{}"}}],
    [
        {"type": "TOOL_CALL_START", "toolCallId": "t", "toolCallName": "a"},
        {"id": "i", "reason": "tool_call", "toolCallId": "t", "metadata": {}, "responseSchema": _SCHEMA},
    ],
]
_TABLES = (keys.FORM, keys.QUESTION, keys.OPTION, keys.CONTENT, keys.MEDIA, keys.TABLE)
_KEYS = [
    *(key for table in _TABLES for key in table.targets),
    *aliases.ENVELOPES,
    *keys.RECOMMENDATION.targets,
    *("config", "inputRequests", "schema", "labels", "sections", "before", "after", "pros", "emojis", "rows"),
    *("requestedSchema", "properties", "enum", "enumNames", "oneOf", "anyOf", "const", "items", "$ref"),
    *("multipleOf", "exclusiveMinimum", "exclusiveMaximum", "minItems", "a", "q1", "", "\ud800"),
]
_VALUES = [
    *(None, True, False, 0, 1, -1, 2.5, 1e308, -1e308, 5e-324, 2**64, 10**307, 10**400, float("nan"), [], {}),
    *(
        "",
        " ",
        "x",
        "y",
        "a",
        "q1",
        "true",
        "3",
        "1e5",
        "²",
        "Other",
        "x (Recommended)",
        "(Recommended)",
        "\0",
        "\udfff",
    ),
    *(
        "slight",
        "strong",
        "array",
        "table",
        "chart",
        "html",
        "[",
        '["x"]',
        '{"a": "x"}',
        "~",
        "file:///a",
        "#/a/b",
    ),
    *aliases.TYPES,
    *aliases.OCTTO_TYPES,
    *("**x (Recommended: y)**", "x (Recommended) - y", "Other (please say)", r"Gr\u00f6\u00dfe", r"A.\n\nB"),
]
_PIECES = [
    *"\"'“”‘’„[]{},:，：\\/#*\n\r\t \0\ufeff<>&-.0e",
    *("//", "/*", "*/", "```", "\\u", "\\ud800", "\\x", "\\U00110000", "null", "None", "1e999", "1.10", "]}"),
    *("<suggest>", "</suggest>", "<question>", "</question>", "<options>", "<![CDATA[", "&#0;", "&#xd800;"),
]


def seeds():
    """Sample inputs, as texts and as data."""
    texts = [path.read_text("utf-8", "replace") for path in sorted(CASES.glob("*.*"))]
    data = [_RICH] * 6 + [_FOREIGN] * 3 + _APPROVALS
    for text in texts:
        with suppress(ValueError):
            data.append(json.loads(text))
        with suppress(QuestionsError):
            data.append(native(read(text.encode())))
    return texts, data


def mutate_data(value, random):
    """A copy of the data with one change somewhere in it."""
    if isinstance(value, dict | list) and value and random.random() < 0.85:
        value = value.copy()
        key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        roll = random.random()
        if roll < 0.7:
            value[key] = mutate_data(value[key], random)
        elif roll < 0.75:
            del value[key]
        elif isinstance(value, list):
            value.append(mutate_data(value[key], random) if roll < 0.9 else value[key])
        else:
            value[random.choice(_KEYS)] = value.pop(key) if roll < 0.8 else random.choice(_VALUES)
        return value
    wrapped = [[value], {random.choice(_KEYS): value}, json.dumps(value)]
    return random.choice(_VALUES if random.random() < 0.6 else wrapped)


def mutate_text(text, random):
    """The text with one piece added, removed or repeated."""
    start = random.randrange(len(text) + 1)
    end = start + random.choice([0, 0, 1, 1, 2, 10, 60])
    middle = random.choice(["", random.choice(_PIECES), random.choice(_PIECES), text[start:end] * 2])
    return text[:start] + middle + text[end:]


def make_input(texts, data, random):
    """One more input: data, or bytes."""
    value = random.choice(data)
    for _ in range(random.randrange(7)):
        value = mutate_data(value, random)
    if isinstance(value, dict | list) and random.random() < 0.4:
        return value
    text = random.choice([json.dumps(value), sloppy(value, random), random.choice(texts)])
    for _ in range(random.randrange(4)):
        text = mutate_text(text, random)
    return text.encode(errors="replace")


def outcome(given):
    """Whether the input is "read" or "refused". Anything else raises."""
    try:
        reading = read(given)
    except QuestionsError as error:
        assert str(error).encode()
        return "refused"
    assert_sound(reading)
    return "read"


if __name__ == "__main__":
    sys.exit(fuzz(partial(make_input, *seeds()), outcome))
