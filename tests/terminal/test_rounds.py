"""Rounds in the picker."""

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
