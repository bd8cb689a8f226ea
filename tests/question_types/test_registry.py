"""Each type's example goes through reading, the page, the report, a snapshot and a resume."""

import re
from html import unescape
from pathlib import Path

import jsonschema
import pytest

from interview.client import asking
from interview.languages import Translator
from interview.question_types import NAMES, question_class
from interview.reader import read, schema
from interview.system import settings
from tests.reader.helpers import assert_sound
from tests.support import ROOT, Client, picture

PACKAGE = ROOT / "interview"
ASKED = [name for name in NAMES if question_class(name).takes_answer]
NEVER_PREFILLED = ("secret", "review")


def form_of(name):
    return {"questions": [{"id": "example", "type": name, **question_class(name).example}]}


@pytest.mark.parametrize("name", NAMES)
def test_its_example_is_read_as_it_stands_and_shown(ask, name):
    reading = read(form_of(name))
    assert (reading.form.questions[0].type, reading.repairs) == (name, ())
    assert_sound(reading)
    jsonschema.validate(form_of(name), schema())
    page = Client(ask(form_of(name)).url).request("GET").body.decode()
    assert reading.form.questions[0].heading in unescape(page)
    others = set(ASKED) - {name}
    loaded = set(re.findall(r'/js/questions/(\w+)\.js"', page))
    assert (name in loaded) == (name in ASKED) and not loaded & others


@pytest.mark.parametrize("name", ASKED)
def test_its_answer_survives_a_resume_and_is_in_the_report_and_the_snapshot(ask, monkeypatch, name):
    monkeypatch.setenv("INTERVIEW_SAVE_ON_SUBMIT", "true")
    entry, first = question_class(name).example_entry, ask(form_of(name))
    (item,) = Client(first.url).post("change", {"example": entry}).json["items"]
    if not entry:
        (item,) = Client(first.url).upload("example", "example.png", picture()).json["items"]
    assert item["progress"] == "answered"
    first.cancel()

    resumed = asking.resume(first.id, settings.load(), asking.Options(quiet=True, wants_answers=True))
    # What was redacted when it was stored comes from the page again.
    redacted = any(item["entry"].get(key) != value for key, value in entry.items() if isinstance(value, str))
    Client(resumed.status.url).submit({"example": entry} if redacted else {})
    outcome = resumed.wait(30)
    (response,), summary = outcome.responses, resumed.answers["example"].summary(Translator("en"))
    assert response["how"] == "answered" and response["value"] and summary.answer
    snapshot = Path(outcome.snapshot).read_text("utf-8")
    for line in summary.answer:
        assert (line.brief or line.text) in outcome.text and line.text in unescape(snapshot)

    again = ask(outcome.snapshot)
    Client(again.url).submit()
    (reopened,) = again.wait(30).responses
    if name in NEVER_PREFILLED:
        assert reopened["value"] is None and reopened["how"] != "answered"
    else:
        assert reopened["how"] == "default" and (reopened["value"] == response["value"] or not entry)


@pytest.mark.parametrize("name", ASKED)
def test_it_has_its_files(name):
    assert (PACKAGE / "templates" / "questions" / f"{name}.html").is_file()
    assert (PACKAGE / "static" / "js" / "questions" / f"{name}.js").is_file()
