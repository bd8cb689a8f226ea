"""The fields of a dataclass, a TypedDict, a msgspec Struct or a pydantic model, in one shape."""

import dataclasses
import inspect
import math
from collections import abc
from collections.abc import Iterator
from dataclasses import MISSING, dataclass
from datetime import date, datetime, time
from decimal import Decimal
from enum import Enum
from ipaddress import IPv4Address, IPv6Address
from pathlib import Path, PurePath
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NotRequired, Required, Union, get_args, get_origin, get_type_hints
from uuid import UUID

import msgspec

from interview.system.errors import QuestionsError

SCALARS: dict[Any, dict[str, Any]] = {
    str: {"type": "string"},
    int: {"type": "integer"},
    float: {"type": "number"},
    Decimal: {"type": "number"},
    Path: {"type": "string"},
    PurePath: {"type": "string"},
    date: {"type": "string", "format": "date"},
    datetime: {"type": "string"},
    time: {"type": "string"},
    UUID: {"type": "string", "format": "uuid"},
    IPv4Address: {"type": "string", "format": "ipv4"},
    IPv6Address: {"type": "string", "format": "ipv6"},
}
"""The types that are typed in, each with its JSON Schema."""
TIME_EXAMPLES = {datetime: "2030-12-31 17:30", time: "17:30"}
"""These need no time zone, unlike the formats of JSON Schema."""
CONTAINERS: dict[Any, type] = {
    **dict.fromkeys((list, abc.Sequence, abc.MutableSequence, abc.Collection), list),
    **dict.fromkeys((set, abc.Set), set),
    tuple: tuple,
    frozenset: frozenset,
}
# msgspec, pydantic and annotated-types all use these names.
_FACTS = (
    "title",
    "description",
    "ge",
    "gt",
    "le",
    "lt",
    "multiple_of",
    "min_length",
    "max_length",
    "tz",
    "pattern",
)
_QUALIFIERS = ("Final", "ReadOnly")
_ASKABLE = "a string, a number, a boolean, an enum, a literal, a list of those, or a class of such fields"


@dataclass
class Field:
    """One field. The class that is asked is a field too, with an empty id."""

    id: str
    name: str
    default: Any = dataclasses.field(default_factory=lambda: MISSING)
    may_be_absent: bool = False
    nullable: bool = False
    facts: dict[str, Any] = dataclasses.field(default_factory=dict)
    """Its title, description and constraints."""
    type: Any = None
    """Without its wrappers. For a list, the type of the items."""
    item_facts: dict[str, Any] = dataclasses.field(default_factory=dict)
    container: Any = None
    choices: tuple[Any, ...] = ()
    schema: dict[str, Any] = dataclasses.field(default_factory=dict)
    children: tuple["Field", ...] = ()

    @property
    def is_list(self) -> bool:
        """Whether it holds several values."""
        return self.container is not None

    @property
    def has_blank_default(self) -> bool:
        """Whether its default is one that an empty field stands for: white space, or an infinite number."""
        if self.choices:
            return False
        if isinstance(self.default, float):
            return not math.isfinite(self.default)
        return isinstance(self.default, str) and not self.default.strip()

    @property
    def is_optional_group(self) -> bool:
        """Whether it is a nested class that may be left out as a whole."""
        return bool(self.children) and (self.nullable or self.may_be_absent)

    def descendants(self) -> Iterator["Field"]:
        """Every field below it, each group before its own."""
        for child in self.children:
            yield child
            yield from child.descendants()


def is_pydantic(cls: Any) -> bool:
    """Whether it is a pydantic model or dataclass, which validates itself."""
    return isinstance(cls, type) and hasattr(cls, "__pydantic_fields__")


def read_class(cls: Any) -> Field:
    """The class with all its fields. Raises `QuestionsError` with each that can't be asked."""
    if not _is_class(cls):
        raise QuestionsError(
            f"ask() takes a dataclass, a TypedDict, a msgspec Struct or a pydantic model, not {cls!r}. "
            "For questions, use interview()."
        )
    root = Field("", cls.__name__, type=cls)
    problems = list(_read_children(root, ()))
    if problems:
        raise QuestionsError(problems)
    return root


def own_docstring(cls: type) -> str | None:
    """Not a base's, nor the signature that `dataclass` puts there."""
    text = inspect.cleandoc(vars(cls).get("__doc__") or "")
    return None if text.startswith(f"{cls.__name__}(") else text or None


def _is_class(cls: Any) -> bool:
    return isinstance(cls, type) and (
        is_pydantic(cls)
        or dataclasses.is_dataclass(cls)
        or issubclass(cls, msgspec.Struct)
        or hasattr(cls, "__required_keys__")
    )


def _read_children(group: Field, outer: tuple[type, ...]) -> Iterator[str]:
    """Fill in `children`, and yield the problems."""
    cls = group.type
    if cls in outer:
        yield f"{outer[-1].__name__}.{group.name} can't be asked: {cls.__name__} contains itself."
        return
    if getattr(cls, "__pydantic_root_model__", False):
        yield f"{cls.__name__} can't be asked: a RootModel has no named fields."
        return
    try:
        declared = list(_declared(cls))
    except NameError as error:
        yield f"The annotations of {cls.__name__} can't be resolved ({error}). Define that at module level."
        return
    if not declared:
        yield f"{cls.__name__} has no fields to ask for."
    for name, annotation, default, facts in declared:
        # An instance that is a group's default overrides the defaults of its fields.
        if isinstance(group.default, dict):
            default = group.default.get(name, default)
        elif group.default not in (MISSING, None):
            default = getattr(group.default, name, default)
        field = Field(f"{group.id}.{name}".lstrip("."), name, default, facts=facts)
        if default is msgspec.UNSET:
            field.default, field.may_be_absent = MISSING, True
        group.children += (field,)
        if not _read_type(field, annotation):
            shown = annotation.__name__ if isinstance(annotation, type) else annotation
            yield f"{cls.__name__}.{name} can't be asked: its type is {shown}. Use {_ASKABLE}."
        elif _is_class(field.type) and not field.choices:
            yield from _read_children(field, (*outer, cls))


def _declared(cls: Any) -> Iterator[tuple[str, Any, Any, dict[str, Any]]]:
    """Each field's name, annotation, default and facts. The default of one that may be left out is UNSET."""
    if is_pydantic(cls):
        for name, info in cls.__pydantic_fields__.items():
            if info.is_required() or getattr(info, "default_factory_takes_validated_data", False):
                default = MISSING if info.is_required() else msgspec.UNSET
            else:
                default = info.get_default(call_default_factory=True)
            if info.init is not False:
                yield name, info.annotation, default, _facts([info])
        return
    hints = get_type_hints(cls, include_extras=True)
    if issubclass(cls, msgspec.Struct):
        for each in msgspec.structs.fields(cls):
            default = each.default if each.default_factory is msgspec.NODEFAULT else each.default_factory()
            yield each.name, hints[each.name], MISSING if default is msgspec.NODEFAULT else default, {}
    elif dataclasses.is_dataclass(cls):
        asked = {each.name for each in dataclasses.fields(cls) if each.init}
        for name, spec in cls.__dataclass_fields__.items():
            if name in asked or isinstance(hints[name], dataclasses.InitVar):
                default = spec.default if spec.default_factory is MISSING else spec.default_factory()
                annotation = hints[name] if name in asked else hints[name].type
                yield name, annotation, default, {k: v for k, v in spec.metadata.items() if k in _FACTS}
    else:
        for name, hint in hints.items():
            # With postponed annotations, `__required_keys__` misses these two marks.
            mark = get_origin(get_args(hint)[0] if get_origin(hint) is Annotated else hint)
            required = mark is Required or (name in cls.__required_keys__ and mark is not NotRequired)
            yield name, hint, MISSING if required else msgspec.UNSET, {}


def _read_type(field: Field, annotation: Any) -> bool:
    """Fill in what the annotation says. False if it can't be asked."""
    members = list(_members(annotation, field.facts))
    field.nullable = NoneType in members
    members = [each for each in members if each not in (NoneType, msgspec.UnsetType)]
    if len(members) == 1 and (origin := get_origin(members[0]) or members[0]) in CONTAINERS:
        arguments = get_args(members[0]) or (str, ...)
        if origin is tuple and arguments[1:] != (...,):
            return False
        field.container, members = CONTAINERS[origin], list(_members(arguments[0], field.item_facts))
    choices = [_choices(each) for each in members]
    if choices and all(choices):
        field.nullable |= any(None in each for each in choices) and not field.is_list
        field.choices = tuple(value for each in choices for value in each if value is not None)
        return bool(field.choices)
    if set(members) == {int, float}:
        members = [float]
    if len(members) != 1:
        return False
    field.type = members[0]
    if _is_class(field.type):
        return not field.is_list
    field.schema = SCALARS.get(field.type) or _pydantic_schema(field.type)
    return bool(field.schema) and not (field.is_list and field.schema.get("format") == "password")


def _members(annotation: Any, facts: dict[str, Any]) -> Iterator[Any]:
    """The alternatives of an annotation, without wrappers. What those say is added to `facts`."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        facts |= _facts(arguments[1:]) | facts
        yield from _members(arguments[0], facts)
    elif origin in (Union, UnionType, Required, NotRequired) or getattr(origin, "_name", "") in _QUALIFIERS:
        for each in arguments:
            yield from _members(each, facts)
    elif inner := getattr(annotation, "__supertype__", None) or getattr(annotation, "__value__", None):
        yield from _members(inner, facts)  # A NewType, or the alias of a `type` statement.
    else:
        yield NoneType if annotation is None else annotation


def _facts(metadata: abc.Iterable[Any]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for each in metadata:
        if isinstance(each, str):
            found["description"] = each
            continue
        found |= _facts(getattr(each, "metadata", ()))
        found |= {name: value for name in _FACTS if (value := getattr(each, name, None)) is not None}
        # Such a field is changed before it is checked, so only its class can say whether a text will do.
        if any(getattr(each, name, None) for name in ("strip_whitespace", "to_lower", "to_upper")):
            found.pop("pattern", None)
    return found


def _choices(member: Any) -> tuple[Any, ...]:
    if member is bool:
        return (True, False)
    if get_origin(member) is Literal:
        values = get_args(member)
        return () if any(isinstance(value, bytes) for value in values) else values
    return tuple(member) if isinstance(member, type) and issubclass(member, Enum) else ()


def _pydantic_schema(kind: Any) -> dict[str, Any]:
    """For a type that brings its own validation, such as `HttpUrl`. Empty unless it is typed in."""
    if not hasattr(kind, "__get_pydantic_core_schema__"):
        return {}
    from pydantic import TypeAdapter

    schema = TypeAdapter(kind).json_schema()
    if schema.get("type") not in ("string", "number", "integer"):
        return {}
    return {"type": schema["type"], **({"format": "password"} if schema.get("format") == "password" else {})}
