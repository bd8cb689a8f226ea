"""Other formats' names for our keys and types. Another agent's format is often a few entries here."""

from typing import Any

_MULTI_FLAGS = "multiSelect is_multi_select multiple allow_multiple allowMultiple"
FORM = {"toolSummary": "title", "toolAction": "description"}
QUESTION = {
    **dict.fromkeys(_MULTI_FLAGS.split(), "multi"),
    **dict.fromkeys(("custom", "allowFreeformInput", "isOther", "allowOther"), "write_in"),
    **dict.fromkeys(("secret", "isSecret"), "is_secret"),
    "follow_up": "options",
    "codeBlock": "content",
}
OPTION = {"text": "label description", "id": "value", "preview": "preview", "code": "content"}
CONTENT = {"code": "source"}

# Other formats put these on a question of any type.
FLAGS = ("multi", "write_in", "is_secret")
MISTAKEN_FLAGS = {"multi": "multi"}

# Normalized keys under which a tool call holds its arguments.
ENVELOPES = "input toolinput arguments params args parameters function toolcall toolcalls".split()  # noqa: SIM905

# Other names of the types, normalized. A `choice` is a single or a multi, as the question's flag says.
TYPES = {
    name: kind
    for kind, names in {
        "choice": "choice select radio singleselect singlechoice dropdown list rawlist expand",
        "multi": "checkbox checkboxes multiple multiselect multichoice multiplechoice",
        "yesno": "yesno",
        "boolean": "confirm boolean bool",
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

# Those that are no mistake, since we document them or an agent's own tool has them.
FOREIGN_TYPES = ("choice", "yesno", "confirm", "boolean", "password", "ranking")


def add_code_block(models: dict[str, Any]) -> None:
    """Add pi-interview's `codeBlock` and `code` to the models of our JSON Schema."""
    fields = models["Content"]["properties"]
    models["CodeBlock"] = {
        "description": "The older form of content, with code in place of source.",
        "type": "object",
        "properties": {"code" if name == "source" else name: field for name, field in fields.items()},
        "required": ["code"],
    }
    for model, name in (("Question", "codeBlock"), ("Option", "code")):
        models[model]["properties"][name] = {"$ref": "#/$defs/CodeBlock", "deprecated": True}
