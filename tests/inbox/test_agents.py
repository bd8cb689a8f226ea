"""Permissions and finished turns of the real Claude Code and Codex, each in its terminal."""

import json
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from interview.client import alerts
from tests.hosts import agent_model
from tests.hosts.agent_model import DONE, ToolCall
from tests.hosts.agents import Agent
from tests.hosts.pi import Terminal
from tests.inbox.support import decide, detail, rows, watching
from tests.support import kill_server, until

pytestmark = [pytest.mark.full, pytest.mark.detached, pytest.mark.timeout(600)]
DIALOGS = {"claude": "Do you want to", "codex": "Would you like to run"}


class Session:
    """One agent, which has been set up with `--inbox`."""

    def __init__(self, agent):
        self.agent, self.model, self.name = agent, agent.model, agent.name
        self.screen = None

    def start(self, *script, mode="default"):
        self.model.script = list(script)
        if self.name == "claude":
            self.screen = self.agent.start_claude_in_a_terminal("--permission-mode", mode)
            return
        command = [*self.agent._clean(), "codex", "--no-daemon", "-a", "on-request", "Ask me."]
        self.screen = Terminal(command, 120, self.agent.project, {})
        self.agent._screens.append(self.screen)
        self.screen.shows("Hooks need review")
        until(lambda: self.screen.press("Down") or time.sleep(0.5) or "› 2. Trust all" in self.screen.text)
        self.screen.press("Enter")

    def runs(self, command):
        """The model's call for a command that needs permission."""
        if self.name == "claude":
            return ToolCall("Bash", {"command": command})
        given = {"cmd": command, "sandbox_permissions": "require_escalated", "justification": "May I?"}
        return ToolCall("exec", f"text(await tools.exec_command({json.dumps(given)}))")

    def answers_in_terminal(self, key="Enter"):
        self.screen.shows(DIALOGS[self.name])
        time.sleep(1)  # Both ignore a key that comes too soon.
        self.screen.press(key)

    def has(self, name):
        return (self.agent.project / name).exists()


@pytest.fixture
def session(request, tmp_path, monkeypatch):
    def with_custom_calls(reply, id):
        """Codex's default model runs commands from a script, which is no function call."""
        for event in agent_model._responses(reply, id):
            if event.get("item", {}).get("name") == "exec":
                event["item"] = {"type": "custom_tool_call", "call_id": id, "name": "exec", "input": reply[1]}
            yield event

    monkeypatch.setitem(agent_model._APIS, "/responses", with_custom_calls)
    agent = Agent(request.param, tmp_path, Path(sys.executable).parent)
    # Codex offers its tools even as it asks for a title, which is to come in a given format.
    scripted = agent.model.reply
    agent.model.reply = lambda asked: DONE if "format" in (asked.get("text") or {}) else scripted(asked)
    agent.interview("setup", request.param, "--inbox", "--write")
    yield Session(agent)
    print(agent._screens[-1].text)
    agent.close()


def listed(url, title):
    return [row for section in rows(url).values() for row in section if title in row["title"]]


def row_of(url, title):
    [row] = until(lambda: time.sleep(0.2) or listed(url, title), 60)
    return row


@pytest.mark.parametrize("session", ["claude", "codex"], indirect=True)
def test_from_the_inbox_one_runs_one_is_denied_and_replies_start_turns(session, inbox):
    url, model = inbox.url, session.model
    alerts.set_away(True)
    session.start(session.runs("touch allowed"), session.runs("touch denied"))
    decide(url, row_of(url, "touch allowed"), "allow")
    decide(url, row_of(url, "touch denied"), "deny", text="Not on a Friday")
    row = row_of(url, DONE)
    assert session.has("allowed") and not session.has("denied") and "Not on a Friday" in model.heard

    for turn in range(10):  # By itself, Claude Code takes only eight.
        assert decide(url, row, "reply", text=f"Now step {turn}").status == 200
        row = row_of(url, DONE)
        assert f"Now step {turn}" in model.heard

    alerts.set_away(False)
    until(lambda: not row_of(url, DONE)["is_awaited"])
    model.script = [session.runs("touch later")]
    session.screen.press("-l", "Go on.")
    time.sleep(1)
    session.screen.press("Enter")
    row_of(url, "touch later")
    assert listed(url, DONE) == []


@pytest.mark.parametrize("session", ["claude", "codex"], indirect=True)
def test_a_row_goes_when_it_is_answered_in_the_terminal(session, inbox):
    url = inbox.url
    # Claude Code's row can be answered, so it has to go before its command ends.
    slow = "; until test -e end; do sleep 0.2; done" * (session.name == "claude")
    with watching(url):
        session.start(session.runs(f"touch yes{slow}"), session.runs("touch no"))
        assert row_of(url, "touch yes")["is_awaited"] == (session.name == "claude")
        session.answers_in_terminal()
        until(lambda: session.has("yes") and not listed(url, "touch yes"))
        (session.agent.project / "end").touch()
        row_of(url, "touch no")
        session.answers_in_terminal("Escape")
        until(lambda: not listed(url, "touch no"))
    assert not session.has("no")


@pytest.mark.parametrize("session", ["claude", "codex"], indirect=True)
@pytest.mark.parametrize("fault", ["the server is killed", "the package is removed"])
def test_without_us_the_agent_asks_in_its_own_dialog(session, inbox_command, home, fault):
    running = inbox_command()
    alerts.set_away(True)
    if fault == "the package is removed":
        file = (
            session.agent.home
            / {"claude": ".claude/settings.json", "codex": ".codex/hooks.json"}[session.name]
        )
        file.write_text(file.read_text().replace(" -m interview ", " -m no_interview "))
    session.start(session.runs("touch first"), session.runs("touch second"))
    if fault == "the server is killed":
        row_of(running.url, "touch first")
        running.kill()
        kill_server(home)
    for name in ("first", "second"):
        session.screen.shows(f"touch {name}")
        session.screen.shows(DIALOGS[session.name])
        assert not session.has(name)
        session.answers_in_terminal()
        until(lambda name=name: session.has(name))
    session.screen.shows(DONE)


@pytest.mark.parametrize("session", ["claude"], indirect=True)
def test_claudes_plan_and_its_rules_are_taken_from_the_inbox_while_its_dialog_shows(session, inbox):
    url, model = inbox.url, session.model

    def write_plan():
        file = next(word for word in model.heard.split() if "/plans/" in word and word.endswith(".md"))
        return ToolCall("Write", {"file_path": file, "content": "# Poll\n\nEvery 200 ms.\n"})

    script = [
        write_plan,
        ToolCall("ToolSearch", {"query": "select:ExitPlanMode"}),
        ToolCall("ExitPlanMode", {}),
    ]
    script.append(ToolCall("Write", {"file_path": str(session.agent.project / "edited"), "content": "x"}))
    with watching(url):
        session.start(*script, *[session.runs("git init -q repo")] * 2, mode="plan")
        row = row_of(url, "Plan: Poll")
        session.screen.shows("Would you like to proceed?")
        decide(url, row, "allow", rule=0)
        row = row_of(url, "git init")
        assert session.has("edited") and "git init" in detail(url, row)["detail"]["rules"][0]["subject"]
        decide(url, row, "allow", rule=0)
        session.screen.shows(DONE)
    assert session.has("repo")


@pytest.mark.parametrize("name", ["claude", "codex", "pi"])
def test_the_model_leaves_a_message_unasked(name, inbox, tmp_path):
    with closing(Agent(name, tmp_path, Path(sys.executable).parent)) as agent:
        agent.interview("setup", name, "--write")
        agent.model.script = [ToolCall("interview_tell", {"text": "All **green**", "title": "Nightly"})]
        assert agent.start().status == 0
        assert "No reply will come" in agent.model.heard
    assert name in row_of(inbox.url, "Nightly")["asker"]
