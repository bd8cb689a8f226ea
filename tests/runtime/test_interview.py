"""One open interview, through its routes in this process."""

import errno
import json
import os
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from interview.api import hosting
from interview.store import snapshots
from interview.store.interviews import InterviewStore
from interview.system import settings
from tests.support import Client, until


@pytest.fixture
def begin():
    """Starts or resumes an interview as a host does."""
    handles = []

    def start(subject, **options):
        options = hosting.Options(quiet=True, **options)
        if isinstance(subject, str):
            handles.append(hosting.resume(subject, settings.load(), options))
        else:
            handles.append(hosting.begin(hosting.load(subject), settings.load(), options))
        return handles[-1]

    yield start
    for handle in handles:
        handle.cancel()


def test_the_later_entry_wins_whichever_arrives_last(ask):
    handle = ask(["Why?"])
    client = Client(handle.url)
    for text, at in (("new", 2), ("old", 1), ("as old as the new one", 2)):
        client.post("change", {"q1": {"text": text, "at": at}})
    client.submit()
    assert handle.wait(30).answers == {"q1": "new"}


def test_submits_cancels_and_an_abort_raced_give_exactly_one_outcome(ask):
    for turn in range(8):
        handle, gate = ask(["Why?"]), threading.Barrier(4)

        def race(action, handle=handle, gate=gate):
            gate.wait()
            try:
                return Client(handle.url).post(action).json.get("state", {}).get("status")
            except ConnectionError:
                return None

        actions = ["submit", "cancel", "abort", "submit"]
        with ThreadPoolExecutor(4) as pool:
            told = set(pool.map(race, actions[turn % 4 :] + actions[: turn % 4]))
        outcome = handle.wait(30)
        assert told <= {outcome.status, None} and InterviewStore.find(handle.id).result() == outcome


def test_a_draft_that_a_full_disk_refused_is_written_once_there_is_room(ask, begin, monkeypatch):
    def no_room(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    handle = ask(["Why?"])
    Client(handle.url).post("change", {"q1": {"text": "old"}})
    with monkeypatch.context() as full:
        full.setattr(InterviewStore, "write_item", no_room)
        assert Client(handle.url).post("change", {"q1": {"text": "new"}}).json["state"]["unsaved"]
    handle.cancel()
    resumed = begin(handle.id)
    Client(resumed.url).submit()
    assert resumed.wait(30).answers == {"q1": "new"}


def test_a_slow_save_stalls_nothing_else(ask, monkeypatch):
    began, may_end, write = threading.Event(), threading.Event(), snapshots.write
    monkeypatch.setattr(snapshots, "write", lambda *given: (began.set(), may_end.wait(30), write(*given)))
    client = Client(ask(["Why?"]).url)
    with ThreadPoolExecutor(1) as pool:
        saving = pool.submit(client.post, "snapshot")
        began.wait(30)
        assert client.post("change", {"q1": {"text": "x"}}).json["problems"] == [] and not saving.done()
        may_end.set()
        assert Path(saving.result().json["path"]).is_file()


def test_the_retry_of_a_stalled_upload_wins(ask, home):
    handle, id = ask(["Why?"]), "c" * 32
    url, uploads = urlsplit(handle.url), home / "interviews" / handle.id / "uploads"
    with socket.create_connection(("127.0.0.1", url.port)) as stalled:
        head = (
            f"PUT {url.path}files/{id}?question=q1 HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n"
        )
        stalled.sendall(f"{head}fir".encode())
        until(lambda: list(uploads.glob(".*")))
        assert Client(handle.url).upload("q1", "a.txt", b"second", id).status == 200
        stalled.sendall(b"st try")
        stalled.recv(1)
    Client(handle.url).submit()
    (path,) = handle.wait(30).responses[0]["attachments"]
    assert Path(path).read_bytes() == b"second" and list(uploads.iterdir()) == [Path(path)]


def test_a_snapshot_holds_nothing_that_was_taken_back_and_follows_a_submit_after_resume(ask, begin):
    handle = ask(
        [{"question": "More?", "options": ["Yes", "No"]}, {"question": "What?", "when": {"q1": "Yes"}}]
    )
    client = Client(handle.url)
    client.upload("q1", "removed.txt", b"removed", "a" * 32)
    client.upload("q2", "hidden.txt", b"hidden")
    page = Path(
        client.post("snapshot", {"q1": {"picks": ["Yes"]}, "q2": {"text": "taken back"}}).json["path"]
    )
    assert len(list(page.parent.glob("files/*"))) == 2 and "taken back" in page.read_text("utf-8")
    client.request("DELETE", f"files/{'a' * 32}")
    handle.cancel()
    resumed = begin(handle.id)
    Client(resumed.url).submit({"q1": {"picks": ["No"]}})
    assert resumed.wait(30).snapshot == str(page) and list(page.parent.glob("files/*")) == []
    assert not any(text in page.read_text("utf-8") for text in ("taken back", "removed.txt", "hidden.txt"))


@pytest.mark.parametrize(
    ("root", "hosted", "accepted"),
    [({}, False, []), ({}, True, ["q1"]), ({"thread": "plan"}, False, ["q1", "q2"])],
)
def test_a_question_is_passed_back_only_where_that_is_offered(begin, root, hosted, accepted):
    handle = begin({**root, "questions": ["Why?", {"question": "Who?", "required": True}]}, hosted=hosted)
    reply = (
        Client(handle.url).post("change", {"q1": {"delegated": True}, "q2": {"asked_back": "Which?"}}).json
    )
    assert [item["id"] for item in reply["items"]] == accepted


def test_the_callers_own_check_keeps_the_form_open_with_its_message(begin):
    caller = hosting.Caller(
        validate=lambda answers: {} if answers["q1"].value() == "b" else {"q1": "Not <a>."}
    )
    handle = begin(["Why?"], caller=caller)
    reply = Client(handle.url).post("submit", {"q1": {"text": "a"}}).json
    assert (reply["problems"], reply["state"]["status"]) == ([["q1", "Not <a>."]], "open")
    Client(handle.url).submit({"q1": {"text": "b"}})
    assert handle.wait(30).answers == {"q1": "b"}


def test_restore_keeps_what_was_written_here_meanwhile(ask):
    form = [{"question": "Go?", "options": ["Yes", "No"], "recommended": "Yes"}, "Why?"]
    earlier = ask(form)
    Client(earlier.url).post("cancel", {"q1": {"picks": ["No"], "note": "old"}, "q2": {"text": "old"}})
    earlier.wait(30)
    handle = ask(form)
    noted = {"picks": ["Yes"], "touched": False, "note": "new", "notes": {"Yes": "later"}}
    Client(handle.url).post("restore", {"q1": noted, "q2": {"text": "new"}})
    Client(handle.url).submit()
    first, second = json.loads(json.dumps(handle.wait(30).responses))
    assert (first["value"], first["note"], first["other_notes"]) == ("No", "old\n\nnew", {"Yes": "later"})
    assert second["value"] == "new"
