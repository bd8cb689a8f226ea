"""`interview confirm`: the exit status is 0 only for Yes, whichever command reports it."""

import pytest

import interview
from interview.cli import main
from tests.support import Client


@pytest.mark.parametrize(("label", "status"), [("Yes", 0), ("No", 6)])
def test_the_exit_status_is_the_verdict(command, label, status):
    running = command("confirm", "Go?", "--context", "Why.", "--thread", "t")
    client = Client(running.url)
    for entry in (
        {},
        {"delegated": True},
        {"asked_back": "Why?"},
        {"write_in": "x", "write_in_picked": True},
    ):
        assert client.post("submit", {"confirm": entry}).json["problems"]
    client.submit({"confirm": {"picks": [label]}})
    assert (running.status, running.result["answers"]) == (status, {"confirm": label == "Yes"})


def test_async_approves_nothing_and_resume_and_wait_give_the_verdict(command):
    started = command("confirm", "Go?", "--async")
    assert (started.status, started.result["status"]) == (5, "open")
    id = started.result["id"]
    assert command("cancel", id).result["status"] == "aborted"
    resumed = command("resume", id)
    Client(resumed.url).submit({"confirm": {"picks": ["No"]}})
    assert (resumed.status, command("wait", id).status) == (6, 6)


def test_a_pick_that_was_not_submitted_is_no_yes():
    assert not interview.confirm(
        "Go?", on_url=lambda url: Client(url).post("cancel", {"confirm": {"picks": ["Yes"]}})
    )


def test_a_blank_question_is_refused(capfd):
    assert main(["confirm", " "]) == 2 and "has no text" in capfd.readouterr().err
