"""Every key and type name that is understood. Another agent's format is a few entries here."""

from functools import cache

from interview.question_types import question_class
from interview.reader.objects import Keys

FORM = Keys(
    "title description thread last from questions",
    foreign={"toolSummary": "title", "toolAction": "description"},
    unused="$schema repairs metadata answers annotations",
)

_MULTI_FLAGS = "multiSelect is_multi_select multiple allow_multiple allowMultiple"

# The keys that most types share. `question_keys` adds a type's own, so that only those in use are imported.
QUESTION = Keys(
    "id type question header context weight content media required when "
    "options recommended conviction write_in placeholder default min max step unit",
    foreign={
        **dict.fromkeys(_MULTI_FLAGS.split(), "multi"),
        **dict.fromkeys(("custom", "allowFreeformInput", "isOther", "allowOther"), "write_in"),
        **dict.fromkeys(("secret", "isSecret"), "is_secret"),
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
        "name": "id header",
        "choices": "options",
        "suggestions": "options",
        "multi": "multi",
        "question_type": "type",
        "minimum": "min",
        "maximum": "max",
    },
    unused="task_progress",
    customary="prompt title message",
)

OPTION = Keys(
    "label description value content media recommended conviction",
    foreign={"text": "label description", "id": "value", "preview": "preview", "code": "content"},
    loose={"title": "label", "name": "label", "answer": "label", "markdown": "preview"},
    unused="mode",
)

CONTENT = Keys(
    "source lang file lines highlights title showSource",
    foreign={"code": "source"},
    loose={"text": "source", "language": "lang", "path": "file"},
)

MEDIA = Keys(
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

RECOMMENDATION = Keys(
    "option context conviction",
    loose={
        **dict.fromkeys(("label", "value", "id"), "option"),
        **dict.fromkeys(("reason", "rationale", "description"), "context"),
    },
)

TABLE = Keys("headers rows highlights", loose={"columns": "headers"})

# Normalized keys under which a tool call holds its arguments.
ENVELOPES = (
    "input",
    "toolinput",
    "arguments",
    "params",
    "args",
    "parameters",
    "function",
    "toolcall",
    "toolcalls",
)

# Other names of the types, normalized. A `choice` is a single or a multi, as the question's flag says.
TYPES = {
    name: kind
    for kind, names in {
        "choice": "choice select radio singleselect singlechoice dropdown list rawlist expand",
        "multi": "checkbox checkboxes multiple multiselect multichoice multiplechoice",
        "yesno": "yesno confirm boolean bool",
        "text": "textarea string input freetext freeform editor",
        "number": "float range",
        "integer": "integer int",
        "secret": "password",
        "rank": "ranking",
        "grid": "matrix",
    }.items()
    for name in names.split()
}

# The types that only octto has, normalized. `dialects/octto.py` makes their fields ours.
OCTTO_TYPES = {
    **dict.fromkeys(("pickone", "showoptions", "thumbs", "emojireact"), "single"),
    **dict.fromkeys(("asktext", "askcode", "askfile"), "text"),
    **dict.fromkeys(("showplan", "showdiff", "reviewsection"), "review"),
    **dict.fromkeys(("rate", "rating"), "grid"),
    "pickmany": "multi",
    "askimage": "image",
    "slider": "number",
}

# Those that are no mistake, since an agent's own tool has them.
FOREIGN_TYPES = ("choice", "yesno", "password", "ranking")


@cache
def question_keys(type_name: str) -> Keys:
    """The keys of a question of one type."""
    return QUESTION.extended(question_class(type_name).__struct_encode_fields__)


@cache
def item_keys(native: tuple[str, ...]) -> Keys:
    """The keys of an object in a type's own list, such as a row, with the usual mistakes for them."""
    loose = {
        **dict.fromkeys(("title", "name", "text", "question"), "label"),
        "context": "description",
        "group": "header",
        "default": "recommended",
    }
    return Keys("", loose={key: name for key, name in loose.items() if name in native}).extended(native)
