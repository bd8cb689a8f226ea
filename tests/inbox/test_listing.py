"""What the list holds."""

import pytest

from interview.runtime.step import UNLOAD_DELAY
from interview.server.hub import Hub
from tests.inbox.support import rows, titled
from tests.support import Client, until


@pytest.fixture
def unload(clock, monkeypatch):
    """Moves the clock on until the server has dropped every interview that it has taken into memory."""
    hubs, add = set(), Hub.add
    monkeypatch.setattr(Hub, "add", lambda hub, *given: hubs.add(hub) or add(hub, *given))

    def is_empty():
        clock.ahead += UNLOAD_DELAY
        return not any(hub.interviews for hub in hubs)

    return lambda: until(is_empty)


def test_a_cancelled_one_is_unfinished_until_it_is_submitted(inbox, ask):
    handle = ask(titled("Plan"))
    assert [row["id"] for row in rows(inbox.url)["waiting"]] == [handle.id]
    handle.cancel()
    assert [row["status"] for row in rows(inbox.url)["unfinished"]] == ["aborted"]
    Client(handle.url).submit()
    assert rows(inbox.url) == {"waiting": [], "unfinished": [], "updates": []}


def test_one_that_is_read_and_submitted_between_two_looks_at_the_disk_is_gone(inbox, ask, unload):
    handle = ask(titled("Plan"))
    handle.cancel()
    unload()
    assert [row["id"] for row in rows(inbox.url)["unfinished"]] == [handle.id]
    Client(handle.url).submit()
    unload()
    assert rows(inbox.url) == {"waiting": [], "unfinished": [], "updates": []}


def test_a_damaged_interview_hides_no_other(inbox, ask, home, unload):
    damaged, whole = ask(titled("Damaged")), ask(titled("Whole"))
    for handle in (damaged, whole):
        handle.cancel()
    unload()
    (home / "interviews" / damaged.id / "record.json").write_text("{")
    assert [row["title"] for row in rows(inbox.url)["unfinished"]] == ["Whole"]
