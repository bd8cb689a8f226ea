"""The MCP server, line by line."""

import itertools
import json
import signal
import sys

import pytest

from interview.hosts.mcp.arguments import read_arguments
from interview.hosts.mcp.tools import TOOLS
from interview.installation import install_command
from interview.reader import read
from interview.store.interviews import InterviewStore
from tests.hosts.mcp_clients import SERVER
from tests.hosts.support import FORM, PICK, JsonProcess, open_interview
from tests.support import Client, until


class Server(JsonProcess):
    def __init__(self, flags, folder):
        super().__init__([*SERVER, *flags], cwd=folder)
        self._ids = itertools.count(1)
        hello = {
            "protocolVersion": "2025-11-25",
            "capabilities": {},
            "clientInfo": {"name": "t", "version": "1"},
        }
        self.send(jsonrpc="2.0", id=0, method="initialize", params=hello)
        self.expect(id=0)
        self.send(jsonrpc="2.0", method="notifications/initialized")

    def start(self, name, /, **arguments):
        id = next(self._ids)
        self.send(jsonrpc="2.0", id=id, method="tools/call", params={"name": name, "arguments": arguments})
        return id

    def call(self, name, /, **arguments):
        return self.expect(id=self.start(name, **arguments))["result"]


@pytest.fixture
def serve(tmp_path):
    servers = []

    def start(*flags):
        servers.append(Server(flags, tmp_path))
        return servers[-1]

    yield start
    for server in servers:
        server.close()
        assert server.received(jsonrpc="2.0") == server.received()


def test_with_nothing_opened_the_first_call_gives_the_url_and_a_cancel_is_no_error(serve):
    server = serve("--wait", "0")
    first = server.call("interview", **FORM, timeout=1)
    report = first["structuredContent"]
    assert "show them this" in report["text"]
    assert f" {report['url']} " in report["text"]

    waiting = server.start("interview_wait", id=report["id"])
    until(InterviewStore.find(report["id"]).waiter.is_held)
    state = Client(report["url"]).post("cancel", reason="Not now").json["state"]
    assert state["status"] == "cancelled"
    result = server.expect(id=waiting)["result"]
    assert not result.get("isError")
    assert result["structuredContent"]["answers"] is None
    assert "no approval" in result["content"][0]["text"]
    assert "Not now" in result["content"][0]["text"]
    assert server.call("interview_wait", id=report["id"]) == result


def test_a_timeout_is_no_error_and_other_processes_interviews_can_be_collected(serve, ask, monkeypatch):
    monkeypatch.setenv("INTERVIEW_TIMEOUT", "0.2")
    server = serve()
    for name, words in (("interview_wait", "Nothing has been asked"), ("other", "no tool 'other'")):
        refused = server.call(name)
        assert refused["isError"]
        assert words in refused["content"][0]["text"]
    assert server.call("interview_wait", id="../nope")["isError"]

    id = server.call("interview", **FORM, timeout=0)["structuredContent"]["id"]
    result = server.call("interview_wait", id=id)
    assert (result["structuredContent"]["status"], result.get("isError", False)) == ("timeout", False)

    handle = ask(FORM, timeout=0)
    waiting = server.start("interview_wait", id=handle.id)
    Client(handle.url).submit(PICK)
    assert server.expect(id=waiting)["result"]["structuredContent"]["answers"]["db"] == "SQLite"


def test_a_repeated_call_joins_its_form_and_closing_stdin_aborts_it(serve, launches):
    server = serve("--wait", "0")
    first = server.start("interview", **FORM)
    folder = InterviewStore.find(open_interview()["id"])
    until(folder.waiter.is_held)
    server.send(jsonrpc="2.0", method="notifications/cancelled", params={"requestId": first})
    until(lambda: not folder.waiter.is_held())

    server.start("interview", **FORM)
    until(folder.waiter.is_held)
    assert open_interview()["id"] == folder.id
    assert server.close() == 0
    assert folder.result().status == "aborted"


def test_a_signal_ends_the_server_and_keeps_the_draft(serve):
    server = serve()
    report = server.call("interview", **FORM)["structuredContent"]
    Client(report["url"]).post("change", PICK)
    server.process.terminate()
    assert server.process.wait(30) == 128 + signal.SIGTERM
    assert [response["value"] for response in InterviewStore.find(report["id"]).result().draft] == ["SQLite"]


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


def test_the_example_in_the_description_needs_no_repair():
    example = json.loads(TOOLS[0].description.splitlines()[1])
    assert read({"questions": example}).repairs == ()
