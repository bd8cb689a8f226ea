"""Every key and type name that is understood. Another agent's format is a few entries here."""

from interview.question_types import NAMES, question_class
from interview.reader.fields import Names

FORM = Names(
    "title description questions",
    foreign={"toolSummary": "title", "toolAction": "description"},
    unused="$schema repairs metadata answers annotations",
)

_MULTI_FLAGS = "multiSelect is_multi_select multiple allow_multiple allowMultiple"

QUESTION = Names(
    " ".join(["type", *(key for name in NAMES for key in question_class(name).__struct_encode_fields__)]),
    foreign={
        **dict.fromkeys(_MULTI_FLAGS.split(), "multi"),
        **dict.fromkeys(("custom", "allowFreeformInput", "isOther"), "write_in"),
        "follow_up": "options",
        "codeBlock": "content",
    },
    loose={
        "prompt": "question",
        "question_text": "question",
        "text": "question context",
        "title": "question header",
        "label": "question header",
        "message": "question context",
        "description": "context",
        "choices": "options",
        "suggestions": "options",
        "multi": "multi",
        "question_type": "type",
        "minimum": "min",
        "maximum": "max",
    },
    unused="task_progress",
)

OPTION = Names(
    "label description value content recommended conviction",
    foreign={"text": "label description", "id": "value", "preview": "preview", "code": "content"},
    loose={"title": "label", "name": "label", "answer": "label", "markdown": "preview"},
    unused="mode",
)

CONTENT = Names(
    "source lang file lines highlights title showSource",
    foreign={"code": "source"},
    loose={"text": "source", "language": "lang"},
)

MEDIA = Names(
    "type src alt table chart mermaid html caption position maxHeight",
    loose={
        "url": "src",
        "path": "src",
        "title": "caption",
        # A payload under a general name, or a table's parts outside their `table`.
        **dict.fromkeys(("source", "code", "content"), "source"),
        **{name: name for name in ("headers", "rows", "highlights")},
    },
)

TABLE = Names("headers rows highlights", loose={"columns": "headers"})

# Folded keys under which a tool call holds its arguments.
ENVELOPES = ("input", "toolinput", "arguments", "params", "args", "parameters", "function", "toolcalls")

# Folded type names. A `choice` is a single or a multi, as the question's flag says.
TYPES = {
    name: kind
    for kind, names in {
        "single": "single",
        "choice": "choice select radio singleselect singlechoice dropdown",
        "multi": "multi checkbox checkboxes multiple multiselect multichoice multiplechoice",
        "yesno": "yesno confirm boolean bool",
        "text": "text textarea string input freetext freeform",
        "number": "number float",
        "integer": "integer int",
        "image": "image",
        "info": "info",
    }.items()
    for name in names.split()
}
