"""One question, from its fields."""

from collections.abc import Collection
from functools import cache
from typing import Any, Literal

from interview.model.form import Question
from interview.question_types import NAMES, question_class
from interview.reader.diagnostics import show, show_some
from interview.reader.fields.context import Context
from interview.reader.fields.field_reader import QuestionFields
from interview.reader.fields.option_index import OptionIndex
from interview.reader.keys import FOREIGN_TYPES, QUESTION, TYPES, question_keys
from interview.reader.scalars import normalize

_WEIGHTS: tuple[Literal["critical", "minor"], ...] = ("critical", "minor")
_CHOICES = ("", "single", "multi", "choice", "yesno")
"""The stated types that become a single or a multi if there are options, and else a text."""


def question_fields(raw: dict[str, Any], place: str, context: Context) -> QuestionFields:
    """The fields of a question, by the keys of the type that it states."""
    written = next((raw[key] for key in raw if QUESTION.find(key) in ("type", "question_type")), None)
    stated = _stated_type(written)
    keys = question_keys(stated) if stated in NAMES else QUESTION
    if stated in _CHOICES and not any(QUESTION.targets.get(key) == ["options"] for key in raw):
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
    written = "secret" if fields.flag("is_secret") else fields.get("type")
    stated = _stated_type(written)
    if stated is None:
        fields.diagnostics.problem(
            fields.at("type"), f"{show(written)} is no type. Use one of {show_some(NAMES)}."
        )
        fields.option_index(write_in=False)  # For the problems that they have too.
        return None
    if stated == "yesno" and not fields.get("options"):
        fields.put("options", ["Yes", "No"])
    if stated == "integer" and (fields.number("step") or 0) <= 0:
        fields.put("step", 1)
    name = _type(fields, stated)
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
    """The keys that suit a type. Other agents' formats put a `write_in` flag on every question."""
    kind = question_class(name)
    keys = {"type", "write_in", "multi", "is_secret", *kind.__struct_encode_fields__}
    if "recommended" in keys:
        keys.add("default")
    return keys if kind.takes_answer else keys - {"required"}


def _stated_type(written: object) -> str | None:
    """The type, or kind in `TYPES`, that a `type` names: "" if it names none, None if an unknown one."""
    if written is None or written == "":
        return ""
    if written in NAMES:
        return str(written)
    name = normalize(written) if isinstance(written, str) else ""
    kind = next((each for each in NAMES if normalize(each) == name), TYPES.get(name))
    return kind if name and kind in (*NAMES, *_CHOICES, "integer") else None


def _type(fields: QuestionFields, stated: str) -> str:
    multi, written = fields.flag("multi"), fields.get("type")
    if fields.flag("is_secret"):
        return stated
    if stated not in _CHOICES:
        kind = "number" if stated == "integer" else stated
    elif fields.option_index(write_in=True).entries:
        kind = "multi" if stated == "multi" or (multi and stated in ("", "choice")) else "single"
        if multi is not None and multi != (kind == "multi"):
            fields.repair(f"followed the type {show(written)}, not {show(fields.keys['multi'])}.")
    else:
        if stated:
            fields.repair(f'read a {show(written)} with no options as "text".')
        return "text"
    if stated and written != kind and written not in FOREIGN_TYPES:
        fields.repair(f"read the type {show(written)} as {show(kind)}.")
    return kind
