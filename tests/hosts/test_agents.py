"""The two commands of the README, and then whole interviews in the real agents."""

import base64
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from interview.hosts.keys import HAS_ADDRESSES
from interview.hosts.mcp.tools import TOOLS
from tests.assistant.forms import MORE, call
from tests.assistant.scripted import Scripted
from tests.hosts.agent_model import DONE, ToolCall
from tests.hosts.agents import NAMES, SETTINGS, Agent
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


def awaited():
    """The URLs of the forms that a caller waits for."""
    return [row["url"] for row in open_interviews() if Client(row["url"]).status["state"]["is_awaited"]]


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
    for name in (tool.name for tool in TOOLS if (agent.name, tool.name) != ("pi", "interview_wait")):
        assert any(each.endswith(name) for each in agent.model.offered), agent.model.offered
    assert agent.model.heard.count("In WAL mode") == 1
    assert base64.b64encode(image).decode() in agent.model.heard
    assert re.search("agent-interview/SKILL.md|to sort a list of items", json.dumps(agent.model.requests[0]))

    agent.model.script = [ToolCall("interview_history", {"query": "database"})]
    finish(agent.start())
    assert "Past answers" in agent.model.heard and "In WAL mode" in agent.model.heard

    agent.interview("setup", "--remove")
    assert f"{agent.name}: installed, but not connected" in agent.interview("doctor")


def long_answers(agent, words):
    """Has the agent ask 30 questions, and gives the 2,000 characters that each is answered with."""
    answers = {f"q{n}": f"<{n}>{words * 2000}"[:1995] + f"<{n:03}>" for n in range(30)}
    questions = [{"id": id, "type": "text", "question": f"And {id}?"} for id in answers]
    agent.model.script = [ToolCall("interview", {"questions": questions})]
    run = agent.start()
    Client(opened(run)["url"]).submit({id: {"text": text} for id, text in answers.items()})
    finish(run)
    return answers.values()


@pytest.mark.parametrize("agent", NAMES, indirect=True)
@pytest.mark.parametrize("words", ["Keep it simple. ", "保持简单。"], ids=["english", "chinese"])
def test_thirty_long_answers_reach_the_model_whole(agent, words):
    answers = long_answers(agent, words)
    assert sum(answer in agent.model.heard for answer in answers) == 30
    if words.isascii() and agent.name in ("claude", "codex", "pi"):
        assert len(agent.model.requests) == 2


@pytest.mark.parametrize("agent", ["codex"], indirect=True)
def test_a_result_that_is_cut_all_the_same_says_how_to_get_the_rest(agent):
    file = agent.home / SETTINGS["codex"]
    file.write_text(file.read_text().replace("output_token_limit = 25000", ""))
    answers = long_answers(agent, "Keep it simple. ")
    assert sum(answer in agent.model.heard for answer in answers) == 30
    assert len(agent.model.requests) > 2


@pytest.mark.parametrize("agent", SETTINGS, indirect=True)
def test_an_interview_outlasts_many_waits(agent):
    agent.limit_waits(0.3)
    agent.model.script = [ToolCall("interview", FORM)]
    run = agent.start()
    url = opened(run)["url"]
    until(lambda: len(agent.model.waits) > 7 or run.process.poll() is not None, 180)
    assert run.process.poll() is None, run.stderr
    Client(url).submit(PICK)
    finish(run)
    assert "Answer: SQLite" in agent.model.heard


@pytest.mark.parametrize("agent", ["claude", "codex", "gemini"], indirect=True)
@pytest.mark.parametrize(
    "again", [ToolCall("interview_wait", {}), ToolCall("interview", FORM)], ids=["waits", "repeats"]
)
def test_an_answer_after_the_hosts_own_limit_reaches_the_model(agent, again):
    agent.limit_calls(8)
    agent.model.script = [ToolCall("interview", FORM), again]
    run = agent.start()
    client = Client(opened(run)["url"])
    client.post("change", PICK)
    until(lambda: not agent.model.script or run.process.poll() is not None, 180)
    assert re.search("(?i)timed out|timeout", agent.model.heard), run.stderr
    time.sleep(3)  # For the second call to arrive, which shows nowhere if it joins the form.
    assert [row["url"] for row in open_interviews()] == [client.url]
    client.submit()
    finish(run)
    assert "Answer: SQLite" in agent.model.heard


@pytest.mark.parametrize("agent", ["opencode"], indirect=True)
def test_progress_keeps_a_call_going_past_opencodes_limit(agent):
    agent.limit_calls(15)
    agent.model.script = [ToolCall("interview", FORM)]
    run = agent.start()
    client = Client(opened(run)["url"])
    time.sleep(20)
    client.submit(PICK)
    finish(run)
    assert "Answer: SQLite" in agent.model.heard and len(agent.model.requests) == 2


@pytest.mark.parametrize("agent", ["pi"], indirect=True)
def test_pi_has_no_limit_and_takes_an_answer_that_is_later_than_the_others_minute(agent):
    agent.model.script = [ToolCall("interview", FORM)]
    run = agent.start()
    client = Client(opened(run)["url"])
    time.sleep(65)
    client.submit(PICK)
    finish(run)
    assert "Answer: SQLite" in agent.model.heard and len(agent.model.requests) == 2


@pytest.mark.parametrize("agent", SETTINGS, indirect=True)
def test_the_assistants_key_goes_to_the_address_that_it_was_set_for(agent):
    with closing(Scripted()) as proxy:
        # Gemini CLI withholds an address for the password in it.
        address = proxy.url.replace("//", "//ada:password@") if agent.name == "gemini" else proxy.url
        agent.environment |= {"INTERVIEW_MODEL": "deepseek/some", "DEEPSEEK_API_KEY": "for-the-proxy"}
        agent.environment |= {"DEEPSEEK_API_BASE": address}
        # This installation has the assistant's extra.
        setup = [sys.executable, "-m", "interview", "setup", "--write"]
        subprocess.run(setup, env=agent.environment, check=True, capture_output=True)
        agent.model.script = [ToolCall("interview", FORM)]
        proxy.will(MORE)
        run = agent.start()
        url = opened(run)["url"]
        assert "error" not in call(url, "more")
        [made] = proxy.calls
        assert agent.name == "gemini" or made.headers["authorization"] == "Bearer for-the-proxy"
        Client(url).submit(PICK)
        finish(run)


@pytest.mark.parametrize("agent", ["codex"], indirect=True)
def test_under_an_entry_that_may_part_a_key_from_its_address_no_key_is_sent(agent):
    """llama.cpp needs no key, so the call is made, and shows what it was given."""
    with closing(Scripted()) as provider:
        agent.environment |= {"INTERVIEW_MODEL": "llamacpp/some", "LLAMACPP_API_KEY": "for-another"}
        agent.environment |= {"LLAMACPP_API_BASE": provider.url}
        setup = [sys.executable, "-m", "interview", "setup", "--write"]
        subprocess.run(setup, env=agent.environment, check=True, capture_output=True)
        file = agent.home / SETTINGS["codex"]
        file.write_text(file.read_text().replace(HAS_ADDRESSES, "UNMARKED"))
        agent.model.script = [ToolCall("interview", FORM)]
        provider.will(MORE)
        run = agent.start()
        url = opened(run)["url"]
        call(url, "more")
        [made] = provider.calls
        assert "for-another" not in str(made.headers)
        Client(url).submit(PICK)
        finish(run)


@pytest.mark.parametrize("agent", NAMES, indirect=True)
def test_ctrl_c_during_a_call_leaves_the_draft_whole(agent):
    agent.model.script = [ToolCall("interview", FORM)]
    run = agent.start()
    client, image = Client(opened(run)["url"]), picture(size=(64, 48))
    client.upload("shot", "shot.png", image)
    client.post("change", {"db": {**PICK["db"], "notes": {"SQLite": "In WAL mode"}}})
    os.killpg(run.process.pid, signal.SIGINT)
    run.process.wait(60)
    until(lambda: not awaited())

    agent.model.script = [ToolCall("interview", FORM)]
    run = agent.start()
    Client(until(awaited, 180)[0]).submit()
    finish(run)
    assert "In WAL mode" in agent.model.heard and base64.b64encode(image).decode() in agent.model.heard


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
def test_escape_ends_claude_codes_hook_and_the_same_question_has_its_draft(agent):
    options = [{"label": label, "description": "Why."} for label in ("Format", "Types")]
    question = {"question": "Which check?", "header": "Checks", "multiSelect": False, "options": options}
    agent.model.script = [ToolCall("AskUserQuestion", {"questions": [question]})] * 2
    screen = agent.start_claude_in_a_terminal()
    client = Client(open_interview()["url"])
    client.post("change", {"q1": {"picks": ["Types"], "note": "Only in src"}})
    screen.press("Escape")
    until(lambda: not awaited())
    screen.enter("Ask again.")
    Client(until(awaited, 60)[0]).submit()
    screen.shows(DONE)
    assert "Only in src" in agent.model.heard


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
@pytest.mark.parametrize("answer", ["Approve", "Approve and accept edits", None])
def test_claude_codes_plan_is_sent_back_and_then_approved_or_left_to_its_dialog(agent, answer):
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
    if not answer:
        second.post("cancel")
        screen.shows("Would you like to proceed?")
        return
    second.submit(verdict(answer, "Fine for now"))
    screen.shows(DONE)
    assert "approved your plan" in model.heard and "Fine for now" in model.heard
    assert ("accept edits on" in screen.text) == (answer != "Approve")
