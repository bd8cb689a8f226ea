"""With `unattended`, every caller gets a timeout at once, and nothing opens."""

import asyncio
import json
from dataclasses import make_dataclass

import pytest

import interview
from interview.hosts.claude import decide
from interview.hosts.mcp.calls import Calls
from interview.tools import ask_person
from tests.support import Client, in_thread


@pytest.fixture(autouse=True)
def unattended(home, opened, monkeypatch):
    monkeypatch.setenv("INTERVIEW_UNATTENDED", "1")
    monkeypatch.setenv("INTERVIEW_TIMEOUT", "0")
    yield
    assert opened() == []


def test_the_functions_return_at_once():
    urls = []
    outcome = interview.start(["Why?"], launcher="terminal", on_url=urls.append).wait(0)
    assert (outcome.status, outcome.answers, urls) == ("timeout", None, [])
    assert "`unattended`" in outcome.text and "no approval" in outcome.text
    assert interview.interview(["Why?"]) is interview.ask(make_dataclass("Why", [("x", str)])) is None
    assert interview.confirm("Go?") is False
    assert "`unattended`" in in_thread(asyncio.run, ask_person(["Why?"]))


def test_the_command_exits_4_even_with_async_and_the_form_can_be_resumed_later(command):
    asked = command("ask", ["Why?"], "--async")
    assert (asked.status, asked.result["status"]) == (4, "timeout")
    resumed = command("resume", "--launcher", "none", env={"INTERVIEW_UNATTENDED": "0"})
    Client(resumed.url).submit({"q1": {"text": "Late"}})
    assert (resumed.result["id"], resumed.result["answers"]) == (asked.result["id"], {"q1": "Late"})


def test_the_mcp_tool_says_why():
    async def progress(*_):
        raise AssertionError("It waited.")

    result = in_thread(asyncio.run, Calls(45).ask({"questions": ["Why?"]}, progress, None))
    assert "`unattended`" in result.content[0].text


def test_claude_codes_own_dialog_does_not_wait_in_its_place(monkeypatch):
    monkeypatch.setenv("INTERVIEW_LAUNCHER", "none")
    event = {"tool_input": {"questions": [{"question": "Which?", "options": ["A", "B"]}]}}
    output = decide(json.dumps(event).encode(), bool)["hookSpecificOutput"]
    assert output["permissionDecision"] == "deny" and "`unattended`" in output["permissionDecisionReason"]


def test_it_ends_no_form_that_is_open_under_its_key_and_later_gets_that_forms_answers(ask, monkeypatch):
    with monkeypatch.context() as attended:
        attended.setenv("INTERVIEW_UNATTENDED", "0")
        shown = ask(["Why?"], key="k", launcher="none")
    assert interview.interview(["Why?"], key="k") is None
    assert Client(shown.url).status["state"]["status"] == "open"
    Client(shown.url).submit({"q1": {"text": "Because"}})
    assert shown.wait(30).answers == interview.interview(["Why?"], key="k") == {"q1": "Because"}
