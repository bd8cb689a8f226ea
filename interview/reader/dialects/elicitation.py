"""An MCP elicitation request, as native questions."""

import math
from fractions import Fraction
from typing import Any

from interview.reader.diagnostics import Diagnostics, inside, show, show_some
from interview.reader.dialects.wrappers import is_request
from interview.reader.objects import Fields, Keys
from interview.reader.repair import unquote
from interview.reader.scalars import as_number, as_text, identity, is_scalar, normalize

_REQUEST = Keys("message requestedSchema", foreign={"schema": "requestedSchema"}, unused="mode _meta task")
_SCHEMA = Keys(
    "properties required title description", unused="type $schema $defs definitions additionalProperties"
)
_TEXT_RULES = ("minLength", "maxLength", "pattern", "format")
_PROPERTY = Keys(
    "type title description default const enum enumNames anyOf items minItems maxItems minimum maximum "
    "exclusiveMinimum exclusiveMaximum multipleOf $ref " + " ".join(_TEXT_RULES),
    unused="uniqueItems examples",
)
_RIGHT = 'Use "string", "number", "integer", "boolean", an "enum", or an "array" whose "items" are an enum.'


def read_requests(
    data: dict[str, Any], diagnostics: Diagnostics
) -> tuple[dict[str, str], list[tuple[str, Any]]]:
    """The form's texts, and each property as a question with its place. `inputRequests` make one form."""
    listed = next((key for key in data if normalize(key) == "inputrequests"), None)
    requests = _input_requests(data[listed], listed, diagnostics) if listed else {"": data}
    read = [_read_request(request, place, diagnostics) for place, request in requests.items()]
    texts = {
        "title": next((title for title, _, _ in read if title), ""),
        "description": "\n\n".join(description for _, description, _ in read if description),
    }
    return {name: text for name, text in texts.items() if text}, [
        each for _, _, asked in read for each in asked
    ]


def _input_requests(raw: Any, place: str, diagnostics: Diagnostics) -> dict[str, dict[str, Any]]:
    """The parameters of those requests that ask for a form, by their places."""
    raw = unquote(raw, diagnostics, place)
    named = raw if isinstance(raw, dict) else {str(index): each for index, each in enumerate(_as_list(raw))}
    found = {}
    for name, request in named.items():
        params = request.get("params", request) if isinstance(request, dict) else None
        if isinstance(params, dict) and is_request(params):
            found[inside(place, name)] = params
        else:
            diagnostics.ignore(place, f"ignored {show(name)}, which asks for no form.")
    if not found:
        diagnostics.problem(place, 'no questions here. Give a request with a "requestedSchema".')
    return found


def _read_request(
    data: dict[str, Any], outer: str, diagnostics: Diagnostics
) -> tuple[str | None, str | None, list[tuple[str, Any]]]:
    """The title, the description, and each property as a question with its place."""
    bare = not any(_REQUEST.fields_for(key) == ["requestedSchema"] for key in data)
    request = Fields({"requestedSchema": data} if bare else data, _REQUEST, outer, diagnostics)
    place = outer if bare else request.at("requestedSchema")
    raw = unquote(request.get("requestedSchema"), diagnostics, place)
    schema = Fields(raw if isinstance(raw, dict) else {}, _SCHEMA, place, diagnostics)
    texts = "\n\n".join(filter(None, (request.text("message"), schema.text("description")))) or None
    properties = schema.get("properties")
    if properties in (None, {}) and isinstance(raw, dict) and texts:
        options = [{"label": "Accept", "value": "accept"}, {"label": "Decline", "value": "decline"}]
        question = {"id": "action", "question": texts, "required": True, "write_in": False}
        return schema.text("title"), None, [(place, question | {"type": "single", "options": options})]
    if not properties or not isinstance(properties, dict):
        diagnostics.problem(
            schema.at("properties"), 'no questions here. Give {"name": {"type": "string"}, ...}.'
        )
        return None, None, []
    return schema.text("title"), texts, _read_properties(schema, raw)


def read_schema(raw: dict[str, Any], place: str, diagnostics: Diagnostics) -> list[tuple[str, Any]]:
    """The questions for an approval's answer. No Yes is preselected, and no optional object asked."""
    if not isinstance(raw.get("properties"), dict):
        alone = {"type": "boolean"} if raw.get("type") == "object" else raw
        raw = {"properties": {"answer": alone}, "required": ["answer"]}
    properties = {}
    for key, value in raw["properties"].items():
        kind = _resolved(value, raw).get("type") if isinstance(value, dict) else None
        if kind == "object" and key not in _as_list(raw.get("required")):
            diagnostics.ignore(place, f"left out {show(key)}, since a form can't ask for an object.")
        else:
            properties[key] = value | {"default": None} if kind == "boolean" else value
    return _read_properties(Fields(raw | {"properties": properties}, _SCHEMA, place, diagnostics), raw)


def _read_properties(schema: Fields, raw: dict[str, Any]) -> list[tuple[str, Any]]:
    required, diagnostics = _as_list(schema.get("required")), schema.diagnostics
    if not all(isinstance(name, str) for name in required):
        schema.ignore("required", "it must be a list of property names")
        required = []
    names = set(required)
    questions = []
    for key, value in schema.get("properties").items():
        at = inside(schema.at("properties"), key)
        if not isinstance(value, dict):
            diagnostics.problem(at, f'must be a schema such as {{"type": "string"}}, not {show(value)}.')
        elif question := _question(key, Fields(_resolved(value, raw), _PROPERTY, at, diagnostics), raw):
            questions.append((at, {"id": key, "required": key in names, **question}))
    return questions


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _resolved(field: dict[str, Any], schema: dict[str, Any]) -> dict[str, Any]:
    """A property without the indirections of generated schemas: `$ref`, "or null", and nested alternatives.

    What alternatives remain are all under `anyOf`.
    """
    rest, pending = _parted(_dereferenced(field, schema))
    found, followed = [], set()
    pending.reverse()
    while pending:
        raw = pending.pop()
        if id(raw) in followed:  # Definitions may refer to each other.
            continue
        followed.add(id(raw))
        each, inner = _parted(_dereferenced(raw, schema))
        pending += reversed(inner)
        if not inner and (each.get("type") != "null" or "const" in each):
            found.append(each)
    if len(found) == 1 and "const" not in found[0]:
        return found[0] | rest
    return rest | ({"anyOf": found} if found else {})


def _parted(field: dict[str, Any]) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """A schema's own keys, and its alternatives. An `allOf` of one is only a way to add to a `$ref`."""
    names = ("oneOf", "anyOf", *(["allOf"] if len(_as_list(field.get("allOf"))) == 1 else []))
    inner = [each for name in names for each in _as_list(field.get(name)) if isinstance(each, dict)]
    return {key: value for key, value in field.items() if key not in names}, inner


def _dereferenced(field: dict[str, Any], schema: dict[str, Any]) -> dict[str, Any]:
    if isinstance(reference := field.get("$ref"), str) and reference.count("/") == 2:
        _, section, name = reference.split("/")
        definitions = schema.get(section)
        if isinstance(definitions, dict) and isinstance(target := definitions.get(name), dict):
            # A type's texts say nothing of what is asked, but a constant's are its option's.
            texts = {} if "const" in target else {"title": None, "description": None}
            field = target | texts | field | {"$ref": None}
    return {key: value for key, value in field.items() if value is not None or key == "const"}


def _question(key: str, field: Fields, schema: dict[str, Any]) -> dict[str, Any] | None:
    title, description = field.text("title"), field.text("description")
    kinds = _kinds(field)
    items = field.get("items")
    kind = " or ".join(kinds) or ("array" if items else "string")
    if kind == "array" and isinstance(items, dict):
        choices = Fields(_resolved(items, schema), _PROPERTY, field.at("items"), field.diagnostics)
    else:
        choices = field
    options = _options(choices)
    if kind == "boolean" and not options:
        options = [{"label": "Yes", "value": True}, {"label": "No", "value": False}]
    formats = (field.get("format"), *(each.get("format") for each in _alternatives(field)))
    if "password" in formats:
        question: dict[str, Any] = {"type": "secret"}
        if rules := [name for name in _TEXT_RULES[:-1] if field.get(name)]:
            field.repair(f"asks for a secret without {show_some(rules)}.")
    elif options:
        question = _choice(field, options, multi=kind == "array")
        # Unless an alternative is open, the schema allows nothing but its own values.
        others = [each for each in _alternatives(choices) if not each.keys() & {"const", "enum"}]
        question["write_in"] = any(each.get("type", "string") == "string" for each in others)
        if others and not question["write_in"]:
            field.repair("offers its constants alone, as what is written in would be text.")
    elif kind in ("number", "integer"):
        if any(each.keys() - {"type", "title", "description"} for each in _alternatives(field)):
            field.repair("asks for a number without the rules of its alternatives.")
        question = _number(field, whole=kind == "integer")
    elif kind == "string":
        if not kinds and any(field.get(name) for name in ("$ref", "anyOf")):
            field.repair("can't tell one type from this schema, so the form asks for text.")
        question = {"type": "text", "default": field.get("default")}
        question |= {name: field.get(name) for name in _TEXT_RULES}
    else:
        field.diagnostics.problem(
            field.place, f"a form can't ask for the type {show(kind)} like this. {_RIGHT}"
        )
        return None
    question |= {"question": title or description or key, "context": description if title else None}
    return {name: value for name, value in question.items() if value is not None}


def _alternatives(field: Fields) -> list[dict[str, Any]]:
    return _as_list(field.get("anyOf"))


def _kinds(field: Fields) -> list[str]:
    """Its own types, or else those of its alternatives if none of them could take text."""
    kinds = _as_list(field.get("type"))
    offered = [kind for each in _alternatives(field) for kind in _as_list(each.get("type", "string"))]
    if not kinds and "string" not in offered:
        kinds = offered
    names = list(dict.fromkeys(normalize(str(kind)) for kind in kinds if kind != "null"))
    return ["number"] if set(names) == {"integer", "number"} else names


def _options(field: Fields) -> list[dict[str, Any]]:
    own = {name: field.get(name) for name in ("const", "enum", "enumNames") if field.get(name) is not None}
    options: dict[object, dict[str, Any]] = {}
    for entry in (own, *_alternatives(field)):
        values = [entry["const"]] if "const" in entry else _as_list(entry.get("enum"))
        is_alone = len(values) == 1
        names = _as_list(entry.get("enumNames") or (entry.get("title") if is_alone else None))
        described = {"description": entry["description"]} if is_alone and entry.get("description") else {}
        for index, value in enumerate(values):
            # An `enum` beside the alternatives repeats their values, without their titles.
            key = identity(value) if is_scalar(value) else len(options)
            options[key] = _option(value, names[index] if index < len(names) else None) | described
    return list(options.values())


def _option(value: object, name: object) -> dict[str, Any]:
    labels = (as_text(name), as_text(value), show(value))
    return {"label": next(label for label in labels if label and label.strip()), "value": value}


def _choice(field: Fields, options: list[dict[str, Any]], *, multi: bool) -> dict[str, Any]:
    question = {"type": "multi" if multi else "single", "options": options}
    defaults = {identity(value) for value in _as_list(field.get("default")) if is_scalar(value)}
    for option in options:
        if is_scalar(option["value"]) and identity(option["value"]) in defaults:
            option["recommended"] = True
    return question | {"min": field.get("minItems"), "max": field.get("maxItems")}


def _number(field: Fields, *, whole: bool) -> dict[str, Any]:
    low, high = field.number("minimum"), field.number("maximum")
    above, below = (as_number(field.get(name)) for name in ("exclusiveMinimum", "exclusiveMaximum"))
    if above is not None and (low is None or above >= low):
        low = math.floor(above) + 1 if whole else above
    if below is not None and (high is None or below <= high):
        high = math.ceil(below) - 1 if whole else below
    exclusive = {} if whole else {"exclusiveMinimum": above, "exclusiveMaximum": below}
    step = field.number("multipleOf") or (1 if whole else None)
    if whole and step:  # The whole multiples of 1.5 are those of 3.
        step = Fraction(str(step)).numerator
    # Steps count from the lowest value, so that must be a multiple itself.
    if step and low is not None and math.isfinite(steps := low / step) and steps != round(steps):
        low = round(math.ceil(steps - 1e-9) * step, 12)
    rules = {"min": low, "max": high, "step": step, **exclusive}
    return {"type": "number", **rules, "default": field.get("default")}
