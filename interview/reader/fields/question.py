"""One question, from its fields."""

from collections.abc import Collection
from functools import cache
from typing import Any, Literal

from interview.model.form import Question
from interview.question_types import NAMES, question_class
from interview.reader.diagnostics import show, show_some
from interview.reader.dialects.aliases import FLAGS
from interview.reader.dialects.type_names import CHOICES, settle_type, stated_type
from interview.reader.fields.context import Context
from interview.reader.fields.field_reader import QuestionFields
from interview.reader.fields.option_index import OptionIndex
from interview.reader.keys import QUESTION, question_keys

_WEIGHTS: tuple[Literal["critical", "minor"], ...] = ("critical", "minor")


def question_fields(raw: dict[str, Any], place: str, context: Context) -> QuestionFields:
    """The fields of a question, by the keys of the type that it states."""
    written = next((raw[key] for key in raw if QUESTION.find(key) in ("type", "question_type")), None)
    stated = stated_type(written)
    keys = question_keys(stated) if stated in NAMES else QUESTION
    if stated in CHOICES and not any(QUESTION.targets.get(key) == ["options"] for key in raw):
        keys = question_keys("text")
    return QuestionFields(raw, keys, place, context)


def read_question(
    fields: QuestionFields, id_: str, named: Collection[str]
) -> tuple[Question, OptionIndex] | None:
    """The question without its `when`, and its options' index. None if its type is unknown."""
    fields.named = named
    text = fields.text("question")
    if text is None:
        fields.problem('this question has no text. Add "question": "...".')
    if fields.get("format") == "password":  # As a JSON Schema says it.
        fields.put("is_secret", True)
        del fields.values["format"]
    written = "secret" if fields.flag("is_secret") else fields.get("type")
    stated = stated_type(written)
    if stated is None:
        fields.diagnostics.problem(
            fields.at("type"), f"{show(written)} is no type. Use one of {show_some(NAMES)}."
        )
        fields.option_index(write_in=False)  # For the problems that they have too.
        return None
    name = settle_type(fields, stated)
    for key in [key for key in fields.values if key not in _keys(name)]:
        if fields.get(key) in ([], "") or fields.get(key) is False:
            del fields.values[key]
        else:
            fields.ignore(key, f"it does nothing on the type {show(name)}")
    own = question_class(name).read(fields)
    shared: dict[str, Any] = {
        "id": id_,
        "question": text or "",
        "header": fields.text("header"),
        "context": fields.text("context"),
        "weight": fields.word("weight", _WEIGHTS),
        "content": fields.content(),
        "media": fields.media(),
        "required": bool(fields.flag("required")),
    }
    return question_class(name)(**(shared | own)), fields.index or OptionIndex(())


@cache
def _keys(name: str) -> set[str]:
    """The keys that suit a type."""
    kind = question_class(name)
    keys = {"type", *FLAGS, *kind.__struct_encode_fields__}
    if "recommended" in keys:
        keys.add("default")
    return keys if kind.takes_answer else keys - {"required"}
