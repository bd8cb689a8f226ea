"""The tools as a model sees them. They are sent with every request, so each word counts."""

from mcp.types import Tool, ToolAnnotations

_ASK = """\
Ask the person questions in a form. Use it for decisions and requirements that only they can give, and ask \
everything in one call. Example questions:
[{"id":"db","question":"Which database?","context":"Why it matters.","options":["SQLite",\
{"label":"PostgreSQL","description":"Needs a server."}],"recommended":"SQLite"},\
{"id":"extras","type":"multi","question":"Which extras?","options":["Auth","Search"],"when":{"db":"SQLite"}},\
{"id":"notes","type":"text","question":"Anything else?"}]
Types: single, multi, text, number, image (upload), info (no answer). Leave out "Other": every choice has a \
write-in. A recommended option is preselected, unless "conviction":"slight". A question or option can show \
"content":{"source","lang"} (code, diff, md). A question can show "media":{"type":"mermaid","mermaid"} or \
{"type":"image","src"}.
While the status is "open", call interview_wait. A cancel or a timeout approves nothing."""

# Asking changes nothing in the project, which spares the person an approval prompt before each form.
_HARMLESS = ToolAnnotations(read_only_hint=True, open_world_hint=False)

TOOLS = [
    Tool(
        name="interview",
        description=_ASK,
        # Loose on purpose: a client would refuse what the reader can mend.
        input_schema={
            "type": "object",
            "properties": {
                "questions": {
                    "description": "The list of questions, or the path of a JSON file.",
                    "anyOf": [{"type": "array", "items": {}}, {"type": "object"}, {"type": "string"}],
                },
                "title": {"type": "string"},
                "description": {"type": "string"},
                "timeout": {"type": "number", "description": "Idle seconds. Best left out."},
            },
            "required": ["questions"],
        },
        annotations=_HARMLESS,
    ),
    Tool(
        name="interview_wait",
        description='Wait for an open form\'s result. Call it again while the status is "open".',
        input_schema={
            "type": "object",
            "properties": {"id": {"type": "string", "description": "By default, your latest form."}},
        },
        annotations=_HARMLESS,
    ),
]
