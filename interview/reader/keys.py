"""Every key that is understood: ours, the usual mistakes for them, and those of `dialects.aliases`."""

from functools import cache

from interview.question_types import question_class
from interview.reader.dialects import aliases
from interview.reader.objects import Keys

FORM = Keys(
    "title description thread last from questions",
    foreign=aliases.FORM,
    unused="$schema repairs metadata answers annotations",
)

# The keys that most types share. `question_keys` adds a type's own, so that only those in use are imported.
QUESTION = Keys(
    "id type question header context weight content media required when "
    "options recommended conviction write_in placeholder default min max step unit",
    foreign=aliases.QUESTION,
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
        **aliases.MISTAKEN_FLAGS,
        "question_type": "type",
        "minimum": "min",
        "maximum": "max",
    },
    unused="task_progress",
    customary="prompt title message",
)

OPTION = Keys(
    "label description value content media recommended conviction",
    foreign=aliases.OPTION,
    loose={"title": "label", "name": "label", "answer": "label", "markdown": "preview"},
    unused="mode",
)

CONTENT = Keys(
    "source lang file lines highlights title showSource git",
    foreign=aliases.CONTENT,
    loose={"text": "source", "language": "lang", "path": "file"},
    unused="pictures",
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
