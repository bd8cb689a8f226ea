"""The MCP server, line by line."""

import gc
import itertools
import json
import os
import signal
import sys
from functools import partial

import anyio
import pytest

from interview.hosts import mcp
from interview.hosts.keys import HAS_ADDRESSES, drop_stray_keys
from interview.hosts.mcp.arguments import read_arguments
from interview.hosts.mcp.calls import Calls
from interview.model.form import Form
from interview.reader import read
from interview.store.interviews import InterviewStore
from interview.system.installation import install_command
from tests.hosts.mcp_clients import SERVER
from tests.hosts.support import FORM, PICK, JsonProcess, open_interview
from tests.support import Client, in_thread, kill_server, picture, until


class Server(JsonProcess):
    def __init__(self, flags, folder, capabilities):
        super().__init__([*SERVER, *flags], cwd=folder)
        self._ids = itertools.count(1)
        hello = {
            "protocolVersion": "2025-11-25",
            "capabilities": capabilities,
            "clientInfo": {"name": "codex-mcp-client", "version": "1"},
        }
        self.send(jsonrpc="2.0", id=0, method="initialize", params=hello)
        self.expect(id=0)
        self.send(jsonrpc="2.0", method="notifications/initialized")
        self.roots, self._asked_for_roots = [], 0

    def start(self, name, /, **arguments):
        id = next(self._ids)
        params = {"name": name, "arguments": arguments, "_meta": {"progressToken": id}}
        self.send(jsonrpc="2.0", id=id, method="tools/call", params=params)
        return id

    def waits(self, id):
        """Returns once that call is waiting for the person."""
        progress = partial(self.received, method="notifications/progress")
        until(lambda: id in [message["params"]["progressToken"] for message in progress()])
        return id

    def result(self, id):
        def look():
            for request in self.received(method="roots/list")[self._asked_for_roots :]:
                self._asked_for_roots += 1
                self.send(jsonrpc="2.0", id=request["id"], result={"roots": self.roots})
            return [message["result"] for message in self.received(id=id) if "result" in message]

        return until(look, 60)[0]

    def call(self, name, /, **arguments):
        return self.result(self.start(name, **arguments))


@pytest.fixture
def serve(request, tmp_path, server):
    if not request.node.get_closest_marker("detached"):
        server()
    servers = []

    def start(*flags, **capabilities):
        servers.append(Server(flags, tmp_path, capabilities))
        return servers[-1]

    yield start
    for each in servers:
        each.close()
        assert each.received(jsonrpc="2.0") == each.received()


@pytest.mark.slow
def test_an_unopened_form_gives_its_url_a_cancel_is_no_error_and_a_signal_keeps_the_draft(serve):
    server = serve("--wait", "0")
    first = server.call("interview", **FORM, timeout=1)
    report = first["structuredContent"]
    assert "show them this" in report["text"]
    assert f" {report['url']} " in report["text"]

    waiting = server.waits(server.start("interview_wait", id=report["id"]))
    state = Client(report["url"]).post("cancel", reason="Not now").json["state"]
    assert state["status"] == "cancelled"
    result = server.result(waiting)
    assert not result.get("isError")
    assert result["structuredContent"]["answers"] is None
    assert "no approval" in result["content"][0]["text"]
    assert "Not now" in result["content"][0]["text"]
    assert server.call("interview_wait", id=report["id"]) == result

    report = server.call("interview", **FORM)["structuredContent"]
    Client(report["url"]).post("change", PICK)
    server.process.terminate()
    assert server.process.wait(30) == 128 + signal.SIGTERM
    assert [response["value"] for response in InterviewStore.find(report["id"]).result().draft] == ["SQLite"]


@pytest.mark.slow
def test_a_timeout_is_no_error_and_other_processes_interviews_can_be_collected(serve, ask, monkeypatch):
    monkeypatch.setenv("INTERVIEW_TIMEOUT", "0.2")
    server = serve()
    refused = server.call("interview_wait")
    assert refused["isError"] and "Nothing has been asked" in refused["content"][0]["text"]
    error = server.expect(id=server.start("other"))["error"]
    assert error["code"] == -32602 and "no tool 'other'" in error["message"]
    assert server.call("interview_wait", id="../nope")["isError"]

    id = server.call("interview", **FORM, timeout=0)["structuredContent"]["id"]
    result = server.call("interview_wait", id=id)
    assert (result["structuredContent"]["status"], result.get("isError", False)) == ("timeout", False)

    handle = ask(FORM, timeout=0)
    waiting = server.start("interview_wait", id=handle.id)
    Client(handle.url).submit(PICK)
    assert server.result(waiting)["structuredContent"]["answers"]["db"] == "SQLite"


@pytest.mark.slow
def test_a_repeated_call_joins_its_form_and_closing_stdin_aborts_it(serve, launches):
    server = serve("--wait", "0")
    first = server.waits(server.start("interview", **FORM))
    folder = InterviewStore.find(open_interview()["id"])
    server.send(jsonrpc="2.0", method="notifications/cancelled", params={"requestId": first})
    server.call("interview_wait", id="none")  # The cancel has been read before this is answered.

    server.waits(server.start("interview", **FORM))
    assert open_interview()["id"] == folder.id
    assert server.close() == 0
    assert folder.result().status == "aborted"


@pytest.mark.slow
def test_a_key_is_reopened_then_waited_for_then_answered_at_once(serve, launches):
    server = serve("--wait", "0")
    asked = server.waits(server.start("interview", **FORM, key="storage"))
    row = open_interview()
    launches.link()
    Client(row["url"]).post("cancel", PICK)
    assert server.result(asked)["structuredContent"]["status"] == "cancelled"

    calls = [server.waits(server.start("interview", **FORM, key="storage")) for _ in range(2)]
    assert open_interview()["id"] == row["id"]
    until(lambda: len(launches.links) == 2)
    Client(open_interview()["url"]).submit()
    calls.append(server.start("interview", **FORM, key="storage"))
    for report in (server.result(call)["structuredContent"] for call in calls):
        assert (report["id"], report["answers"]["db"], report["repairs"]) == (row["id"], "SQLite", [])
    assert len(launches.links) == 2

    refused = server.call("interview", questions=["Why?"], key="storage")
    assert refused["isError"] and "storage" in refused["content"][0]["text"]


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["close", "terminate"])
@pytest.mark.full
def test_a_form_with_a_key_stays_open_for_the_next_session(serve, ending):
    first = serve()
    report = first.call("interview", **FORM, key=7)["structuredContent"]
    first.close() if ending == "close" else first.process.terminate()
    first.process.wait(30)
    assert open_interview()["id"] == report["id"]
    Client(report["url"]).submit(PICK)
    again = serve().call("interview", **FORM, key="7")["structuredContent"]
    assert (again["id"], again["answers"]["db"]) == (report["id"], "SQLite")


@pytest.mark.slow
@pytest.mark.detached
def test_after_a_kill_the_next_session_collects_even_if_the_server_dies_too(serve, home):
    first = serve("--wait", "0")
    report = first.call("interview", **FORM)["structuredContent"]
    first.waits(first.start("interview_wait"))
    first.process.kill()
    first.process.wait()
    assert Client(report["url"]).post("change", PICK).json["state"]["status"] == "open"

    second = serve("--wait", "0")
    waiting = second.waits(second.start("interview_wait", id=report["id"]))
    kill_server(home)
    Client(open_interview()["url"]).submit()
    assert second.result(waiting)["structuredContent"]["answers"]["db"] == "SQLite"


def test_a_missing_extra_gives_the_command_that_installs_it(command):
    script = "import sys; sys.modules['mcp'] = None; from interview.cli import main; sys.exit(main())"
    for arguments, status in ((["mcp"], 2), (["setup", "cursor"], 0)):
        run = command(*arguments, program=(sys.executable, "-c", script))
        assert run.status == status
        assert install_command("mcp") in run.stderr


@pytest.mark.parametrize("shape", ["list", "text", "list as text", "form", "path"])
def test_the_questions_may_come_in_any_shape(shape, tmp_path):
    (tmp_path / "form.json").write_text(json.dumps(FORM))
    questions = {
        "list": FORM["questions"],
        "text": json.dumps(FORM),
        "list as text": json.dumps(FORM["questions"]),
        "form": FORM,
        "path": str(tmp_path / "form.json"),
    }[shape]
    opening = read_arguments({"questions": questions, "title": "Mine", "timeout": 90})
    assert opening.form == read({**FORM, "title": "Mine"}).form
    assert not any("timeout" in repair for repair in opening.repairs)


@pytest.mark.parametrize("questions", [FORM["questions"], FORM, json.dumps(FORM)])
def test_a_call_may_name_its_round_and_its_asker(questions):
    arguments = {"questions": questions, "thread": "plan", "last": True, "from": "billing"}
    form = read_arguments(arguments, "codex").form
    assert (form.thread, form.last, form.asker) == ("plan", True, "billing")
    form = read_arguments({"questions": questions, "thread": "", "last": "false"}, "codex").form
    assert (form.thread, form.last, form.asker) == (None, False, "codex")


def test_a_form_that_says_who_asks_keeps_that():
    assert read_arguments({"questions": {**FORM, "from": "billing"}}, "codex").form.asker == "billing"


@pytest.mark.slow
def test_an_editors_server_moves_to_the_workspace_and_text_results_have_the_image(serve, tmp_path):
    workspace = tmp_path / "my 项目"
    workspace.mkdir()
    (workspace / "form.json").write_text(json.dumps(FORM))
    server = serve("--results", "text", roots={})
    server.roots = [{"uri": (tmp_path / "gone").as_uri()}, {"uri": workspace.as_uri()}]
    assert "structuredContent" not in server.call("interview", questions="form.json")
    row = open_interview()
    assert row["project"] == str(workspace)
    Client(row["url"]).upload("shot", "shot.png", picture())
    assert Client(row["url"]).submit(PICK)["asker"] == "codex"
    result = server.call("interview_wait")
    assert [part["type"] for part in result["content"]] == ["text", "image"]
    assert "structuredContent" not in result
    for query, is_found in (("database sqlite", True), (["SQLite"], True), ("database redis", False)):
        assert (
            "Answer: SQLite" in server.call("interview_history", query=query)["content"][0]["text"]
        ) is is_found


def test_a_finished_form_is_freed_even_if_nobody_collects_it(clock):
    gc.freeze()  # So that each look goes through only the objects that are made from here on.

    async def ignore(*progress):
        pass

    def is_kept():
        clock.ahead += 1
        gc.collect()
        return any(type(each) is Form and each.title == "To be freed" for each in gc.get_objects())

    calls = Calls(0)
    first = in_thread(anyio.run, calls.ask, {**FORM, "title": "To be freed"}, ignore, None)
    assert is_kept()
    Client(first.structured_content["url"]).submit(PICK)
    until(lambda: not is_kept())
    assert in_thread(anyio.run, calls.wait, {}, ignore, None).structured_content["answers"]["db"] == "SQLite"


def test_an_empty_xauthority_is_not_passed_on(monkeypatch):
    monkeypatch.setenv("XAUTHORITY", "")
    monkeypatch.setattr("anyio.run", lambda *arguments: None)
    mcp.serve(1, [], structured=True)
    assert "XAUTHORITY" not in os.environ


@pytest.mark.parametrize(
    ("client", "is_marked", "is_kept"),
    [("codex", False, False), ("gemini-cli", False, False), ("codex", True, True), ("opencode", False, True)],
)
def test_a_key_that_may_have_come_without_its_address_is_dropped(monkeypatch, client, is_marked, is_kept):
    monkeypatch.setattr(os, "environ", {"OPENAI_API_KEY": "a", HAS_ADDRESSES: "1" * is_marked})
    drop_stray_keys(client)
    assert ("OPENAI_API_KEY" in os.environ) == is_kept
