"""Numbering, addresses and launches, with no browser."""

import asyncio
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, contextmanager
from urllib.parse import urlsplit

import pytest
from interview.api.inbox import opened as open_inbox

from interview.api import hosting, serving
from interview.runtime import rounds
from interview.store.cleanup import clean, erase
from interview.store.interviews import InterviewStore
from interview.store.state_folder import StateFolder
from interview.system import loopback
from interview.system.settings import load
from tests.rounds.support import form
from tests.support import Client, until

RED = {"colour": {"picks": ["Red"]}}


@contextmanager
def page_on(handle, viewer="other"):
    with closing(loopback.events(f"{handle.url}events?page=test&viewer={viewer}")) as stream:
        next(stream)
        yield


def finish(handle, viewer="other", action="submit", **fields):
    """Ends a round from a page, and returns the state that the page is left with."""
    with page_on(handle, viewer):
        state = Client(handle.url).post(action, RED, **fields).json["state"]
    handle.wait(30)
    return state


def number(handle):
    return Client(handle.url).status["state"]["round"]


def launcher(handle):
    return Client(handle.url).status["launcher"]


def earlier(handle):
    folded = Client(handle.url).request("GET", "document").json["earlier"]
    return [(each["number"], each["rows"] and [row["text"] for row in each["rows"]]) for each in folded]


def test_threads_and_projects_never_mix(ask, tmp_path, monkeypatch):
    def start(project, thread):
        (tmp_path / project).mkdir(exist_ok=True)
        monkeypatch.chdir(tmp_path / project)
        return ask(form("A round", thread))

    picks = {("a", "plan"): "Red", ("a", "build"): "Green", ("b", "plan"): "Blue"}
    first = {key: start(*key) for key in picks}
    assert len({handle.url.split("/")[3] for handle in first.values()}) == 3
    for key, handle in first.items():
        Client(handle.url).submit({"colour": {"picks": [picks[key]]}})
        assert handle.wait(30).round == 1

    for key, handle in {key: start(*key) for key in reversed(picks)}.items():
        assert handle.url == first[key].url
        assert earlier(handle) == [(1, [picks[key]])]
        Client(handle.url).submit()
        outcome = handle.wait(30)
        assert (outcome.round, outcome.responses[0]["how"]) == (2, "skipped")


def test_rounds_that_are_open_at_once_have_their_own_numbers_and_tokens(ask):
    finish(ask(form("One")))
    with ThreadPoolExecutor(3) as pool:
        handles = sorted(pool.map(ask, [form("More")] * 3), key=number)

    assert list(map(number, handles)) == [2, 3, 4]
    assert len({handle.url.split("/")[3] for handle in handles}) == 3
    assert earlier(handles[1]) == [(1, ["Red"]), (2, None)]
    finish(handles[0])
    assert earlier(handles[1]) == [(1, ["Red"]), (2, ["Red"])]
    # The page that waits is that of the round which ended last, whatever its number.
    assert ask(form("Five")).url == handles[0].url


def test_a_page_of_an_earlier_round_can_change_nothing(ask):
    first = ask(form("One"))
    finish(first, action="cancel")
    second = ask(form("Two"))
    stale, header = Client(first.url), {"x-interview": first.id}

    body = {"page": "old", "entries": list(RED.items())}
    for action in ("change", "submit", "cancel", "goodbye", "claim"):
        assert stale.request("POST", action, body, header).status == 409
    assert stale.request("PUT", f"files/{'0' * 32}?question=colour&name=a", b"a", header).status == 409
    assert b"superseded" in stale.request("GET", f"events?page=old&interview={first.id}").body

    assert earlier(second) == [(1, None)]  # A draft is no answer.
    assert Client(second.url).status["state"]["editor"] is None
    Client(second.url).submit()
    assert second.wait(30).responses[0]["how"] == "skipped"


def test_a_round_waits_for_a_page_but_not_for_long(ask, opened, clock, monkeypatch):
    assert finish(ask(form("One")))["waiting"]["intervals"] == {"other": rounds.TAB_INTERVAL}
    until(opened)
    monkeypatch.setattr("interview.runtime.clock.now", lambda: clock.ahead)  # Time stands still.

    second = ask(form("Two"))
    assert launcher(second) == "due"
    clock.ahead += 1.5
    until(lambda: len(opened()) == 2)
    finish(second)

    third = ask(form("Three"))
    assert Client(third.url).request("GET", "round").json == {"id": third.id}
    clock.ahead += 5
    Client(third.url).post("active")
    assert launcher(third) == "due"
    # The window that was about to show it is closed, which cancels nothing that the person saw.
    Client(third.url).request("POST", "closed?viewer=window-1")
    until(lambda: len(opened()) == 3)
    assert third.wait(0) is None


@pytest.mark.parametrize(
    ("fields", "ending"),
    [
        ({"last": True}, {}),
        ({}, {"enough": True}),
        ({}, {"action": "cancel"}),
        ({}, {"viewer": "terminal"}),
        ({}, {"viewer": "window-7fffffff"}),
    ],
    ids=["last", "enough", "cancelled", "picker", "closed window"],
)
def test_with_no_page_waiting_a_round_opens_at_once_with_the_earlier_ones(ask, opened, fields, ending):
    first = ask(form("One", **fields))
    assert bool(finish(first, **ending)["waiting"]) == ("viewer" in ending)

    second = ask(form("Two"))

    assert (launcher(second), number(second), second.url) == ("opened", 2, first.url)
    assert len(earlier(second)) == 1


def test_a_window_that_submits_before_its_stream_has_opened_stays(ask, opened, monkeypatch):
    closed = []
    monkeypatch.setattr("interview.launchers.browser.Tab.close", closed.append)
    first = ask(form("One"))
    until(opened)

    state = Client(first.url).post("submit", RED, viewer="window-1").json["state"]

    first.wait(30)
    assert (state["waiting"]["intervals"], closed) == ({"window-1": rounds.WINDOW_INTERVAL}, [])


def test_a_page_that_has_given_up_is_not_waited_for(ask, opened, monkeypatch):
    finish(ask(form("One"), timeout=60))
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + 61)
    assert launcher(ask(form("Two"))) == "opened"


def test_the_name_of_a_concluded_thread_begins_a_new_one_after_an_hour(ask, monkeypatch):
    finish(ask(form("Done", last=True)))
    finish(ask(form("Not done", "other")))
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + rounds.REUSE_AFTER + 1)

    again = ask(form("Again"))

    assert (number(again), earlier(again)) == (1, [])
    assert number(ask(form("More", "other"))) == 2


def test_a_round_opens_when_its_port_has_been_taken(ask, opened):
    first = ask(form("One"))
    finish(first)
    with socket.create_server(("127.0.0.1", urlsplit(first.url).port)):
        second = ask(form("Two"))
    assert second.url.split("/")[3] != first.url.split("/")[3]
    assert (launcher(second), earlier(second)) == ("opened", [(1, ["Red"])])


def test_through_the_inbox_a_round_on_another_port_keeps_its_url(ask):
    with open_inbox(load(inbox_port=0), new_link=False):
        first = ask(form("One"))
        url = first.url
        finish(first)
        with socket.create_server(("127.0.0.1", InterviewStore.find(first.id).record().port)):
            second = ask(form("Two"))
        assert Client(url).request("GET", "round").json == {"id": second.id}


def test_a_round_that_follows_the_result_at_once_gets_the_port(ask, monkeypatch):
    serve = serving.serving

    @asynccontextmanager
    async def slow_to_close(*arguments):
        async with serve(*arguments) as connections:
            yield connections
            await asyncio.sleep(0.2)

    monkeypatch.setattr(serving, "serving", slow_to_close)
    first = ask(form("One"))
    Client(first.url).submit()
    assert ask(form("Two")).url == first.url


def test_a_resumed_round_leaves_the_open_one_its_token(ask):
    first = ask(form("One"))
    first.cancel()
    second = ask(form("Two"))
    resumed = hosting.resume(first.id, load(), hosting.Options(quiet=True))
    try:
        assert second.url == first.url
        assert resumed.url.split("/")[3] != second.url.split("/")[3]
        assert number(resumed) == 1
    finally:
        resumed.cancel()


def test_a_page_goes_on_to_a_queued_interview_unless_that_has_a_page(ask, opened):
    def next_of(handle):
        return (Client(handle.url).status["state"]["next"] or {}).get("id")

    first, other = ask(form("One")), ask(form("Other", None))
    until(lambda: next_of(first) == other.id)
    assert finish(first)["waiting"] is None

    until(lambda: not Client(other.url).status["queued"])
    second = ask(form("Two"))
    until(lambda: next_of(other) == second.id)
    with page_on(other):
        until(lambda: Client(second.url).status["state"]["others"] and next_of(second) is None)
        assert finish(second)["waiting"]


def test_only_a_tab_on_this_screen_polls_quickly(ask, opened):
    def interval(viewer, **settings):
        return finish(ask(form("One", viewer or "none"), **settings), viewer)["waiting"]["intervals"][viewer]

    assert interval("other") < 1 < interval("window-1") <= interval("") < interval("", launcher="none")


def test_a_thread_goes_on_without_what_is_gone_or_damaged(ask, home, monkeypatch, capfd):
    first = ask(form("One"))
    finish(first)
    erase(InterviewStore.find(first.id))
    second = ask(form("Two"))
    assert (number(second), earlier(second)) == (2, [])
    finish(second)

    [file] = (home / "threads").glob("*.json")
    whole = file.read_bytes()
    file.write_text("{")
    finish(third := ask(form("Three")))
    assert (third.wait().round, file.read_text()) == (1, "{")
    assert f"{file} is damaged" in capfd.readouterr().err

    file.write_bytes(whole)
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + 2 * 86400)
    clean(StateFolder(home), None, 1, 1)
    assert not file.exists()
