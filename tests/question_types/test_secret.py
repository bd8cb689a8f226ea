"""A secret's rules, and its file."""

import json
import os
import sys
import time
from pathlib import Path

import pytest

from interview.client import stored
from interview.reader import read
from interview.store.cleanup import clean
from interview.store.state_folder import state_folders
from tests.model.support import answer_of, outcome_of
from tests.support import Client, stop_server, until

KEY = "mk-live-7Hq2xW9pLr"
FORM = [{"id": "key", "type": "secret", "question": "The mail key?"}, {"id": "why", "question": "Why?"}]
TYPED = {"key": {"text": KEY, "typed_at": 5, "at": 5}}


def files_holding(folder, text=KEY):
    return [path for path in folder.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]


@pytest.mark.parametrize("text", [KEY, f" {KEY}\t\n", "-----BEGIN\r\nAb\r\n", "  ", "пароль 🔑"])
def test_the_file_holds_exactly_what_was_typed_and_is_private(ask, text):
    handle = ask(FORM)
    Client(handle.url).submit({"key": {"text": text}})
    outcome = handle.wait(30)
    path = Path(outcome.answers["key"])
    assert path.read_bytes() == text.encode()
    assert sys.platform == "win32" or path.stat().st_mode & 0o777 == 0o600
    assert f"in the file {path}" in outcome.text and "Never print" in outcome.text
    assert outcome.responses[0]["how"] == "answered"


def test_the_server_never_sends_it_back(ask):
    client = Client(ask(FORM).url)
    replies = [
        client.post("change?full=1", TYPED),
        client.request("GET"),
        client.request("GET", "card?id=key"),
    ]
    assert [reply for reply in replies if reply.status != 200 or KEY.encode() in reply.body] == []
    assert replies[0].json["items"][0]["progress"] == "answered"
    assert KEY not in repr(answer_of(FORM[0] | {"id": "q"}, TYPED["key"]).item)


def test_an_entry_without_the_text_keeps_only_the_text_that_it_names(ask):
    handle = ask(FORM)
    client = Client(handle.url)
    client.post("change", TYPED)
    # The page typed another, which never arrived, and was then reloaded.
    [(id, problem)] = client.post("submit", {"key": {"typed_at": 6, "at": 6, "held": True}}).json["problems"]
    assert id == "key" and "typed again" in problem
    client.post("change", {"key": {"text": KEY, "typed_at": 7, "at": 7}})
    client.submit({"key": {"typed_at": 7, "at": 8, "note": "Staging"}})
    [response, _] = handle.wait(30).responses
    assert (Path(response["value"]).read_text(), response["note"]) == (KEY, "Staging")


@pytest.mark.parametrize("change", [{"delegated": True}, {"asked_back": "Which account?"}])
def test_one_that_is_passed_back_makes_no_file(ask, home, change):
    handle = ask({"thread": "keys", "questions": FORM})
    Client(handle.url).submit({"key": TYPED["key"] | change})
    assert handle.wait(30).answers["key"] is None
    assert files_holding(home) == []


def test_a_hidden_one_makes_no_file(ask, home):
    handle = ask([FORM[1], FORM[0] | {"when": {"why": "mail"}}])
    Client(handle.url).submit(TYPED)
    assert handle.wait(30).answers["key"] is None
    assert files_holding(home) == []


def test_a_draft_says_that_it_was_not_kept():
    outcome = outcome_of(FORM, TYPED, status="cancelled")
    assert outcome.draft[0]["value"] is None
    assert "not kept" in outcome.text and KEY not in json.dumps(outcome.to_dict())


def test_a_default_is_ignored_and_not_repeated():
    reading = read([FORM[0] | {"default": KEY}])
    assert 'ignored "default"' in reading.repairs[0] and KEY not in f"{reading.repairs}{reading.form}"


def test_a_snapshot_asks_for_it_afresh(ask):
    client = Client(ask(FORM).url)
    snapshot = client.post("snapshot", TYPED).json["path"]
    again = ask(snapshot)
    Client(again.url).submit()
    assert [again.wait(30).responses[0][key] for key in ("value", "how")] == [None, "skipped"]


def test_a_resumed_interview_is_not_submitted_without_it_unless_it_is_cleared(ask):
    first = ask(FORM)
    Client(first.url).post("cancel", TYPED)
    again = ask(first.wait(30).recovery)
    client = Client(again.url)
    assert [id for id, _ in client.post("submit").json["problems"]] == ["key"]
    client.submit({"key": {}})
    assert again.wait(30).answers["key"] is None


def test_a_file_that_cannot_be_written_refuses_the_submit_and_loses_nothing(ask, home):
    handle = ask(FORM)
    client, obstacle = Client(handle.url), home / "interviews" / handle.id / "secrets"
    obstacle.touch()
    reply = client.post("submit", TYPED)
    assert reply.status == 422 and "clear the secret" in reply.json["message"]
    assert handle.wait(0) is None and files_holding(home) == []
    obstacle.unlink()
    client.submit()
    assert Path(handle.wait(30).answers["key"]).read_text() == KEY


@pytest.mark.parametrize("meanwhile", ["goes on", "starts again"])
def test_the_file_goes_within_a_day_though_nothing_more_is_asked(ask, clock, home, meanwhile):
    handle = ask(FORM)
    Client(handle.url).submit(TYPED)
    path, [state] = Path(handle.wait(30).answers["key"]), state_folders()
    os.utime(path, (time.time() - 22 * 3600,) * 2)
    clean(state, None)
    assert path.exists()
    os.utime(path, (time.time() - 23.5 * 3600,) * 2)
    if meanwhile == "starts again":
        stop_server(home)
        stored.listing()
    clock.ahead += 3 if meanwhile == "starts again" else 1700
    until(lambda: not path.exists())
    assert (path.parent.parent / "result.json").exists()
