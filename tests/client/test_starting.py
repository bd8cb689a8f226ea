"""How the server comes to run, what it takes from the caller that starts it, and when it makes way."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import interview
from interview.client import connection
from interview.server import protocol
from interview.store.state_folder import StateFolder
from tests.client.helpers import FORM, HALF, TYPED, python, servers, state
from tests.support import ROOT, URL, Client, is_running, kill_server, picture, server_pid, until

pytestmark = pytest.mark.detached
ASKS = "import interview as i, sys; print(dict(i.interview(sys.argv[1])))"


@pytest.mark.parametrize("count", [4, pytest.param(20, marks=pytest.mark.full)])
def test_callers_that_start_at_once_make_one_server(command, home, count):
    callers = [command([f"Question {n}?"]) for n in range(count)]
    assert len({each.url.split("/")[2] for each in callers}) == 1
    until(lambda: [each.pid for each in servers(home)] == [server_pid(home)])
    for n, each in enumerate(callers):
        Client(each.url).submit({"q1": {"text": str(n)}})
    assert [each.result["answers"] for each in callers] == [{"q1": str(n)} for n in range(count)]


@pytest.mark.parametrize(("platform", "count"), [("darwin", 1), ("linux", 2)])
def test_each_host_name_has_a_server_but_a_mac_keeps_its_own(home, monkeypatch, platform, count):
    folders = set()
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", platform)
        for name in ("laptop.local", "dhcp-17.example.com"):
            patch.setattr("socket.gethostname", lambda name=name: name)
            folders.add(StateFolder(home).server)
    assert len(folders) == count


@pytest.mark.slow
def test_a_caller_that_sees_servers_come_and_go_does_not_set_up_its_own(ask, home, monkeypatch):
    def spawn(folder, real=connection.spawn):
        started.append(real(folder))
        if len(started) <= 2:
            kill_server(home)
        return started[-1]

    started = []
    monkeypatch.setattr(connection, "spawn", spawn)
    monkeypatch.setattr(connection, "PAUSES", (0,))
    assert ask(FORM).url and started == ["listening"] * 3 and server_pid(home) != os.getpid()


@pytest.mark.slow
@pytest.mark.parametrize("flag", ["--timeout=0.1", "--async"])
def test_the_pipes_of_a_caller_that_started_the_server_close_when_it_exits(home, flag):
    program = [sys.executable, "-m", "interview", json.dumps(FORM), flag]
    done = subprocess.run(program, input=b"", capture_output=True, timeout=60)
    assert json.loads(done.stdout)["status"] in ("timeout", "open") and server_pid(home) != os.getpid()


@pytest.mark.posix
def test_the_server_holds_nothing_of_its_callers(command, home, tmp_path):
    names = ("OPENAI_API_KEY", "LANGCHAIN_API_KEY", "HOMEBREW_GITHUB_API_TOKEN", "TEMPORAL_API_KEY")
    line = 'exec 7> held; result=$("$0" -m interview "$1" --async 2>&1); echo "$result"'
    shell = command(sys.executable, FORM, program=["sh", "-c", line], env=dict.fromkeys(names, "private"))
    assert shell.status == 0 and state(URL.search(shell.stdout)[0])["status"] == "open"
    process = psutil.Process(server_pid(home))
    assert "private" not in process.environ().values() and "INTERVIEW_LAUNCHER" not in process.environ()
    assert (process.cwd(), process.terminal()) == ("/", None)
    assert os.getsid(process.pid) != os.getsid(0) and process not in psutil.Process().children(recursive=True)
    held = [str(each.readlink()) for each in Path(f"/proc/{process.pid}/fd").iterdir() if each.exists()]
    assert [each for each in held if not each.startswith(("socket:", "anon_inode:", str(home)))] == [
        "/dev/null"
    ]


def test_a_scripted_person_starts_no_process_and_writes_nothing(command, home):
    source = f"""
import sys, interview
sys.addaudithook(lambda event, _: event.startswith(("subprocess", "os.fork", "socket.bind")) and print(event))
with interview.testing.person({{"name": "Ada"}}):
    handle = interview.start({FORM}, key="k")
    print(interview.wait(handle.id).answers)
"""
    program = command(program=python(source))
    assert (program.status, program.stdout) == (0, "{'name': 'Ada'}\n") and list(home.iterdir()) == []


def test_a_frozen_app_serves_its_forms_itself_and_the_next_server_takes_them_up(command, home):
    frozen = python(f"import sys; sys.frozen = True; {ASKS}")
    answered = command(FORM, program=frozen)
    assert answered.url and server_pid(home) == answered.process.pid and servers(home) == []
    guest = command(["Why?"])
    Client(guest.url).post("change", {"q1": {"text": "Because"}})
    Client(answered.url).submit(TYPED)
    assert (answered.status, answered.stdout) == (0, "{'name': 'Ada'}\n")
    assert server_pid(home) != answered.process.pid
    Client(guest.url).submit()
    assert guest.result["answers"] == {"q1": "Because"}


@pytest.mark.posix
def test_with_a_read_only_home_a_temporary_folder_stands_in(command, home, tmp_path):
    line = 'mount --bind "$INTERVIEW_HOME" "$INTERVIEW_HOME" && mount -o remount,bind,ro "$INTERVIEW_HOME"'
    sandbox = ["unshare", "-rm", "sh", "-c", f'{line} && exec "$@"', "sh", sys.executable, "-m", "interview"]
    env = {"TMPDIR": str(tmp_path), "HOME": str(home)}
    asked = command(FORM, program=sandbox, env=env)
    try:
        Client(asked.url).upload("name", "a.png", picture())
        Client(asked.url).post("change", TYPED)
        asked.kill()
        Client(asked.url).submit()
        result = command("wait", asked.id, env=env).result
    finally:
        assert command("stop", "--force", env=env).status == 0
    assert result["answers"] == {"name": "Ada"} and "Read-only file system" in asked.stderr
    assert Path(result["responses"][0]["attachments"][0]).read_bytes() == picture()
    assert list(home.iterdir()) == []


@pytest.mark.posix
def test_a_caller_whose_namespace_ends_with_it_takes_no_form_along(command, home):
    sandbox = ["unshare", "-rpf", "--kill-child", sys.executable, "-m", "interview"]
    inside = command(FORM, program=sandbox, start_new_session=True)
    Client(inside.url).post("change", HALF)
    (first,), outside = servers(home), command(["Why?"])
    assert outside.url
    inside.kill()
    until(lambda: not is_running(first.pid))
    assert server_pid(home) == servers(home)[0].pid
    Client(inside.url).submit()
    Client(outside.url).submit({"q1": {"text": "Because"}})
    assert interview.wait(inside.id).answers == {"name": "half"}
    assert outside.result["answers"] == {"q1": "Because"}


@pytest.fixture
def copy(tmp_path):
    """Another installation of the package, which a command uses if it has this folder as its PYTHONPATH."""
    shutil.copytree(
        ROOT / "interview", tmp_path / "site" / "interview", ignore=shutil.ignore_patterns("vendor")
    )
    return tmp_path / "site"


def test_the_server_makes_way_for_a_newer_caller_and_the_next_serves_the_older(command, home, copy):
    with (copy / "interview" / "server" / "protocol.py").open("a") as file:
        file.write(f"VERSION = {protocol.VERSION + 1}\n")
    older = command(FORM)
    Client(older.url).post("change", HALF)
    first = server_pid(home)

    newer = command(["Why?"], env={"PYTHONPATH": str(copy)})
    assert newer.url
    second = psutil.Process(server_pid(home))
    assert str(copy) in second.cmdline()
    until(lambda: not is_running(first))
    latest = command(["When?"])
    for each in (older, newer, latest):
        Client(each.url).submit()
    assert [each.result["answers"] for each in (older, newer, latest)] == [
        *({"name": "half"}, {"q1": None}, {"q1": None})
    ]
    assert server_pid(home) == second.pid


@pytest.mark.parametrize("next_step", ["a submit", "a page", "a new caller"])
def test_a_form_outlasts_the_deletion_of_the_servers_package(command, home, copy, next_step):
    asked = command(FORM, env={"PYTHONPATH": str(copy)})
    client = Client(asked.url)
    client.post("change", HALF)
    first = server_pid(home)
    shutil.rmtree(copy)

    if next_step == "a page" and (page := client.request("GET")).status != 200:
        assert page.status == 503 and f"interview wait {asked.id}" in page.body.decode()
        assert interview.wait(asked.id, 0) is None
    if next_step == "a new caller":
        assert command(["Why?"]).url and server_pid(home) != first
    if next_step != "a submit":
        assert b"half" in client.request("GET").body
    client.upload("name", "a.png", picture())
    client.submit()
    assert (asked.status, asked.result["answers"]) == (0, {"name": "half"})
    assert Path(asked.result["responses"][0]["attachments"][0]).read_bytes() == picture()


@pytest.mark.posix
def test_a_form_that_wants_images_has_their_reader_loaded_before_it_can_be_deleted(ask, home):
    def is_loaded():
        return any("_imaging" in each.path for each in psutil.Process(server_pid(home)).memory_maps())

    assert Client(ask(FORM).url).request("GET").status == 200 and not is_loaded()
    ask([{"type": "image", "question": "Which sketch?"}])
    until(is_loaded, 10)
