"""The JSON Schema of the native format: the models' own, widened by the shorthands."""

from typing import Any

import msgspec

from interview.model.form import Form
from interview.question_types import NAMES, question_class
from interview.reader.limits import MOST

_STRING = {"type": "string"}
_DESCRIPTIONS = {
    "Form": {
        "title": "The heading of the form.",
        "description": "Markdown under the heading.",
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
    },
    "Content": {
        "lang": "A language to highlight. diff colours a diff; md or markdown renders it.",
        "lines": "Numbers the lines, such as 10-20.",
        "highlights": "Lines to stress, counted from 1 within the source.",
        "showSource": "Show markdown as source instead of rendering it.",
    },
    "Media": {
        "src": "For image: a path, a data: URI or an http(s) URL.",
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
    form["questions"] |= {"minItems": 1, "maxItems": MOST["questions"]}
    form["repairs"] = {
        "type": "array",
        "items": _STRING,
        "description": "Printed by check; ignored on reading.",
    }
    models["Question"]["required"] = ["question"]
    question["question"]["minLength"] = 1
    question["options"] |= {
        "items": _either(_STRING, question["options"]["items"]),
        "maxItems": MOST["options"],
    }
    for name in ("recommended", "media"):
        question[name] = _one_or_list(question[name])
    when = next(kind for kind in question["when"]["anyOf"] if kind["type"] == "object")
    when["additionalProperties"] = _one_or_list(when["additionalProperties"])
    option["recommended"] = {"type": "boolean", "description": "Recommends this option."}
    media["maxHeight"]["anyOf"].append({"type": "number"})
    _add_code_block(models)
    for model, descriptions in _DESCRIPTIONS.items():
        for name, description in descriptions.items():
            models[model]["properties"][name]["description"] = description
    root = models.pop("Form")
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **root, "$defs": models}


def _models() -> dict[str, Any]:
    """The models' schemas, with one `Question` that has the fields of every type."""
    kinds = {name: question_class(name) for name in NAMES}
    _, models = msgspec.json.schema_components([Form, *kinds.values()])
    merged = models["Question"]["properties"]
    variants: dict[str, list[dict[str, Any]]] = {}
    sentences: dict[str, dict[str, list[str]]] = {}
    for name, kind in kinds.items():
        for key, schema in models.pop(kind.__name__)["properties"].items():
            if key not in merged:
                variants.setdefault(key, [])
                variants[key] += [] if schema in variants[key] else [schema]
                sentences.setdefault(key, {}).setdefault(kind.descriptions[key], []).append(name)
    for key, schemas in variants.items():
        said = (f"For {', '.join(names)}: {sentence}" for sentence, names in sentences[key].items())
        merged[key] = {**(_either(*schemas) if schemas[1:] else schemas[0]), "description": " ".join(said)}
    merged["type"] = {"enum": list(NAMES)}
    return models


def _either(*kinds: dict[str, Any]) -> dict[str, Any]:
    return {"anyOf": [dict(kind) for kind in kinds]}


def _one_or_list(array: dict[str, Any]) -> dict[str, Any]:
    return _either(array["items"], {"type": "array", "items": array["items"]})


def _add_code_block(models: dict[str, Any]) -> None:
    fields = models["Content"]["properties"]
    models["CodeBlock"] = {
        "description": "The older form of content, with code in place of source.",
        "type": "object",
        "properties": {"code" if name == "source" else name: field for name, field in fields.items()},
        "required": ["code"],
    }
    for model, name in (("Question", "codeBlock"), ("Option", "code")):
        models[model]["properties"][name] = {"$ref": "#/$defs/CodeBlock", "deprecated": True}
