"""Rounds in the picker."""

from interview.system import loopback
from tests.rounds.support import form
from tests.support import Client, until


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
    first, tries, events = picker.handle, [], loopback.events
    monkeypatch.setattr(picker.client, "_take_state", lambda *_: None)
    Client(first.url).submit()
    first.wait(30)
    picker.sees("The agent can't be reached")
    picker.press("1")

    second = ask(form("Doors"))

    assert second.url == first.url
    monkeypatch.setattr(loopback, "events", lambda *a, **options: tries.append(a) or events(*a, **options))
    until(lambda: len(tries) >= 2 or Client(second.url).status["pages"])
    assert "The agent can't be reached" in picker.screen and Client(second.url).status["pages"] == 0
    Client(second.url).submit()
    assert second.wait(30).responses[0]["how"] == "skipped"
