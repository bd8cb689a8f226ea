"""Claude Code's hook."""

import io
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from interview.cli import main
from interview.hosts.claude import decide
from tests.hosts.support import open_interview, open_interviews, submit
from tests.support import Client, until

RETRY, CHECKS = "  How should jobs be  retried? ", "哪些检查？"
QUESTIONS = [
    {
        "question": RETRY,
        "header": "Retries",
        "multiSelect": False,
        "options": [
            {"label": label, "description": "Why."} for label in ("Back off (Recommended)", "Never", "Other")
        ],
    },
    {
        "question": CHECKS,
        "header": "Checks",
        "multiSelect": True,
        "options": [
            {"label": label, "description": ""} for label in ("格式（推荐）", "Types, strict", "格式")
        ],
    },
]


@pytest.fixture
def event(launches, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # So that the hook's own change of folder is undone.
    project = tmp_path / "project"
    project.mkdir()
    usual = {"tool_name": "AskUserQuestion", "cwd": str(project), "tool_input": {"questions": QUESTIONS}}
    return lambda **changes: json.dumps({**usual, **changes}).encode()


@pytest.fixture
def hook(event):
    """Runs the hook in a thread. Gives a client of its form, and a function that waits for its decision."""
    over = threading.Event()
    with ThreadPoolExecutor(1) as pool:

        def start(**changes):
            output = pool.submit(decide, event(**changes), over.is_set)
            until(lambda: open_interviews() or (output.done() and output.result()))
            return Client(open_interview()["url"]), lambda: decision(output.result(30))

        yield start
        over.set()


@pytest.fixture
def hook_command(event, monkeypatch, capsys):
    """Runs the command to its end in this process, and gives its status, stdout and stderr."""

    def run(**changes):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(event(**changes))))
        monkeypatch.setattr("interview.cli.hosts.catch_signals", list)
        return main(["hook", "claude"]), *capsys.readouterr()

    return run


def decision(output):
    if output is None:
        return None
    assert output["hookSpecificOutput"].pop("hookEventName") == "PreToolUse"
    return output["hookSpecificOutput"]


def test_labels_and_questions_go_back_exactly_as_they_were_sent(command, event, launches, visit, tmp_path):
    run = command("hook", "claude", stdin=event())
    page = visit(launches.link())
    assert open_interview()["project"] == str(tmp_path / "project")
    page.get_by_role("radio", name="Back off", exact=True).check()
    for name in ("格式 (2)", "Types, strict", "格式"):
        page.get_by_role("checkbox", name=name, exact=True).check()
    submit(page)
    answers = {RETRY: "Back off (Recommended)", CHECKS: "格式（推荐）, Types, strict, 格式"}
    assert run.status == 0
    assert decision(run.result) == {
        "permissionDecision": "allow",
        "updatedInput": {"questions": QUESTIONS, "answers": answers},
    }


def test_write_ins_are_answers_and_notes_attachments_and_the_comment_reach_the_model(hook):
    client, decided = hook()
    assert client.post("change").json["state"]["asker"] == "claude-code"
    client.upload("q1", "log.txt", b"trace")
    typed = {"write_in": "Twice", "write_in_picked": True}
    noted = {**typed, "picks": ["Types, strict"], "notes": {"Types, strict": "Only in src"}}
    client.submit({"q1": typed, "q2": noted, "": {"text": "Be quick"}})
    output = decided()
    assert output["updatedInput"]["answers"] == {RETRY: "Twice", CHECKS: "Types, strict, Twice"}
    assert Path(re.search(r"/\S+/uploads/[\w.]+", output["additionalContext"])[0]).read_bytes() == b"trace"
    for words in ("Only in src", "Be quick"):
        assert words in output["additionalContext"]


@pytest.mark.parametrize(
    ("entry", "answer", "words"),
    [
        (None, None, "Skipped"),
        ({"picks": ["Never"], "note": "For now"}, "Never", "For now"),
        ({"picks": ["Never"], "notes": {"Back off": "Too slow"}}, "Never", "Too slow"),
        ({"asked_back": "Which jobs?"}, None, "Which jobs?"),
        ({"delegated": True}, None, "Decide"),
    ],
)
def test_whatever_a_response_says_beside_its_answer_reaches_the_model(hook, entry, answer, words):
    plain = {**QUESTIONS[0], "options": [{"label": "Back off"}, {"label": "Never"}]}
    client, decided = hook(tool_input={"questions": [plain, QUESTIONS[1]]})
    client.submit({"q2": {"picks": ["Types, strict"]}, **({"q1": entry} if entry else {})})
    output = decided()
    assert output["updatedInput"]["answers"].get(RETRY) == answer
    assert words in output["additionalContext"]
    assert "repairs" not in output["additionalContext"]


@pytest.mark.parametrize(
    ("entry", "answers"), [({"picks": []}, {CHECKS: "None of the options picked"}), ({"delegated": True}, {})]
)
def test_none_of_these_and_you_decide_are_no_denial(hook, entry, answers):
    client, decided = hook(tool_input={"questions": QUESTIONS[1:]})
    client.submit({"q1": entry})
    assert decided()["updatedInput"]["answers"] == answers


def test_a_report_past_the_limit_is_cut_and_names_the_command_that_prints_it(hook, capsys):
    client, decided = hook()
    client.submit({"q1": {"picks": ["Never"], "note": "😀" * 6000}, "": {"text": "The end"}})
    context = decided()["additionalContext"]
    assert 9_990 < len(context.encode("utf-16-le")) // 2 <= 10_000
    assert main(re.search(r"-m interview (.*)\]$", context)[1].split()) == 0
    assert "The end" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("action", "entries", "fields"),
    [
        ("cancel", {"q1": {"picks": ["Never"]}}, {"reason": "Wrong questions"}),
        ("submit", {"": {"text": "Wrong questions"}}, {}),
    ],
)
def test_a_cancel_or_an_empty_form_is_denied_with_the_reason(hook, action, entries, fields):
    client, decided = hook(tool_input={"questions": [{"question": "Retry?", "options": ["Often", "Never"]}]})
    client.post(action, entries, **fields)
    output = decided()
    assert output.keys() == {"permissionDecision", "permissionDecisionReason"}
    assert output["permissionDecision"] == "deny"
    assert "Wrong questions" in output["permissionDecisionReason"]
    assert "no approval" in output["permissionDecisionReason"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("INTERVIEW_TIMEOUT", "0.2"),
        ("INTERVIEW_LAUNCHER", "none"),
        ("BROWSER", "false"),
        ("INTERVIEW_PORT", "not a port"),
    ],
)
def test_a_timeout_or_no_way_to_show_the_form_leaves_it_to_the_built_in_dialog(
    hook_command, monkeypatch, name, value
):
    monkeypatch.setenv(name, value)
    assert hook_command()[:2] == (0, "")


@pytest.mark.parametrize(
    "changes",
    [
        {"tool_name": "Bash"},
        {"tool_name": "ExitPlanMode"},
        {"tool_input": {"questions": "Which?"}},
        {"tool_input": {"questions": [QUESTIONS[0], QUESTIONS[0]]}},
        {"tool_input": {"questions": [{"question": "Which?", "options": "a, b"}]}},
    ],
)
def test_an_event_that_cant_be_answered_never_blocks_the_tool(hook_command, launches, changes):
    status, stdout, stderr = hook_command(**changes)
    assert (status, stdout, launches.links) == (0, "", [])
    assert stderr.startswith("interview: ")


def test_an_event_of_vs_codes_is_left_alone(hook_command, monkeypatch):
    monkeypatch.delenv("CLAUDECODE", raising=False)
    monkeypatch.setattr("interview.client.alerts.send", lambda *_: pytest.fail("It reached the inbox."))
    for name in ("PreToolUse", "Stop"):
        event = {"hook_event_name": name, "tool_name": "editFiles", "timestamp": "2030-01-31T09:00:00Z"}
        assert hook_command(**event) == (0, "", "")


PLAN = {"plan": "# Plan\n\nPoll every 200 ms.\n", "planFilePath": "/elsewhere/plans/poll.md"}
WHY = [{"id": "a", "rows": [3, 3], "columns": [5, 17], "text": "Why poll?"}]


@pytest.mark.parametrize("comments", [[], WHY])
def test_an_approved_plan_goes_on_with_any_comments(hook, comments):
    client, decided = hook(tool_name="ExitPlanMode", tool_input=PLAN)
    assert client.post("submit").json["problems"], "It needs a verdict."
    client.submit({"plan": {"picks": ["Approve"], "comments": comments}})
    output = decided()
    assert (output["permissionDecision"], output["updatedInput"]) == ("allow", PLAN)
    assert ("Why poll?" in output.get("additionalContext", "")) == bool(comments)


def test_accepting_edits_sets_the_mode_once_and_only_for_that_plan_in_that_session(hook, event):
    call = {"tool_name": "ExitPlanMode", "tool_input": PLAN, "session_id": "one"}

    def permission(**changes):
        return decide(event(**{**call, "hook_event_name": "PermissionRequest", **changes}), bool)

    def accept():
        client, decided = hook(**call)
        client.submit({"plan": {"picks": ["Approve and accept edits"], "comments": WHY}})
        return decided()

    output = accept()
    assert output["permissionDecision"] == "ask" and "Why poll?" in output["additionalContext"]
    assert permission(session_id="two") is permission(tool_input={"plan": "Another"}) is None
    assert permission()["hookSpecificOutput"]["decision"] == {
        "behavior": "allow",
        "updatedInput": PLAN,
        "updatedPermissions": [{"type": "setMode", "mode": "acceptEdits", "destination": "session"}],
    }
    assert permission() is None

    accept()
    client, decided = hook(**call)
    client.post("cancel")
    assert decided() is permission() is None


def test_changes_to_a_plan_go_back_with_their_place(hook):
    client, decided = hook(tool_name="ExitPlanMode", tool_input=PLAN)
    client.submit({"plan": {"picks": ["Request changes"], "comments": WHY}})
    output = decided()
    assert output["permissionDecision"] == "deny"
    for words in ("poll.md", "every 200 ms", "Why poll?"):
        assert words in output["permissionDecisionReason"]


def test_a_sessions_plans_are_rounds_until_one_is_approved(hook):
    def present(session, pick):
        client, decided = hook(tool_name="ExitPlanMode", tool_input=PLAN, session_id=session)
        page = client.request("GET").body
        state = client.submit({"plan": {"picks": [pick], "comments": WHY}})
        assert "thread" not in str(decided())  # Its tool can't name one, nor give replies.
        return state["round"], b"Why poll?" in page

    assert present("one", "Request changes") == (1, False)
    assert present("two", "Approve") == (1, False)
    assert present("one", "Approve") == (2, True)


def test_a_cancelled_plan_is_left_to_the_built_in_dialog(hook):
    client, decided = hook(tool_name="ExitPlanMode", tool_input=PLAN)
    client.post("cancel", {"plan": {"picks": ["Approve"]}})
    assert decided() is None
