"""Rounds in the picker."""

import re

from tests.rounds.support import form
from tests.support import Client


def test_a_key_shows_the_earlier_rounds(ask, bench):
    first = ask(form("Walls"))
    Client(first.url).submit({"colour": {"picks": ["Red"], "note": "not \x1b[31mtoo dark"}})
    first.wait(30)

    picker = bench(form("Doors"))

    assert "Earlier rounds" in picker.screen
    screen = picker.press("R")
    assert "Round 1 · Walls\n  Which colour?\n    Red · Note: not" in screen and "\x1b" not in screen
    assert "Green" in picker.press("escape")


def test_a_picker_that_missed_the_end_stays_out_of_the_round_that_has_its_address(ask, bench, monkeypatch):
    picker = bench(form("Walls"))
    first = picker.handle
    monkeypatch.setattr(picker.client, "_take_state", lambda *_: None)
    Client(first.url).submit()
    first.wait(30)

    second = ask(form("Doors"))

    assert second.url == first.url
    picker.press("1")
    assert picker.client.draft["colour"].entry.picks
    picker.client.flush()
    picker.client._reload()
    assert Client(second.url).status["pages"] == 0
    Client(second.url).submit()
    assert second.wait(30).responses[0]["how"] == "skipped"


def test_enough_outlasts_a_refusal(bench):
    picker = bench(
        {"thread": "t", "questions": [{"question": "Name?", "required": True}, {"question": "Age?"}]}
    )
    assert "needs an answer" in picker.press("c-s", "E", "enter")
    picker.press("enter", "a", "enter", "enter")
    assert picker.outcome.enough


def test_a_question_that_comes_again_says_what_it_was_answered(ask, bench):
    first = ask(["Which name?"])
    Client(first.url).submit({"q1": {"text": "Ada\n\x1b[31mLovelace"}})
    first.wait(30)

    picker = bench(["Which name?"])

    assert re.search(r"Last time: Ada .*Lovelace · \d{4}-\d\d-\d\d", picker.screen)
    assert "\x1b" not in picker.screen and not picker.client.draft
