"""The answers and the Ask replies in pi-interview's snapshots."""

import json

import pytest

from interview.model.draft import Turn
from interview.reader import read_pi_snapshot
from interview.system.errors import QuestionsError
from tests.reader.helpers import CASES, labels


def reopen(options, **saved):
    question = {"id": "db", "type": "multi", "question": "Which?", "options": options}
    return read_pi_snapshot(json.dumps({"questions": [question], **saved}), None)


def response(reading):
    return reading.form.questions[0].answer(reading.draft["db"]).response()


def test_a_note_on_other_and_an_ask_reply_survive():
    page = (CASES / "pi-snapshot-note.html").read_text("utf-8")
    reading = read_pi_snapshot(page[page.index("{") : page.index("</script>")], None)
    assert (response(reading).value, response(reading).notes) == (
        "Other",
        {"Other": "DuckDB, for the reports"},
    )
    turns = (Turn("user", "Is it enough?"), Turn("assistant", "Yes, up to a few writers."))
    assert reading.draft["db"].threads == {"SQLite": turns}


def test_a_note_on_what_was_written_in_is_the_questions():
    picks = [
        {"option": "A (Recommended)", "note": "safe"},
        {"option": "B"},
        {"option": "Mine", "note": "why"},
    ]
    reading = reopen(["A (Recommended)", "B "], savedAnswers=[{"id": "db", "value": picks}])
    assert labels(reading.form.questions[0]) == ["A", "B "]
    given = response(reading)
    assert (given.value, given.notes, given.note) == (["A", "B ", "Mine"], {"A": "safe"}, "why")


def test_a_reply_finds_its_option_by_key_or_else_by_text():
    asked = {"questionId": "db", "prompt": "So?", "summary": "Yes."}
    insights = [
        asked | {"optionKey": "k2", "optionText": "Old wording", "bullets": ["One"], "suggestedText": "C"},
        asked | {"optionKey": "lost", "optionText": "A"},
        asked | {"optionKey": "lost", "optionText": "Removed"},
    ]
    reading = reopen(["A", "B"], savedOptionInsights=insights, optionKeysByQuestion={"db": ["k1", "k2"]})
    item = reading.draft["db"]
    assert {label: turns[1].text for label, turns in item.threads.items()} == {
        "B": "Yes.\n\n- One\n\nC",
        "A": "Yes.",
    }
    assert item.entry is None
    assert ['"Removed"' in repair for repair in reading.repairs] == [True]


@pytest.mark.parametrize(
    "text", ['{"questions": [', '{"title": "T"}', '{"questions": [], "savedAnswers": 3}']
)
def test_damaged_data_is_refused(text):
    with pytest.raises(QuestionsError, match="damaged"):
        read_pi_snapshot(text, None)
