"""One open interview, through its routes in this process."""

import errno
import os
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from msgspec.structs import replace

from interview.api.handle import Handle
from interview.client import asking
from interview.forms.loading import load
from interview.store import snapshots
from interview.store.interviews import InterviewStore
from interview.system import settings
from tests.support import Client, until


@pytest.fixture
def begin():
    """Starts or resumes an interview as a host does."""

    def start(subject, validate=None, **options):
        options = asking.Options(quiet=True, **options)
        if isinstance(subject, str):
            return Handle(asking.resume(subject, settings.load(), options))
        return Handle(asking.ask(replace(load(subject), validate=validate), settings.load(), options))

    return start


def test_the_later_entry_wins_whichever_arrives_last(ask):
    handle = ask(["Why?"])
    client = Client(handle.url)
    for text, at in (("new", 2), ("old", 1), ("as old as the new one", 2)):
        client.post("change", {"q1": {"text": text, "at": at}})
    client.submit()
    assert handle.wait(30).answers == {"q1": "new"}


def test_of_submits_a_cancel_and_an_abort_that_race_the_submit_is_what_stays(ask):
    for turn in range(8):
        handle, gate = ask(["Why?"]), threading.Barrier(4)

        def race(action, handle=handle, gate=gate):
            gate.wait()
            return handle.cancel() if action == "abort" else Client(handle.url).post(action).json

        actions = ["submit", "cancel", "abort", "submit"]
        with ThreadPoolExecutor(4) as pool:
            told = dict(
                zip(order := actions[turn % 4 :] + actions[: turn % 4], pool.map(race, order), strict=True)
            )
        released, stored = handle.wait(30), InterviewStore.find(handle.id).result()
        assert told["submit"]["state"]["status"] == stored.status == "completed"
        assert released == stored or released.status in ("cancelled", "aborted")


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
    handle = begin(["Why?"], lambda answers: {} if answers["q1"].value() == "b" else {"q1": "Not <a>."})
    reply = Client(handle.url).post("submit", {"q1": {"text": "a"}}).json
    assert (reply["problems"], reply["state"]["status"]) == ([["q1", "Not <a>."]], "open")
    Client(handle.url).submit({"q1": {"text": "b"}})
    assert handle.wait(30).answers == {"q1": "b"}


def test_the_same_questions_open_with_the_draft_and_take_the_old_pages_edits(ask):
    form = [{"question": "Go?", "options": ["Yes", "No"], "recommended": "Yes"}, "Why?"]
    earlier = ask(form)
    Client(earlier.url).post("cancel", {"q1": {"picks": ["No"], "note": "old"}, "q2": {"text": "old"}})
    earlier.wait(30)
    handle = ask(form)
    edit = {"page": "old", "entries": [["q2", {"text": "new"}]]}
    Client(earlier.url).request("POST", "change", edit, {"x-interview": earlier.id})
    Client(handle.url).submit()
    first, second = handle.wait(30).responses
    assert (first["value"], first["note"], second["value"]) == ("No", "old", "new")
