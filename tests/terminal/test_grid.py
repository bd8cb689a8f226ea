"""A grid in the picker."""

import pytest

from tests.number_cases import CASES, QUESTIONS
from tests.question_types.test_grid import COLUMNS, FINDINGS, GRID, triage
from tests.terminal.support import LAST


def test_a_triage_of_25_rows_takes_26_keys(bench):
    form = bench([triage()])
    form.press(*(str(n % 3 + 1) for n in range(25)), "enter")
    assert form.outcome.answers["q"] == {label: COLUMNS[n % 3] for n, label in enumerate(FINDINGS)}


def test_rows_at_their_recommendation_look_so_and_take_notes(bench):
    form = bench([GRID, LAST])
    screen = form.press("2", "n", "h", "m", "enter")
    assert "✓ Skip" in screen and "(Skip)" in screen and "1 unmarked · 1 still as recommended" in screen
    response = form.submit()["q"]
    assert response.value == {"a": "Skip", "Two": "Skip", "Three": None}
    assert (response["untouched"], response["notes"]) == (["Two"], {"Two": "hm"})


def test_the_rest_is_set_only_by_a_digit_after_r(bench):
    form = bench([GRID, LAST])
    form.press("r", "escape", "l")
    assert "the other 2" in form.press("r")
    form.press("1")
    assert form.submit()["q"].value == {"a": "Skip", "Two": True, "Three": True}


def test_a_grid_with_gaps_is_no_blank_form_and_a_skip_drops_the_recommendations(bench):
    form = bench([GRID])
    form.press("1", "enter")
    assert form.outcome.answers["q"]["a"] is True
    form = bench([GRID, LAST])
    form.press("escape")
    response = form.submit()["q"]
    assert (response.how, set(response.value.values())) == ("skipped", {None})


def test_on_a_scale_from_0_a_digit_marks_its_own_number(bench):
    form = bench([GRID | {"options": [str(n) for n in range(11)], "rows": ["A", "B", "C"]}, LAST])
    assert "0-10" in form.press("7", "0")
    form.press("r", "3")
    assert form.submit()["q"].value == {"A": "7", "B": "0", "C": "3"}


@pytest.mark.parametrize("at", range(len(CASES)))
def test_a_digit_records_no_other_number_than_the_one_typed(bench, at):
    _, keys, value = CASES[at]
    form = bench([QUESTIONS[at], LAST])
    form.type(keys)
    assert form.submit()[f"q{at}"].value == value


def test_a_pause_parts_two_numbers_that_could_be_one(bench):
    form = bench([GRID | {"options": [str(n) for n in range(11)], "rows": ["A", "B", "C"]}, LAST])
    form.press("1")
    form.now += 1
    form.type("010")
    assert form.submit()["q"].value == {"A": "1", "B": "0", "C": "10"}
