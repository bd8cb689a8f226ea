"""A ranking in the picker."""

from pathlib import Path

import pytest

from tests.question_types.test_grid import GRID
from tests.question_types.test_rank import RANK
from tests.question_types.test_secret import FORM, KEY
from tests.terminal.support import PRESELECTED


@pytest.mark.parametrize(
    ("keys", "labels"),
    [
        ([], "Speed Cost Safety Other"),
        (["3", "4"], "Safety Other Speed Cost"),
        (["3", "4", "4", "2"], "Other Cost Safety Speed"),
        (["s-up", "s-down", "J", "end", "K"], "Cost Safety Other Speed"),
    ],
)
def test_digits_and_keys_put_it_in_order(bench, keys, labels):
    form = bench([RANK])
    assert "(default)" in form.screen
    assert "Safety  [3]" in form.press(*keys)
    form.press("enter")
    [response] = form.outcome.responses
    assert (response["labels"], response["how"]) == (labels.split(), "answered")


def test_the_list_of_keys_says_what_digits_do_in_this_question(bench):
    form = bench([RANK, GRID | {"id": "grid"}, PRESELECTED], rows=60)
    meanings = ["put those options first", "mark the row", "Pick that option"]
    for own in meanings:
        screen = form.press("?")
        assert [meaning for meaning in meanings if meaning in screen] == [own]
        form.press("escape", "tab")


@pytest.mark.slow
def test_a_real_terminal_sends_the_keys_of_all_three_types(terminal):
    terminal.ask([RANK, GRID | {"id": "grid"}, FORM[0]], "--format", "json")
    terminal.sees("Safety  [3]")
    terminal.press("S-Down", "Enter", "2", "2", "1")
    terminal.sees("private file")
    terminal.paste(f"{KEY}\nline two")
    assert KEY not in terminal.sees("It has 2 lines")
    terminal.press("Enter", "Enter")
    answers = terminal.result()["answers"]
    assert (answers["q"][:2], answers["grid"]) == ([2, "Speed"], {"a": "Skip", "Two": "Skip", "Three": True})
    assert Path(answers["key"]).read_text() == f"{KEY}\nline two"
    assert KEY not in terminal.read("out") + terminal.read("err")
