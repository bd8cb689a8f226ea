"""A source, understood as a form."""

import json
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from interview.errors import QuestionsError
from interview.questions.model import Form
from interview.questions.source import Source, load


class Reading(NamedTuple):
    """A form, and a sentence for each repair that its input needed."""

    form: Form
    repairs: tuple[str, ...]


def understand(source: Source, *, folder: Path | None = None) -> Reading:
    """Make a form of a source. Relative image paths start at `folder`."""
    try:
        data = json.loads(json.dumps(source.data) if source.text is None else source.text)
        for number, q in enumerate(data["questions"], 1):
            q.setdefault("id", f"q{number}")
            q.setdefault("type", "single" if q.get("options") else "text")
            q["options"] = [{"label": o} if isinstance(o, str) else o for o in q.get("options", ())]
            for key in ("recommended", "media"):
                if key in q and not isinstance(q[key], list):
                    q[key] = [q[key]]
            if "when" in q:
                q["when"] = {k: v if isinstance(v, list) else [v] for k, v in q["when"].items()}
        return Reading(msgspec.convert(data, Form), source.repairs)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise QuestionsError(f"The questions can't be read: {error}") from None


def read(questions: object) -> Reading:
    """Load and understand a path, inline text, bytes, a dict or a list."""
    return understand(load(questions))


def native(reading: Reading) -> dict[str, Any]:
    """The form in the native format, as plain JSON data, with its `repairs`."""
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(reading.form))
    return {**data, "repairs": list(reading.repairs)}


def schema() -> dict[str, Any]:
    """The JSON Schema of the native format."""
    return msgspec.json.schema(Form)
