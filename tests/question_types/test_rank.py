"""A ranking's reading, rules and words."""

import pytest

from interview.question_types.rank import RankEntry
from interview.reader import read
from interview.system.errors import Refusal
from tests.model.support import answer_of, outcome_of
from tests.reader.helpers import assert_sound, refusal

RANK = {
    "id": "q",
    "type": "rank",
    "question": "What matters most?",
    "options": ["Speed", {"label": "Cost", "value": 2}, "Safety", "Other"],
}


def test_the_value_is_every_value_in_order():
    outcome = outcome_of(
        [RANK], {"q": {"order": ["Cost", "Other", "Speed", "Safety"], "notes": {"Cost": "!"}}}
    )
    [response] = outcome.responses
    assert (response["value"], response["how"]) == ([2, "Other", "Speed", "Safety"], "answered")
    assert (response["labels"][0], response["notes"]) == ("Cost", {"Cost": "!"})
    assert "  - 1: Cost (value: 2)\n  - 2: Other\n" in outcome.text and "Note on Cost: !" in outcome.text


@pytest.mark.parametrize(
    ("entry", "how", "count"),
    [(None, "default", 4), ({}, "answered", 4), ({"delegated": True}, "skipped", 0)],
)
def test_an_order_is_a_default_until_it_is_confirmed(entry, how, count):
    [response] = outcome_of([RANK], {"q": entry}).responses
    assert (response["how"], len(response["value"]), len(response["labels"])) == (how, count, count)


def test_what_is_recommended_comes_first():
    reading = read([RANK | {"recommended": ["Safety", "Cost"]}])
    assert_sound(reading)
    assert [option.label for option in reading.form.questions[0].options] == [
        "Safety",
        "Cost",
        "Speed",
        "Other",
    ]


@pytest.mark.parametrize("order", [("Speed",), ("Speed", "Speed", "Cost", "Safety"), ("a", "b", "c", "d")])
def test_only_a_whole_order_is_taken(order):
    with pytest.raises(Refusal):
        answer_of(RANK).accept(RankEntry(order=order))


def test_it_needs_options():
    assert 'Add "options"' in refusal([RANK | {"options": []}])
