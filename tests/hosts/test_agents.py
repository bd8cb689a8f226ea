"""The two commands of the README, and then whole interviews in the real agents."""

import base64
import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.hosts.agent_model import DONE, ToolCall
from tests.hosts.agents import NAMES, Agent
from tests.hosts.support import FORM, PICK, open_interview, open_interviews
from tests.support import ROOT, Client, picture, until

pytestmark = [pytest.mark.full, pytest.mark.timeout(600)]


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """The folder with the command, after `uv tool install`."""
    folder = tmp_path_factory.mktemp("tools")
    places = {"UV_TOOL_DIR": str(folder), "UV_TOOL_BIN_DIR": str(folder / "bin")}
    uv = shutil.which("uv", path=Path(sys.executable).parent)
    command = [uv, "tool", "install", "--quiet", "--compile-bytecode", "--python", sys.executable]
    subprocess.run([*command, "--reinstall", ".[mcp]"], cwd=ROOT, env={**os.environ, **places}, check=True)
    return folder / "bin"


@pytest.fixture
def agent(request, installed, launches, tmp_path):
    found = Agent(request.param, tmp_path, installed)
    assert "connected" in found.interview("setup", "--write")
    yield found
    found.close()


def opened(run):
    """The row of the interview that an agent opens."""
    until(lambda: open_interviews() or run.process.poll() is not None, 180)
    assert open_interviews(), run.stdout + run.stderr
    return open_interviews()[0]


def finish(run):
    assert run.process.wait(180) == 0, run.stderr
    assert DONE in run.stdout, run.stderr


@pytest.mark.parametrize("agent", NAMES, indirect=True)
def test_the_model_gets_the_answers_once_and_the_image_after_one_call(agent):
    assert f"{agent.name}: connected" in agent.interview("doctor")
    agent.model.script = [ToolCall("interview", FORM)]
    run = agent.start()
    row = opened(run)
    assert row["project"] == str(agent.project)
    client, image = Client(row["url"]), picture(size=(64, 48))
    client.upload("shot", "shot.png", image)
    client.submit({"db": {**PICK["db"], "notes": {"SQLite": "In WAL mode"}}})
    finish(run)
    assert len(agent.model.requests) == 2
    assert agent.model.heard.count("In WAL mode") == 1
    assert base64.b64encode(image).decode() in agent.model.heard
    assert re.search("agent-interview/SKILL.md|to sort a list of items", json.dumps(agent.model.requests[0]))

    agent.model.script = [ToolCall("interview_history", {"query": "database"})]
    finish(agent.start())
    assert "Past answers" in agent.model.heard and "In WAL mode" in agent.model.heard

    agent.interview("setup", "--remove")
    assert f"{agent.name}: installed, but not connected" in agent.interview("doctor")


@pytest.mark.parametrize("agent", ["gemini"], indirect=True)
def test_an_interview_in_gemini_cli_outlasts_five_waits(agent):
    settings = agent.home / ".gemini" / "settings.json"
    settings.write_text(settings.read_text().replace('"3600"', '"0.3"'))
    agent.model.script = [ToolCall("interview", FORM)]
    run = agent.start()
    url = opened(run)["url"]
    until(lambda: len(agent.model.waits) > 7 or run.process.poll() is not None, 180)
    assert run.process.poll() is None, run.stderr
    Client(url).submit(PICK)
    finish(run)
    assert "Answer: SQLite" in agent.model.heard


@pytest.mark.parametrize("agent", ["claude"], indirect=True)
def test_a_call_in_claude_codes_terminal_outlasts_two_minutes_and_keeps_its_image(agent):
    screen, model = agent.start_claude_in_a_terminal(), agent.model

    def has_our_tools():
        """In a terminal, a prompt doesn't wait for a server that is slow to start."""
        turns = len(model.requests)
        screen.enter(f"Turn {turns}.")
        until(lambda: len(model.requests) > turns, 60)
        return "mcp__interview__interview" in json.dumps(model.requests[-1]["tools"])

    screen.shows(DONE)
    until(has_our_tools, 120)
    turns, model.script = len(model.requests), [ToolCall("interview", FORM)]
    screen.enter("Now ask.")
    client, image = Client(open_interview()["url"]), picture(size=(64, 48))
    time.sleep(130)
    client.upload("shot", "shot.png", image)
    client.submit(PICK)
    until(lambda: "Answer: SQLite" in model.heard, 60)
    assert len(model.requests) == turns + 2
    assert base64.b64encode(image).decode() in model.heard


@pytest.mark.parametrize("agent", ["claude"], indirect=True)
def test_claude_codes_own_question_opens_in_the_form(agent):
    options = [{"label": label, "description": "Why."} for label in ("Format", "Types")]
    question = {"question": "Which checks?", "header": "Checks", "multiSelect": True, "options": options}
    agent.model.script = [ToolCall("AskUserQuestion", {"questions": [question]})]
    screen = agent.start_claude_in_a_terminal()
    Client(open_interview()["url"]).submit({"q1": {"picks": [], "note": "Too slow. " * 1200}})
    screen.shows(DONE)
    assert "None of the options picked" in agent.model.heard
    assert re.search(r"(?s)Too slow\. .{9000,}Cut short here", agent.model.heard)


@pytest.mark.parametrize("agent", ["claude"], indirect=True)
@pytest.mark.parametrize("approves", [True, False])
def test_claude_codes_plan_is_sent_back_and_then_approved_or_left_to_its_dialog(agent, approves):
    agent.interview("setup", "claude", "--plans", "--write")
    model, present = agent.model, ToolCall("ExitPlanMode", {})

    def write_plan():
        file = re.search(r"/\S+/plans/\S+\.md", model.heard)[0]
        return ToolCall("Write", {"file_path": file, "content": "# Plan\n\nPoll every 200 ms.\n"})

    def review(turn):
        until(lambda: len(model.requests) == turn, 60)
        return Client(open_interview()["url"])

    def verdict(pick, text):
        return {"plan": {"picks": [pick], "comments": [{"id": "a", "rows": [3, 3], "text": text}]}}

    model.script = [write_plan, ToolCall("ToolSearch", {"query": "select:ExitPlanMode"}), present, present]
    screen = agent.start_claude_in_a_terminal("--permission-mode", "plan")
    review(3).submit(verdict("Request changes", "Too often. " * 1200 + "Why poll?"))
    second = review(4)
    assert "Why poll?" in model.heard and "approved your plan" not in model.heard
    if not approves:
        second.post("cancel")
        screen.shows("Would you like to proceed?")
        return
    second.submit(verdict("Approve", "Fine for now"))
    screen.shows(DONE)
    assert "approved your plan" in model.heard and "Fine for now" in model.heard
