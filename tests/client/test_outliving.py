"""A caller is killed or suspended, or the server is stopped or killed, and the person goes on."""

import os
import signal
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import interview
from interview.client import stored
from interview.store.locks import lock_on
from interview.store.state_folder import StateFolder
from interview.system.installation import version
from tests.client.helpers import FORM, HALF, TYPED, python, servers, state, until_abandoned
from tests.page.helpers import button, group, reload
from tests.support import URL, Client, is_running, kill_server, server_pid, until

pytestmark = pytest.mark.detached


@pytest.mark.parametrize("name", ["SIGKILL", "SIGSTOP"])
@pytest.mark.posix
def test_without_its_caller_a_form_is_typed_in_reloaded_and_submitted(command, visit, name):
    asked = command(FORM, start_new_session=True)
    page = visit(asked.url)
    field = group(page, "Name?").get_by_role("textbox")
    field.press_sequentially("Ada ")
    os.killpg(asked.process.pid, signal.Signals[name])
    field.press_sequentially("Love")
    reload(page)
    expect(field).to_have_value("Ada Love")
    field.fill("Ada Lovelace")
    button(page, "Submit").click()
    expect(page.locator("#ending")).to_be_visible()
    assert interview.wait(asked.id, 30).answers == {"name": "Ada Lovelace"}
    if name == "SIGSTOP":
        asked.process.send_signal(signal.SIGCONT)
        assert asked.result["answers"] == {"name": "Ada Lovelace"}


def test_wait_and_resume_attach_to_a_killed_callers_form(command):
    asked = command(FORM)
    Client(asked.url).post("change", HALF)
    asked.kill()
    until_abandoned(asked.url)
    resumed = command("resume")
    assert (resumed.id, resumed.url) == (asked.id, asked.url)
    waiting = command("wait", asked.id)
    Client(asked.url).submit()
    assert waiting.result == resumed.result and waiting.result["answers"] == {"name": "half"}


CLASS = """
import dataclasses, os, pathlib, signal, sys, time, interview

@dataclasses.dataclass
class Person:
    name: str

    def __post_init__(self):
        if self.name.endswith("stop") and not pathlib.Path("stopped").exists():
            pathlib.Path("stopped").touch()
            time.sleep(0.3)  # By which time the job has been accepted.
            os.kill(os.getpid(), getattr(signal, sys.argv[1]))
        if self.name.startswith("bad"):
            raise ValueError("No such name")

print(interview.ask(Person, key="k"))
"""


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("SIGSTOP", "Ada"),
        ("SIGSTOP", "bad stop"),
        ("SIGKILL", "Ada stop"),
        pytest.param("SIGKILL", "bad", marks=pytest.mark.full),
    ],
)
@pytest.mark.posix
def test_a_class_that_cannot_check_holds_up_no_submit_and_checks_it_later(command, name, text):
    """The caller is stopped before the submit, or stops itself in the middle of its check."""
    asked = command(name, program=python(CLASS))
    assert Client(asked.url).post("submit", {"name": {"text": "bad"}}).json["problems"]
    if not text.endswith("stop"):
        asked.process.send_signal(signal.Signals[name])
    assert Client(asked.url).submit({"name": {"text": text}})["status"] == "completed"
    if name == "SIGSTOP":
        asked.process.send_signal(signal.SIGCONT)
    collected = asked if name == "SIGSTOP" else command(name, program=python(CLASS))
    if text.startswith("bad"):
        assert (collected.status, collected.stdout) == (1, "") and "No such name" in collected.stderr
        assert f"`interview wait {asked.id}`" in collected.stderr
    else:
        assert (collected.status, collected.stdout) == (0, f"Person(name={text!r})\n")


def test_a_waiting_caller_and_an_open_page_carry_on_after_the_servers_death(command, visit, home):
    asked = command(FORM)
    page = visit(asked.url)
    field = group(page, "Name?").get_by_role("textbox")
    field.press_sequentially("Ada ")
    killed = kill_server(home)
    field.press_sequentially("Lovelace")
    assert server_pid(home) != killed
    button(page, "Submit").click()
    assert (asked.status, asked.result["answers"]) == (0, {"name": "Ada Lovelace"})
    assert len(URL.findall(asked.stderr)) == 1 and "Traceback" not in asked.stderr


def test_stop_refuses_while_a_caller_waits_unless_it_is_forced_and_loses_no_draft(command, home):
    assert command("stop").status == 0 and list(home.iterdir()) == []
    asked, left = command(FORM), command(["Why?"], "--async")
    Client(asked.url).post("change", HALF)
    Client(left.result["url"]).post("change", {"q1": {"text": "Because"}})
    pid, refused = server_pid(home), command("stop")
    assert refused.status == 2 and asked.id in refused.stderr and left.id not in refused.stderr
    assert state(asked.url)["status"] == "open"

    assert command("stop", "--force").status == 0
    assert (asked.status, asked.result["status"], asked.result["draft"][0]["value"]) == (3, "aborted", "half")
    until(lambda: not is_running(pid))
    assert servers(home) == []

    assert interview.wait(left.id, 0) is None
    Client(left.url).submit()
    assert interview.wait(left.id).answers == {"q1": "Because"}
    assert command("stop").status == 0
    until(lambda: servers(home) == [])


def test_wait_brings_the_server_back_for_a_form_that_released_its_caller(ask, home):
    url = (handle := ask(FORM)).url
    handle.cancel()
    kill_server(home)
    assert interview.wait(handle.id).status == "aborted"
    Client(url).submit(TYPED)
    kill_server(home)
    assert interview.wait(handle.id).answers == {"name": "Ada"} and servers(home) == []


def test_stop_does_not_take_a_silent_server_for_none(home, monkeypatch):
    monkeypatch.setattr(stored, "STOP_TIMEOUT", 0)
    (folder := StateFolder(home).server).mkdir(parents=True)
    with lock_on(folder / "lock"), pytest.raises(interview.InterviewError, match="doesn't respond"):
        stored.stop_servers(force=True)
    assert not stored.stop_servers(force=True)


def test_stop_takes_a_server_that_ends_just_then_for_none(server, home, monkeypatch):
    facts = server().about()
    kill_server(home)
    monkeypatch.setattr(stored.Server, "about", lambda _: facts)
    assert not stored.stop_servers(force=False)


def test_doctor_tells_of_the_server_and_starts_none(command, home, ask):
    assert command("doctor", "--format", "json").result["server"] is None and servers(home) == []
    url = ask(FORM).url
    (process,) = servers(home)
    found = command("doctor", "--format", "json").result["server"]
    assert found == {"pid": process.pid, "port": urlsplit(url).port, "version": version()}


@pytest.mark.posix
def test_under_nohup_the_answers_reach_the_file_and_are_called_sent(command, tmp_path):
    line = 'nohup "$0" -m interview "$1" > out.json & echo $! > pid'
    shell = command(sys.executable, FORM, program=["sh", "-c", line])
    assert shell.status == 0
    url = until(lambda: URL.search(shell.stderr))[0]
    os.kill(pid := int((tmp_path / "pid").read_text()), signal.SIGHUP)
    assert Client(url).submit(TYPED)["delivery"] == "sent"
    until(lambda: not is_running(pid))
    assert '"name": "Ada"' in (tmp_path / "out.json").read_text()


@pytest.mark.posix
def test_a_result_that_the_disk_refuses_is_the_same_for_everybody(command, home):
    line = 'ulimit -f 4; exec "$0" -B -m interview "$1"'
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(["sh", "-c", line, sys.executable, '["Why?"]'], **pipes) as asked:
        url = next(found[0] for line in asked.stderr if (found := URL.search(line)))
        Client(url).post("change", {"q1": {"text": "stale"}})
        id = Client(url).submit({"q1": {"text": "long " * 3000}})["id"]
        out, said = asked.communicate(timeout=60)
    assert asked.returncode == 0 and "long " * 2999 in out and "can't be kept on disk" in said
    assert interview.wait(id).answers == {"q1": "long " * 3000}
    assert command("list", "--format", "json").result == []

    kill_server(home)
    gone = command("wait", id)
    assert (gone.status, gone.stdout) == (1, "") and "was submitted" in gone.stderr
    assert command("list", "--format", "json").result == []
