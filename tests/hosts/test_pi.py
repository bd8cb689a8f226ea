"""The extension in the real pi, driven by a scripted model."""

import json
import re
from pathlib import Path

import psutil
import pytest

from interview.store.interviews import InterviewStore
from tests.hosts.pi import BOTH_VERSIONS, OLDEST_IN_FULL
from tests.hosts.support import FORM, PICK, TOKEN_BUDGET, open_interview, open_interviews, tokens
from tests.support import Client, picture, until

TEXT = json.dumps(FORM)


@pytest.mark.slow
@OLDEST_IN_FULL
def test_a_blocking_call_gives_the_model_the_answers_and_the_image(pi):
    session = pi.rpc()

    (pi.project / "form.json").write_text(TEXT)
    pi.model.calls_tool(questions="@form.json", thread="storage", last=True)
    session.prompt()
    url = session.expect(type="tool_execution_update")["partialResult"]["details"]["url"]
    Client(url).upload("shot", "shot.png", picture())
    assert Client(url).submit({**PICK, "": {"text": "one\u2028line"}})["asker"] == "pi"
    session.settled(1)
    result = session.tool_end()["result"]
    assert result["details"]["answers"]["db"] == "SQLite"
    assert result["details"] == result["structuredContent"]
    assert result["details"]["comment"] == "one\u2028line"
    assert result["details"]["round"] == 1 and "To ask more" not in pi.model.heard()
    assert Path(result["details"]["snapshot"]).is_relative_to(pi.home / ".pi" / "interview-snapshots")
    assert pi.model.heard().count("SQLite") == 1
    assert "Answer: SQLite" in pi.model.heard()
    assert "data:image/png;base64," in pi.model.heard()
    ours = [tool for tool in pi.model.calls[0].body["tools"] if "interview" in tool["function"]["name"]]
    assert [tool["function"]["name"] for tool in ours] == ["interview", "interview_history", "interview_tell"]
    assert tokens(ours) < TOKEN_BUDGET


@pytest.mark.slow
@pytest.mark.full
def test_a_key_is_reopened_outlasts_pi_and_is_then_answered_at_once(pi):
    def call(session, **arguments):
        pi.model.calls_tool(**FORM, key="storage", **arguments)
        session.prompt()

    call(first := pi.rpc())
    row = open_interview()
    Client(row["url"]).post("cancel", PICK)
    first.settled(1)
    assert first.tool_end()["result"]["details"]["status"] == "cancelled"
    call(first, **{"async": True})
    first.settled(2)
    assert first.close() == 0
    assert open_interview()["id"] == row["id"]

    second = pi.rpc()
    for turn in (1, 2):
        call(second, **{"async": True})
        second.settled(turn)
        assert second.tool_end()["result"]["details"]["id"] == row["id"]
    Client(open_interview()["url"]).submit()
    second.settled(3)
    until(lambda: second.children() == [])

    for turn, is_async in ((4, False), (5, True)):
        call(second, **{"async": is_async})
        second.settled(turn)
        report = second.tool_end()["result"]["details"]
        assert (report["id"], report["answers"]["db"], report["repairs"]) == (row["id"], "SQLite", [])
    assert json.dumps(pi.model.calls[-1].body).count(f"Interview {row['id']} has ended") == 1


@pytest.mark.full
@BOTH_VERSIONS
def test_a_blocking_call_ends_in_a_cancel_a_failure_or_an_abort(pi):
    session = pi.rpc()
    pi.model.calls_tool(**FORM, theme="dark", timeout="1")
    session.prompt()
    row = open_interview()
    assert row["title"] == "Storage"
    Client(row["url"]).post("cancel", PICK, reason="Not now")
    session.settled(1)
    end = session.tool_end()
    assert (end["isError"], end["result"]["details"]["status"]) == (False, "cancelled")
    assert "Not now" in pi.model.heard()
    assert Path(end["result"]["details"]["recovery"]).parent == pi.home / ".pi" / "interview-recovery"

    pi.model.calls_tool(questions="missing.json")
    session.prompt()
    session.settled(2)
    assert session.tool_end()["isError"]
    assert "No such file: missing.json" in pi.model.heard()

    pi.model.calls_tool(questions=TEXT)
    session.prompt()
    row = open_interview()
    session.send(type="abort")
    session.settled(3)
    assert InterviewStore.find(row["id"]).result().status == "aborted"
    assert session.children() == []
    assert session.received(method="setStatus") == session.received(method="setWidget") == []


@BOTH_VERSIONS
@pytest.mark.full
def test_an_async_result_comes_as_a_message_and_quitting_ends_the_rest(pi):
    session = pi.rpc()
    pi.model.calls_tool(questions=TEXT, **{"async": True})
    session.prompt()
    session.settled(1)
    report = session.tool_end()["result"]["structuredContent"]
    assert report["status"] == "open"
    assert report["url"] in pi.model.heard()

    pi.model.calls_tool(questions=TEXT, **{"async": True})
    Client(report["url"]).submit(PICK)
    session.settled(2)
    assert f"Interview {report['id']} has ended" in pi.model.heard()
    assert "Answer: SQLite" in pi.model.heard()

    second, children = open_interview(), session.children()
    requests = len(pi.model.calls)
    assert session.close() == 0
    assert len(children) == 1
    assert not children[0].is_running()
    assert InterviewStore.find(second["id"]).result().status == "aborted"
    assert len(pi.model.calls) == requests


@BOTH_VERSIONS
@pytest.mark.full
def test_with_no_ui_the_url_goes_to_stderr_and_async_blocks(pi):
    pi.model.calls_tool(questions=TEXT, verbose=True, **{"async": True})
    run = pi.run("-p", "Ask me.")
    Client(run.url).submit(PICK)
    assert (run.status, run.stdout) == (0, "Noted.\n")
    assert "Answer: SQLite" in pi.model.heard()
    assert "Launcher: " in run.stderr


@pytest.mark.full
def test_pi_install_takes_the_folder_and_the_command_needs_a_ui(pi):
    pi.configure(installed=False)
    assert pi.run("install", pi.extension, program=pi.binary).status == 0
    run = pi.run("-p", "/interview")
    run.process.wait(60)
    assert "have the model call the interview tool" in run.stderr
    assert pi.model.calls == []


@pytest.mark.full
def test_the_command_resumes_an_unfinished_interview_and_shows_an_open_one(launches, pi, command):
    earlier = command("ask", FORM, "--launcher", "none", cwd=pi.project)
    Client(earlier.url).post("cancel", PICK)
    elsewhere = command("ask", FORM, "--launcher", "none")
    Client(elsewhere.url).post("cancel")
    assert (earlier.status, elsewhere.status) == (3, 3)
    session = pi.rpc()

    def pick(turn, status):
        session.prompt("/interview")
        dialog = until(lambda: session.received(method="select")[turn:], 60)[0]
        [label] = dialog["options"]
        assert re.fullmatch(f"Storage · {status} · .* · {earlier.id}", label)
        session.send(type="extension_ui_response", id=dialog["id"], value=label)

    pick(0, "cancelled")
    url = open_interview()["url"]
    launches.link()
    pick(1, "open")
    until(lambda: len(launches.links) == 2)
    Client(url).submit()
    session.settled(1)
    assert "Answer: SQLite" in pi.model.heard()
    until(lambda: session.children() == [])


@pytest.mark.full
def test_a_child_that_dies_or_cant_start_is_a_failure(pi):
    pi.configure(command=str(pi.program.rename(pi.home / "moved")))
    session = pi.rpc()
    pi.model.calls_tool(questions=TEXT, **{"async": True})
    session.prompt()
    session.settled(1)
    [child] = session.children()
    child.kill()
    session.settled(2)
    assert "(SIGKILL) with no result. This is no approval." in pi.model.heard()

    (pi.home / "moved").unlink()
    pi.model.calls_tool(questions=TEXT, **{"async": True})
    session.prompt()
    session.settled(3)
    assert session.tool_end()["isError"]
    assert "interview setup pi" in pi.model.heard()


@pytest.mark.parametrize("pi", ["pi-oldest"], indirect=True)
@pytest.mark.full
def test_a_killed_pi_aborts_its_form_and_leaves_no_child(pi):
    pi.model.calls_tool(questions=TEXT)
    run = pi.run("-p", "Ask me.")
    folder = InterviewStore.find(run.id)
    [child] = psutil.Process(run.process.pid).children()
    run.kill()
    assert until(folder.result).status == "aborted"
    until(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE)
    assert open_interviews() == []
