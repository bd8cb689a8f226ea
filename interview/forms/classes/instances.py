"""Building an instance of the answers, and putting the class's objections on the fields."""

import operator
import os
import re
from collections.abc import Collection, Mapping
from dataclasses import MISSING
from datetime import date
from decimal import Decimal
from pathlib import Path, PurePath
from typing import Annotated, Any

import msgspec

from interview.forms.classes.fields import SCALARS, TIME_EXAMPLES, Field, is_pydantic
from interview.forms.classes.questions import option_value
from interview.languages import Translator
from interview.model.answer import AnyAnswer
from interview.model.draft import WHOLE_FORM
from interview.question_types.number_parser import number_literal, parse_number
from interview.question_types.text_rules import EXAMPLES
from interview.system.errors import Refusal

_BOUNDS = {
    "ge": (operator.ge, "refusal.too_low"),
    "gt": (operator.gt, "refusal.not_above"),
    "le": (operator.le, "refusal.too_high"),
    "lt": (operator.lt, "refusal.not_below"),
}


class Builder:
    """One try at one submit's answers. `messages` then has the objections, by question id."""

    def __init__(self, answers: Mapping[str, AnyAnswer], t: Translator) -> None:
        self.messages: dict[str, str] = {}
        self._answers, self._t = answers, t

    def instance(self, group: Field, *, as_data: bool = False) -> Any:
        """The group's instance, or None if there are objections. `as_data` is for a group inside a model."""
        before, by_pydantic = len(self.messages), as_data or is_pydantic(group.type)
        values = {field.name: self._value(field, by_pydantic) for field in group.children}
        values = {name: value for name, value in values.items() if value is not MISSING}
        if len(self.messages) > before:
            return None
        if as_data:
            return values
        if by_pydantic:
            return self._validated(group, values)
        try:
            return group.type(**values)
        except (ValueError, TypeError, AssertionError) as error:
            self._object(_named(group, str(error)), str(error) or repr(error))
            return None

    def _value(self, field: Field, by_pydantic: bool) -> Any:
        """MISSING leaves it to the class."""
        asked = self._answers.get(field.id)
        answer = asked.value() if asked else None
        if field.children and (answer or not field.is_optional_group):
            return self.instance(field, as_data=by_pydantic and not issubclass(field.type, msgspec.Struct))
        if answer is None or answer == [] or field.children:
            return _empty(field)
        try:
            if not field.is_list:
                if field.type is Decimal:
                    return _exact(field, self._answers[field.id])
                value = self._one(field, answer, by_pydantic)
                if not by_pydantic and field.type in (str, date, *TIME_EXAMPLES):
                    self._check(value, field.type, field.facts)
                return value
            lines = answer if field.choices else filter(None, map(str.strip, answer.split("\n")))
            items = field.container(self._item(field, each, by_pydantic) for each in lines)
            _constrain(list(items), list, field.facts)
        except ValueError as error:
            self._object(field.id, str(error))
            return None
        return items

    def _item(self, field: Field, answer: Any, by_pydantic: bool) -> Any:
        try:
            is_number = field.schema.get("type") in ("integer", "number")
            parse = number_literal if field.type is Decimal else parse_number
            # Typed, 1.500 could be two numbers. As a default it is only one.
            is_default = isinstance(field.default, Collection) and answer in map(str, field.default)
            is_read = is_number and not (is_default and field.type is Decimal)
            item = self._one(field, parse(answer) if is_read else answer, by_pydantic)
            if not by_pydantic and field.type in (str, int, float, Decimal, date, *TIME_EXAMPLES):
                self._check(item, field.type, field.item_facts)
        except (Refusal, ValueError) as error:
            reason = self._t.explain(error) if isinstance(error, Refusal) else error
            raise ValueError(f"{answer}: {reason}") from None
        return item

    def _one(self, field: Field, answer: Any, by_pydantic: bool) -> Any:
        if field.choices:
            return next(each for each in field.choices if _is_same(option_value(each), answer))
        if field.schema.get("format") == "password":
            answer = Path(answer).read_bytes().decode()
        elif isinstance(answer, str) and answer != field.default:
            # People end a field with Enter.
            answer = answer.rstrip("\n") if field.type is str else answer.strip()
        if field.type in (Path, PurePath) and (field.is_list or answer != str(field.default)):
            # As a shell would take it. A file manager's "Copy as path" adds the quotes.
            answer = os.path.expanduser(re.sub(r"""^(["'])(.+)\1$""", r"\2", answer))  # noqa: PTH111
        if field.type in TIME_EXAMPLES or (field.is_list and "format" in field.schema):
            try:
                return getattr(field.type, "fromisoformat", field.type)(answer)
            except ValueError:
                example = TIME_EXAMPLES.get(field.type) or EXAMPLES[field.schema["format"]]
                raise ValueError(self._t("refusal.wrong_format", example=example)) from None
        if field.type is int:
            if answer != int(answer):
                raise ValueError(self._t("refusal.not_whole"))
            return int(Decimal(str(answer)))  # The float 1e30 has other digits than were typed.
        if field.type in SCALARS:
            return getattr(field.type, "fromisoformat", field.type)(answer)
        return answer if by_pydantic else self._validated(field, answer)

    def _check(self, value: Any, kind: type, facts: dict[str, Any]) -> None:
        """Raises `ValueError`. The bounds are compared here, since msgspec has none for dates or decimals."""
        for name, (holds, key) in _BOUNDS.items():
            limit = facts.get(name)
            if limit is not None and not holds(value, Decimal(str(limit)) if kind is Decimal else limit):
                raise ValueError(self._t(key, limit=str(limit)))
        if pattern := facts.get("pattern"):
            import regex  # Unlike `re`, it knows the Unicode classes that pydantic's patterns may have.

            compiled = pattern if isinstance(pattern, re.Pattern) else regex.compile(pattern)
            if not compiled.search(value):
                raise ValueError(self._t("refusal.no_match", pattern=compiled.pattern))
        if kind is not Decimal:
            _constrain(value, kind, facts)

    def _validated(self, field: Field, value: Any) -> Any:
        from pydantic import TypeAdapter, ValidationError

        try:
            return TypeAdapter(field.type).validate_python(value, strict=False, by_name=True, by_alias=False)
        except ValidationError as error:
            for each in error.errors():
                at = field
                for part in each["loc"]:
                    at = next((child for child in at.children if child.name == part), at)
                message = re.sub(r"^(Value error|Assertion failed), ", "", each["msg"])
                self._object(_named(at, message) if at.children else at.id, message)
            return None

    def _object(self, id: str, message: str) -> None:
        self.messages[id] = f"{self.messages[id]} {message}" if id in self.messages else message


def _exact(field: Field, answer: AnyAnswer) -> Any:
    """A decimal as it was typed, or as its default is. The question's own value has been through a float."""
    text = answer.entry.text
    return Decimal(str(field.default) if text == answer.initial_entry().text else number_literal(text))


def _empty(field: Field) -> Any:
    if field.may_be_absent or field.has_blank_default or field.default in ([], (), set()):
        return MISSING
    if field.nullable:
        return None
    return field.container() if field.is_list else MISSING


def _constrain(value: Any, kind: type, facts: dict[str, Any]) -> None:
    """The constraints that no question can hold, such as those of a list that is typed in."""
    rules = {
        name: rule
        for name, rule in facts.items()
        if name not in ("title", "description", "pattern", *_BOUNDS)
    }
    try:
        msgspec.convert(value, Annotated[kind, msgspec.Meta(**rules)])
    except msgspec.ValidationError as error:
        raise ValueError(str(error).replace("`array`", "a list").replace("`", "")) from None


def _is_same(value: Any, answer: Any) -> bool:
    return bool(value == answer) and isinstance(value, bool) == isinstance(answer, bool)


def _named(group: Field, message: str) -> str:
    """Where a message about a whole class goes: on the first of its fields that it names."""
    ids = {field.name.lower(): field.id for field in group.children if not field.children}
    # A short word such as "a" or "to" counts as a name only in quotes.
    words = re.findall(r"\w{3,}|(?<=[`'\"])\w+(?=[`'\"])", message.lower())
    return next((ids[word] for word in words if word in ids), WHOLE_FORM)
