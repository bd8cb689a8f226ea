"""The tools as a model sees them. They are sent with every request, so each word counts."""

from pathlib import Path

from mcp.types import Tool, ToolAnnotations

# It lives with the pi extension, which has the same description and must be whole in its own folder.
_DESCRIPTION = (Path(__file__).parent.parent / "pi" / "description.txt").read_text("utf-8").strip()
_TEXT, _OBJECT = {"type": "string"}, {"type": "object"}

# Some clients turn items that have no type into strings. Others check a call against the schema, and
# would refuse what the reader can mend, so it names few fields and allows any others.
_QUESTION = {
    **_OBJECT,
    "properties": {
        "id": _TEXT,
        "type": _TEXT,
        "question": _TEXT,
        "options": {"type": "array", "items": {"anyOf": [_TEXT, _OBJECT, {"type": "number"}]}},
    },
    "additionalProperties": True,
}
# Vertex AI refuses an `anyOf` that has a description beside it.
_QUESTIONS = {
    "anyOf": [
        {"type": "array", "items": _QUESTION},
        {"type": "array", "items": _TEXT},
        _OBJECT,
        {**_TEXT, "description": "The path of a JSON file."},
    ]
}

# Asking changes nothing in the project, which spares the person an approval prompt before each form.
_HARMLESS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
# Past 50,000, Claude Code would show the model only the start of a result.
_LONG_RESULTS = {"anthropic/maxResultSizeChars": 100_000}

TOOLS = [
    Tool(
        name="interview",
        description=_DESCRIPTION,
        input_schema={
            **_OBJECT,
            "properties": {
                "questions": _QUESTIONS,
                "title": _TEXT,
                "description": _TEXT,
                "thread": _TEXT,
                "last": {"type": "boolean"},
                "from": {**_TEXT, "description": "Who asks. By default, your client."},
                "key": {
                    **_TEXT,
                    "description": "Names this form. A repeated call gets it again, or its answers.",
                },
                "timeout": {"type": "number", "description": "Idle seconds. Best left out."},
            },
            "required": ["questions"],
        },
        annotations=_HARMLESS,
        _meta=_LONG_RESULTS,
    ),
    Tool(
        name="interview_wait",
        description="Get the result of a form that is still open, or whose call timed out.",
        input_schema={
            **_OBJECT,
            "properties": {
                "id": {**_TEXT, "description": "By default, your latest form."},
                "attempt": {"type": "integer", "description": "Counts up, so that no two calls are alike."},
            },
        },
        annotations=_HARMLESS,
        _meta=_LONG_RESULTS,
    ),
    Tool(
        name="interview_history",
        description="Search what the person answered in this project's earlier forms, before you ask again.",
        input_schema={
            **_OBJECT,
            "properties": {
                "query": {**_TEXT, "description": "Words that must all occur. Empty for the latest."}
            },
        },
        annotations=_HARMLESS,
    ),
    Tool(
        name="interview_tell",
        description="Leave markdown in the person's inbox. No reply comes.",
        input_schema={**_OBJECT, "properties": {"text": _TEXT, "title": _TEXT}, "required": ["text"]},
        annotations=_HARMLESS,
    ),
]
