"""A round that is only for a waiting page, as the demo's second is."""

import threading

import pytest

from interview.api import detached_round, hosting
from interview.system import processes, settings
from tests.rounds.support import form
from tests.rounds.test_threads import RED, finish
from tests.support import Client, until


def test_no_process_starts_unless_a_page_waits(ask, monkeypatch):
    monkeypatch.setattr(processes, "start_module", lambda *_, **__: pytest.fail("A process was started."))
    first = ask(form("One"))
    Client(first.url).submit(RED)
    first.wait(30)

    detached_round.offer(hosting.load(form("Two")), settings.load())


def test_if_the_page_has_gone_it_opens_nothing_and_leaves_nothing(ask, home, opened, monkeypatch):
    monkeypatch.setattr(detached_round, "PAGE_TIMEOUT", 0.2)
    finish(first := ask(form("One"), launcher="none"), action="cancel")
    before = {*home.glob("recovery/*")}

    detached_round.serve(hosting.load(form("Two")), settings.load())

    assert opened() == []
    assert [each.name for each in home.glob("interviews/*")] == [first.id]
    assert {*home.glob("recovery/*")} == before


def test_once_the_page_has_come_a_cancel_keeps_what_was_entered(ask, home):
    finish(first := ask(form("One")))
    serving = threading.Thread(target=detached_round.serve, args=(hosting.load(form("Two")), settings.load()))
    serving.start()
    until(lambda: len([*home.glob("interviews/*/record.json")]) == 2)

    Client(first.url).request("GET")
    Client(first.url).post("cancel", RED)
    serving.join(30)

    [file] = home.glob("recovery/*")
    assert "Red" in file.read_text()
