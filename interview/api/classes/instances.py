"""Building an instance of the answers, and putting the class's objections on the fields."""

import re
from dataclasses import MISSING
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any

import msgspec

from interview.api.classes.fields import SCALARS, TIME_EXAMPLES, Field, is_pydantic
from interview.api.classes.questions import option_value
from interview.errors import Refusal
from interview.languages import Translator
from interview.question_types.number_parser import parse_number
from interview.question_types.text_rules import EXAMPLES
from interview.runtime.caller import WHOLE_FORM


class Builder:
    """One try at one submit's answers. `messages` then has the objections, by question id."""

    def __init__(self, answers: dict[str, Any], t: Translator) -> None:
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
        answer = self._answers.get(field.id)
        if field.children and (answer or not field.is_optional_group):
            return self.instance(field, as_data=by_pydantic and not issubclass(field.type, msgspec.Struct))
        if answer is None or answer == [] or field.children:
            return _empty(field)
        try:
            if not field.is_list:
                value = self._one(field, answer, by_pydantic)
                if not by_pydantic and field.type in (str, *TIME_EXAMPLES):
                    _constrain(value, field.type, field.facts)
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
            item = self._one(field, parse_number(answer) if is_number else answer, by_pydantic)
            if not by_pydantic and field.type in (str, int, float):
                _constrain(item, field.type, field.item_facts)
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
        if field.type in TIME_EXAMPLES or (field.is_list and "format" in field.schema):
            try:
                return getattr(field.type, "fromisoformat", field.type)(answer)
            except ValueError:
                example = TIME_EXAMPLES.get(field.type) or EXAMPLES[field.schema["format"]]
                raise ValueError(self._t("refusal.wrong_format", example=example)) from None
        if field.type is int and answer != int(answer):
            raise ValueError(self._t("refusal.not_whole"))
        if field.type in SCALARS:
            convert = getattr(field.type, "fromisoformat", field.type)
            return convert(str(answer) if field.type is Decimal else answer)
        return answer if by_pydantic else self._validated(field, answer)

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


def _empty(field: Field) -> Any:
    if field.may_be_absent or field.default in ("", [], (), set()):
        return MISSING
    if field.nullable:
        return None
    return field.container() if field.is_list else MISSING


def _constrain(value: Any, kind: type, facts: dict[str, Any]) -> None:
    """The constraints that no question can hold, such as those of a list that is typed in."""
    rules = {name: rule for name, rule in facts.items() if name not in ("title", "description")}
    if isinstance(pattern := rules.get("pattern"), re.Pattern):
        rules["pattern"] = f"(?i){pattern.pattern}" if pattern.flags & re.IGNORECASE else pattern.pattern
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
