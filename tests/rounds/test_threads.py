"""Numbering, addresses and launches, with no browser."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from interview.client import asking
from interview.client.inbox import Inbox
from interview.store import rounds
from interview.store.cleanup import clean, erase
from interview.store.interviews import InterviewStore
from interview.store.record import Preferences
from interview.store.state_folder import StateFolder
from interview.system import loopback
from interview.system.settings import load
from tests.inbox.support import free_port
from tests.rounds.support import form
from tests.support import Client, stop_server, until

RED = {"colour": {"picks": ["Red"]}}


@contextmanager
def page_on(handle, viewer="other"):
    with closing(loopback.events(f"{handle.url}events?page=test&viewer={viewer}")) as stream:
        next(stream)
        yield


def finish(handle, viewer="other", action="submit", **fields):
    """Ends a round from a page that then goes, and returns the state that the page is left with."""
    with page_on(handle, viewer):
        state = Client(handle.url).post(action, RED, **fields).json["state"]
    handle.wait(30)
    until(lambda: not Client(handle.url).status["pages"])
    return state


def state_of(handle):
    """What its own page is told, whichever round has the address now."""
    return Client(handle.url).request("GET", f"status?interview={handle.id}").json["state"]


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
    with page_on(handles[0]):
        Client(handles[0].url).submit(RED)
        assert earlier(handles[1]) == [(1, ["Red"]), (2, ["Red"])]
        # The page that waits is that of the round which ended last, whatever its number.
        assert ask(form("Five")).url == handles[0].url


def test_a_page_of_an_earlier_round_changes_nothing_in_the_later_one(ask):
    first = ask(form("One"))
    finish(first, action="cancel")
    second = ask(form("Two"))
    stale, header = Client(first.url), {"x-interview": first.id}

    body = {"page": "old", "entries": list(RED.items())}
    for action in ("change", "cancel", "goodbye", "claim"):
        assert stale.request("POST", action, body, header).json.get("state", {}).get("id") != second.id
    assert stale.request("PUT", f"files/{'0' * 32}?question=colour&name=a", b"a", header).status == 200
    assert state_of(first)["next_round"]["id"] == second.id

    assert earlier(second) == [(1, None)]  # A draft is no answer.
    assert Client(second.url).status["state"]["editor"] is None
    late = stale.request("POST", "submit", body, header).json["state"]
    assert (late["id"], late["delivery"], second.wait(0)) == (first.id, "undelivered", None)
    Client(second.url).submit()
    assert second.wait(30).responses[0]["how"] == "skipped"


def test_a_round_waits_for_a_page_but_not_for_long(ask, opened, clock, monkeypatch):
    now = clock()
    monkeypatch.setattr("interview.server.dispatcher.now", lambda: now + clock.ahead)  # Time stands still.

    def next_after(handle, title):
        with page_on(handle):
            assert Client(handle.url).submit()["waiting"]
            return ask(form(title))

    first = ask(form("One"))
    until(opened)
    second = next_after(first, "Two")
    assert launcher(second) == "due"
    clock.ahead += 3
    until(lambda: len(opened()) == 2)

    third = next_after(second, "Three")
    assert Client(third.url).request("GET").status == 200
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
    ],
    ids=["last", "enough", "cancelled", "gone"],
)
def test_with_no_page_waiting_a_round_opens_at_once_with_the_earlier_ones(
    ask, opened, clock, monkeypatch, fields, ending
):
    first = ask(form("One", **fields))
    assert bool(finish(first, **ending)["waiting"]) == ("viewer" in ending)
    later = clock() + 3  # A server that has only just started waits for its predecessor's pages.
    monkeypatch.setattr("interview.server.dispatcher.now", lambda: later)

    second = ask(form("Two"))

    assert launcher(second) != "due"
    assert (number(second), second.url, len(earlier(second))) == (2, first.url, 1)


def test_a_window_that_submits_before_its_stream_has_opened_stays(ask, opened, monkeypatch):
    closed = []
    monkeypatch.setattr("interview.launchers.browser.Tab.close", closed.append)
    first = ask(form("One"))
    until(opened)

    state = Client(first.url).post("submit", RED, viewer="window-1").json["state"]

    first.wait(30)
    assert state["waiting"] and closed == []


def test_a_page_that_has_given_up_is_not_waited_for(ask, opened, clock):
    with page_on(first := ask(form("One"), timeout=60)):
        Client(first.url).submit()
        assert first.wait(30).status == "completed"
        until(lambda: state_of(first)["waiting"])
        clock.ahead += 61
        until(lambda: not state_of(first)["waiting"])
        assert launcher(ask(form("Two"))) != "due"


@pytest.mark.parametrize("story", ["sent", "late", "last", "followed"])
def test_the_next_server_promises_a_round_only_if_one_may_come(ask, home, server, story):
    first = ask(form("One", last=story == "last"))
    if story == "late":
        first.cancel()
    finish(first)
    if story == "followed":
        finish(ask(form("Two", last=True)))
    assert bool(state_of(first)["waiting"]) == (story == "sent")
    stop_server(home)
    server()
    assert bool(state_of(first)["waiting"]) == (story == "sent")


def test_a_page_that_comes_back_while_the_next_round_is_written_gets_it(ask, home, monkeypatch):
    first, told, write = ask(form("One")), [], InterviewStore.create
    finish(first)
    stop_server(home)

    def look_meanwhile(store, *arguments):
        write(store, *arguments)
        told.append(state_of(first))

    monkeypatch.setattr(InterviewStore, "create", look_meanwhile)
    second = ask(form("Two"))

    assert told[0]["waiting"]
    assert state_of(first)["next_round"]["id"] == second.id


def test_the_name_of_a_concluded_thread_begins_a_new_one_after_an_hour(ask, monkeypatch):
    finish(ask(form("Done", last=True)))
    finish(ask(form("Not done", "other")))
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + rounds.REUSE_AFTER + 1)

    again = ask(form("Again"))

    assert (number(again), earlier(again)) == (1, [])
    assert number(ask(form("More", "other"))) == 2


def test_a_round_keeps_the_port_that_the_one_before_asked_for(ask):
    finish(first := ask(form("One"), port=free_port()))
    assert ask(form("Two")).url == first.url


def test_through_the_inbox_a_round_on_another_port_keeps_its_url(ask):
    with closing(Inbox(load(inbox_port=0))):
        finish(first := ask(form("One")))
        second = ask(form("Two"), port=free_port())
        assert (second.url, state_of(first)["next_round"]["is_here"]) == (first.url, True)


def test_a_resumed_round_leaves_the_open_one_its_token(ask):
    first = ask(form("One"))
    first.cancel()
    second = ask(form("Two"))
    resumed = asking.resume(first.id, load(), asking.Options(quiet=True)).status
    assert second.url == first.url != resumed.url
    assert number(resumed) == 1


def test_a_page_goes_on_to_a_queued_interview_unless_that_has_a_page(ask, opened):
    def submit(handle):
        state = Client(handle.url).request("POST", "submit", {"page": "test"}, keys).json["state"]
        return (state["next"] or {}).get("id"), bool(state["waiting"])

    first, other = ask(form("One")), ask(form("Other", None))
    keys = {"x-interview-keys": Client(until(opened)[0]).request("GET").headers["location"].split("key=")[1]}
    assert submit(first) == (other.id, False)

    second = ask(form("Two"))
    with page_on(other):
        assert submit(second) == (None, True)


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
    clean(StateFolder(home), Preferences(keep_days=1))
    assert not file.exists()
