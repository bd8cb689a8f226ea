"""Every sample gives its expected reading, whichever way it arrives."""

import json

import pytest

from interview.reader import read
from tests.reader.helpers import CASES, assert_sound, labels, refusal

EXPECTED = json.loads((CASES / "expected.json").read_bytes())


def arrive(name, way):
    path = CASES / name
    if way == "inline":
        return path.read_text("utf-16" if name == "utf16.json" else "utf-8")
    return {"path": path, "name": str(path), "stdin": path.read_bytes()}[way]


def test_every_case_has_an_expectation():
    names = {path.name for path in CASES.iterdir()}
    assert names - {"expected.json", "README.md", ".gitattributes", "pi-snapshot-note.html"} == set(EXPECTED)


@pytest.mark.parametrize("way", ["path", "name", "stdin", "inline"])
@pytest.mark.parametrize("name", EXPECTED)
def test_case(name, way):
    expected, given = EXPECTED[name], arrive(name, way)
    if "error" in expected:
        message = refusal(given)
        assert [word for word in expected["error"] if word not in message] == []
        assert [word for word in expected.get("never", ()) if word in message] == []
        return
    reading = read(given)
    assert_sound(reading)
    for question, wanted in zip(reading.form.questions, expected, strict=True):
        found = {
            "id": question.id,
            "type": question.type,
            "question": question.question,
            "labels": labels(question),
            "recommended": list(getattr(question, "recommended", ())),
        }
        assert {key: found[key] for key in wanted} == wanted
