"""A class's fields as a form. They go through the reader as an elicitation request, which has the rules."""

import re
from collections.abc import Iterator
from dataclasses import MISSING
from datetime import date, time
from decimal import Decimal
from enum import Enum
from typing import Any

from msgspec.structs import replace

from interview.forms.classes.fields import TIME_EXAMPLES, Field, own_docstring
from interview.forms.loading import Questionnaire, load
from interview.languages import Translator
from interview.model.form import Question, Scalar

_NUMBER_RULES = {
    "ge": "minimum",
    "gt": "exclusiveMinimum",
    "le": "maximum",
    "lt": "exclusiveMaximum",
    "multiple_of": "multipleOf",
}
_TEXT_RULES = {"min_length": "minLength", "max_length": "maxLength", "pattern": "pattern"}
_LIST_RULES = {"min_length": "minItems", "max_length": "maxItems"}


def questionnaire_of(root: Field, t: Translator) -> Questionnaire:
    """The form that asks for every field. Raises `QuestionsError`."""
    asked = {field.id: (field, groups) for field, groups in _asked(root, ())}
    schema = {
        "title": _words(root.name.partition("[")[0]),
        "description": own_docstring(root.type) or "",
        "properties": {id: _property(field, t) for id, (field, _) in asked.items()},
        "required": [id for id, (field, _) in asked.items() if _is_required(field)],
    }
    loaded = load({"requestedSchema": schema})
    questions = tuple(_finished(each, *asked[each.id], t) for each in loaded.form.questions)
    return replace(loaded, form=replace(loaded.form, questions=questions))


def option_value(choice: Any) -> Scalar:
    """What the option for a literal or an enum's member yields."""
    if not isinstance(choice, Enum):
        return choice  # type: ignore[no-any-return]
    return choice.value if isinstance(choice.value, str | int | float) else choice.name


def _asked(group: Field, outer: tuple[Field, ...]) -> Iterator[tuple[Field, tuple[Field, ...]]]:
    """Each field that has a question, with the groups that it is in. An optional group asks yes or no."""
    for field in group.children:
        if not field.children or field.is_optional_group:
            yield field, outer
        yield from _asked(field, (*outer, field))


def _is_required(field: Field) -> bool:
    """A default is shown filled in. Were it used after the person cleared it, nobody would have given it."""
    if field.nullable or field.may_be_absent or field.default is None:
        return False
    return bool(field.facts.get("min_length")) if field.is_list else not field.has_blank_default


def _property(field: Field, t: Translator) -> dict[str, Any]:
    texts = {"title": _title(field), "description": field.facts.get("description")}
    has_default = field.default is not MISSING and field.default is not None and not field.has_blank_default
    if field.children:
        question = t("page.include", name=texts["title"])
        return {**texts, "title": question, "type": "boolean", "default": has_default}
    defaults = [] if not has_default else list(field.default) if field.is_list else [field.default]
    if field.choices:
        options = {"oneOf": [{"const": option_value(each), "title": _label(each)} for each in field.choices]}
        kind = {"type": "array", "items": options, **_rules(field, _LIST_RULES)} if field.is_list else options
        return {**texts, **kind, "default": [option_value(each) for each in defaults]}
    if field.is_list:
        return {**texts, "type": "string", "default": "\n".join(map(_text, defaults))}
    if field.schema.get("format") == "password":
        return {**texts, "type": "string", "format": "password"}
    if field.schema["type"] == "string":
        rules = _rules(field, _TEXT_RULES) if field.type is str else {}
        return {**texts, **field.schema, **rules, "default": "".join(map(_text, defaults))}
    default = _plain(field.default) if has_default else None
    return {**texts, **field.schema, **_rules(field, _NUMBER_RULES), "default": default}


def _finished(question: Question, field: Field, groups: tuple[Field, ...], t: Translator) -> Question:
    """With what an elicitation request has no words for."""
    changes: dict[str, Any] = {
        "header": " › ".join(map(_title, groups)) or None,
        "when": {group.id: (True,) for group in groups if group.is_optional_group} or None,
    }
    if field.schema.get("format") == "password":
        changes["required"] = question.required and field.default is MISSING  # Its default can't be shown.
    if not field.choices and (field.is_list or field.type in TIME_EXAMPLES):
        changes["placeholder"] = t("page.one_per_line") if field.is_list else TIME_EXAMPLES[field.type]
    return replace(question, **changes)


def _rules(field: Field, names: dict[str, str]) -> dict[str, Any]:
    # A compiled pattern has flags that its text doesn't tell, so that is left to the class.
    given = {key: field.facts.get(name) for name, key in names.items()}
    return {key: _plain(value) for key, value in given.items() if not isinstance(value, re.Pattern)}


def _plain(value: Any) -> Any:
    return float(value) if isinstance(value, Decimal) else value


def _text(value: Any) -> str:
    return value.isoformat() if isinstance(value, date | time) else str(value)


def _label(choice: Any) -> str:
    if isinstance(choice, bool):
        return "Yes" if choice else "No"
    if isinstance(choice, Enum):
        return choice.value if isinstance(choice.value, str) else _words(choice.name.lower())
    return str(choice)


def _title(field: Field) -> str:
    return str(field.facts.get("title") or _words(field.name))


def _words(name: str) -> str:
    """`max_retries` and `MaxRetries` are both "Max retries"."""
    words = re.sub(r"(?<=[a-z\d])[A-Z](?=[a-z])", lambda match: f" {match[0].lower()}", name)
    words = words.replace("_", " ").strip() or name
    return words[0].upper() + words[1:]
