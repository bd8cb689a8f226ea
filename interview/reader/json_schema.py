"""The JSON Schema of the native format: the models' own, widened by the shorthands."""

import json
from typing import Any

import msgspec

from interview.model.form import Form
from interview.question_types import NAMES, question_class
from interview.reader.dialects.aliases import add_code_block
from interview.reader.limits import MAX_ITEMS

_STRING = {"type": "string"}
_DESCRIPTIONS = {
    "Form": {
        "title": "The heading of the form.",
        "description": "Markdown under the heading.",
        "thread": "A name. Interviews with one name in one project are rounds of one conversation.",
        "last": "true says that no round follows this one.",
        "from": "Who is asking, such as codex: billing.",
    },
    "Question": {
        "id": "The key of the answer. Missing: q1, q2, ... by position.",
        "type": "Missing: single if there are options, else text.",
        "question": "What is asked, in markdown.",
        "header": "A short tag above the question.",
        "context": "Help under the question, in markdown.",
        "weight": "critical makes the card prominent, minor compact.",
        "required": "true refuses a submit without an answer.",
        "when": "Show this only while each earlier question, by id, has one of these labels or values.",
    },
    "Option": {
        "label": "Plain text, but for `code spans`.",
        "value": "The answer when this is picked. Missing: the label.",
        "media": "A picture or a mock-up. Options that have one are shown side by side.",
    },
    "Content": {
        "file": "Without source, this file is read and shown. With it, only a name.",
        "lang": "A language to highlight. diff colours a diff; md or markdown renders it.",
        "lines": "A range such as 10-20. It numbers the lines, and takes them from a file that is read.",
        "highlights": "Lines to stress, counted from 1 within the source.",
        "git": "Git's changes: true for all that is uncommitted, staged, or a range such as main...HEAD.",
        "showSource": "Show markdown as source instead of rendering it.",
    },
    "Media": {
        "src": "For image: a path, a data: URI or an http(s) URL. For html: a file to read.",
        "chart": "For chart: a Chart.js configuration, {type, data, options?}.",
        "maxHeight": "A CSS length, or a number of pixels.",
    },
}


def build() -> dict[str, Any]:
    """A new copy of the schema."""
    models = _models()
    form, question, option, media = (
        models[name]["properties"] for name in ("Form", "Question", "Option", "Media")
    )
    form["questions"] |= {"minItems": 1, "maxItems": MAX_ITEMS["questions"]}
    form["repairs"] = {
        "type": "array",
        "items": _STRING,
        "description": "Printed by check; ignored on reading.",
    }
    models["Question"]["required"] = ["question"]
    question["question"]["minLength"] = 1
    for model in (question, option):
        model["media"] = _one_or_list(model["media"])
    recommended = question["recommended"]["description"]
    question["recommended"] = _one_or_list({"items": _STRING}) | {"description": recommended}
    when = next(kind for kind in question["when"]["anyOf"] if kind["type"] == "object")
    when["additionalProperties"] = _one_or_list(when["additionalProperties"])
    option["recommended"] = {"type": "boolean", "description": "Recommends this option."}
    media["maxHeight"]["anyOf"].append({"type": "number"})
    # Only stored forms have these.
    del form["last_if"], media["origin"], media["site"]
    del models["Content"]["properties"]["versions"], models["Content"]["properties"]["pictures"]
    add_code_block(models)
    del models["Content"]["required"]
    models["Content"]["anyOf"] = [{"required": [name]} for name in ("source", "file", "git")]
    for model, descriptions in _DESCRIPTIONS.items():
        for name, description in descriptions.items():
            models[model]["properties"][name]["description"] = description
    root = models.pop("Form")
    while unused := [x for x in models if f'"#/$defs/{x}"' not in json.dumps([root, models])]:
        del models[unused[0]]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **root, "$defs": models}


def _models() -> dict[str, Any]:
    """The models' schemas, with one `Question` that has the fields of every type.

    A field that its type doesn't describe is for our own use, and is left out.
    """
    kinds = {name: question_class(name) for name in NAMES}
    _, models = msgspec.json.schema_components([Form, *kinds.values()])
    merged = models["Question"]["properties"]
    variants: dict[str, list[dict[str, Any]]] = {}
    sentences: dict[str, dict[str, list[str]]] = {}
    for name, kind in kinds.items():
        for key, schema in models.pop(kind.__name__)["properties"].items():
            if key not in merged and key in kind.descriptions:
                _allow_labels(schema, models)
                variants.setdefault(key, [])
                variants[key] += [] if schema in variants[key] else [schema]
                sentences.setdefault(key, {}).setdefault(kind.descriptions[key], []).append(name)
    for key, schemas in variants.items():
        said = (f"For {', '.join(names)}: {sentence}" for sentence, names in sentences[key].items())
        merged[key] = {**(_either(*schemas) if schemas[1:] else schemas[0]), "description": " ".join(said)}
    merged["type"] = {"enum": list(NAMES)}
    return models


def _allow_labels(field: dict[str, Any], models: dict[str, Any]) -> None:
    """In a list of objects that have a label, such as options, a string stands for that label."""
    items = field.get("items")
    model = models.get(items.get("$ref", "").rpartition("/")[2]) if isinstance(items, dict) else None
    if model and "label" in model.get("properties", ()):
        model["required"] = ["label"]
        field |= {"items": _either(_STRING, field["items"]), "maxItems": MAX_ITEMS["options"]}


def _either(*kinds: dict[str, Any]) -> dict[str, Any]:
    return {"anyOf": [dict(kind) for kind in kinds]}


def _one_or_list(array: dict[str, Any]) -> dict[str, Any]:
    return _either(array["items"], {"type": "array", "items": array["items"]})
