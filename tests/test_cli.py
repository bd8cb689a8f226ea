import errno
import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from interview.cli import main
from tests.support import URL, Client, until

FORM = {"title": "部署\x1b]0;evil\x07\x1b[31m", "questions": [{"id": "name", "question": "名字?"}]}
# Unlike `python -m`, the installed script leaves the working folder off the path. Under Wine there is none.
SCRIPT = (
    [sys.executable, "-P", "-m", "interview"]
    if os.name == "nt"
    else [Path(sys.executable).with_name("interview")]
)
TYPED = {"name": {"text": "李 🦀\r\n\x1b[2J\x9b"}}


def test_stdout_holds_the_result_alone_in_utf8_whatever_the_console(command, tmp_path):
    (tmp_path / "list").write_text(json.dumps(FORM))
    asked = command("ask", "list", env={"PYTHONIOENCODING": "cp1252", "HTTP_PROXY": "http://127.0.0.1:1"})
    Client(asked.url).submit(TYPED)
    assert (asked.status, asked.result["answers"]) == (0, {"name": "李 🦀\n\x1b[2J\x9b"})
    assert "部署\n" in asked.stderr and not {"\x1b", "\x9b"} & set(asked.stderr + asked.stdout)
    assert command("wait", asked.id, "--format", "text").process.wait() == 0
    assert command("wait", asked.id).result == asked.result


def test_text_format_and_stdin_with_the_commands_name_left_out(command):
    asked = command("-", "--format", "text", "--verbose", stdin=repr(FORM["questions"]).encode())
    Client(asked.url).submit(TYPED)
    assert asked.status == 0 and "Answer: 李 🦀" in asked.stdout and "\x1b" not in asked.stdout
    assert "Repair: " in asked.stderr


def test_cancel_and_timeout_have_their_own_exit_status_and_are_no_approval(command):
    cancelled, expired = command(FORM), command(FORM, "--timeout", "0.1")
    Client(cancelled.url).post("cancel", reason="No")
    assert (cancelled.status, cancelled.result["status"]) == (3, "cancelled")
    assert (expired.status, expired.result["status"]) == (4, "timeout")
    for result in (cancelled.result, expired.result):
        assert (result["answers"], result["responses"]) == (None, [])
        assert "Nothing was submitted, and this is no approval" in result["text"]
    assert "Don't ask again" in expired.result["text"]


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
@pytest.mark.posix
def test_a_signal_prints_the_result_first(command, name):
    number = signal.Signals[name]
    asked = command(FORM)
    assert asked.url
    asked.process.send_signal(number)
    assert (asked.status, asked.result["status"]) == (128 + number, "aborted")
    assert Path(asked.result["recovery"]).is_file() and "Traceback" not in asked.stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["missing.json"], "missing.json"),
        (["lst"], "Did you mean `interview list`?"),
        (["ask", "."], "folder"),
        (["wait", "../../etc"], "no interview with the id"),
        (["resume"], "no unfinished interview"),
        (["open"], "no open interview"),
        (["demo", "--port", "70000"], "port"),
        (["demo", "--launcher", "fax"], "invalid choice"),
        ([], "COMMAND"),
    ],
)
def test_bad_input_or_usage_exits_with_2_and_says_why(command, arguments, said):
    refused = command(*arguments)
    assert (refused.status, refused.stdout) == (2, "")
    assert said in refused.stderr and "Traceback" not in refused.stderr


def test_async_returns_at_once_and_the_result_is_collected_by_id(command, tmp_path):
    (tmp_path / "msgspec.py").write_text("raise SystemExit('the project shadowed a module')")
    detached = command(FORM, "--async", program=SCRIPT)
    opened = detached.result
    assert (detached.status, opened["status"], opened["url"]) == (0, "open", detached.url)
    try:
        assert list(opened) == ["id", "status", "url", "text"]
        (tmp_path / "msgspec.py").unlink()
        look = command("wait", opened["id"], "--timeout", "0")
        assert (look.status, look.result) == (5, opened)
        assert [row["id"] for row in command("list", "--format", "json").result] == [opened["id"]]
        assert command("resume", opened["id"]).status == 2
        assert Client(opened["url"]).submit({"name": {"text": "Ada"}})["delivery"] == "saved"
    finally:
        assert command("cancel", opened["id"]).status == 0
    collected = command("wait", opened["id"])
    assert (collected.status, collected.result["answers"]) == (0, {"name": "Ada"})
    assert command("resume", opened["id"]).status == 2
    assert command("list", "--format", "json").result == []


def test_cancel_then_resume_keeps_the_id_and_wait_reports_the_latest_attempt(command, home):
    asked = command(FORM)
    Client(asked.url).post("change", {"name": {"text": "half"}})
    assert command("cancel", asked.id, env={"HTTP_PROXY": "http://127.0.0.1:1"}).result["status"] == "aborted"
    assert asked.status == 3
    listed = command("list")
    assert listed.status == 0 and f"{asked.id}  aborted" in listed.stdout
    resumed = command("resume", asked.id)
    assert (resumed.id, resumed.url) == (asked.id, asked.url)
    waiting = command("wait", asked.id)
    Client(resumed.url).submit()
    assert waiting.result["answers"] == resumed.result["answers"] == {"name": "half"}
    assert Client(resumed.url).status["state"]["delivery"] == "sent"
    assert list((home / "recovery").iterdir()) == []


@pytest.mark.detached
def test_check_and_schema_print_json_and_open_nothing(command, home):
    assert command("check", ["Why?"]).result["questions"] == [
        {"id": "q1", "type": "text", "question": "Why?"}
    ]
    assert "$schema" in command("schema").result
    assert list(home.iterdir()) == []


def test_doctor_names_the_launcher_the_folders_and_what_is_missing(command, home):
    doctor = command("doctor", env={"INTERVIEW_LAUNCHER": "auto"})
    assert doctor.status == 0
    launcher = "Launcher: window" if os.name == "nt" else "Launcher: none"  # Windows always has a display.
    for said in (launcher, str(home / "settings.toml"), "INTERVIEW_MODEL"):
        assert said in doctor.stdout


@pytest.mark.parametrize(("notify", "bells"), [("true", 1), ("false", 0)])
@pytest.mark.posix
def test_over_ssh_the_terminal_gets_the_url_a_tunnel_and_a_bell(server, notify, bells):
    server()
    screen, terminal = os.openpty()
    remote = {"INTERVIEW_LAUNCHER": "auto", "SSH_CONNECTION": "192.0.2.1 50000 192.0.2.2 22"}
    subprocess.run(
        [sys.executable, "-m", "interview", '["Why?"]', "--timeout", "0.1"],
        env={**os.environ, **remote, "INTERVIEW_NOTIFY": notify},
        stdout=subprocess.DEVNULL,
        stderr=terminal,
    )
    said = os.read(screen, 4096).decode()
    os.close(screen)
    os.close(terminal)
    port = urlsplit(URL.search(said)[0]).port
    assert f"ssh -L {port}:127.0.0.1:{port} " in said and said.count("\a") == bells


AGENT = "import subprocess, sys; subprocess.run([sys.executable, '-m', 'interview', sys.argv[1]], stdout=-1)"


def test_answers_whose_agent_was_killed_are_not_called_sent(command):
    agent = command(FORM, program=[sys.executable, "-c", AGENT])
    client = Client(agent.url)
    client.post("change")
    agent.kill()
    until(lambda: not client.status["state"]["is_awaited"])
    assert client.submit(TYPED)["delivery"] == "undelivered"


def test_a_command_whose_result_nobody_can_read_leaves_the_form_open(server):
    server()
    program = [sys.executable, "-m", "interview", '["Why?"]']
    with subprocess.Popen(program, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as asked:
        asked.stdout.close()
        url = next(found[0] for line in asked.stderr if (found := URL.search(line)))
        assert (asked.wait(60), "Exception" in asked.stderr.read()) == (5, False)
    until(lambda: not Client(url).status["state"]["is_awaited"])
    assert Client(url).submit()["delivery"] == "undelivered"


@pytest.mark.parametrize("format", ["json", "text"])
def test_a_result_that_a_full_disk_refuses_is_a_failure_that_says_where_to_get_it(
    ask, capsys, monkeypatch, format
):
    class Full(io.StringIO):
        def write(self, text):
            raise OSError(errno.ENOSPC, "No space left on device")

    handle = ask(FORM)
    Client(handle.url).submit()
    monkeypatch.setattr(sys, "stdout", Full())
    assert main(["cancel", handle.id, "--format", format]) == 1
    assert f"(No space left on device). `interview wait {handle.id}`" in capsys.readouterr().err


@pytest.mark.posix  # Windows always has a default browser to fall back on.
def test_async_takes_any_integer_and_tells_of_a_launcher_that_fails(command):
    form = [{"question": "Which?", "options": [{"label": "Big", "value": 2**70}]}]
    remote = {"SSH_CONNECTION": "192.0.2.1 50000 192.0.2.2 22", "INTERVIEW_BROWSER": "false"}
    detached = command(form, "--async", "--launcher", "browser", env=remote)
    try:
        assert detached.status == 0 and "launcher failed" in detached.stderr and "ssh -L" in detached.stderr
    finally:
        Client(detached.result["url"]).submit({"q1": {"picks": ["Big"]}})
    assert command("wait", detached.result["id"]).result["answers"] == {"q1": 2**70}


@pytest.mark.posix  # Windows' file names don't depend on the locale.
def test_a_project_whose_name_the_locale_cannot_spell_is_answered_and_listed(command, tmp_path):
    (project := tmp_path / "專案").mkdir()
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for action in ("cancel", "submit"):
        asked = command(["Why?"], cwd=project, env={**locale, "INTERVIEW_SAVE_ON_SUBMIT": "1"})
        assert Client(asked.url).post(action).status == 200
        assert Path(asked.result["recovery"] or asked.result["snapshot"]).is_file()
    assert [row["project"] for row in command("list", "--format", "json", env=locale).result] == [
        str(project)
    ]
    refused = command(["Why?"], env={**locale, "INTERVIEW_HOME": str(project)})
    assert refused.status == 2 and "UTF-8 locale" in refused.stderr
