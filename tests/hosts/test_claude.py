"""Claude Code's hook, as a process with an event on its stdin."""

import json

import pytest

from interview.store.interviews import InterviewStore
from tests.hosts.support import open_interview, submit
from tests.support import Client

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
def hook(command, launches, tmp_path):
    def start(**changes):
        project = tmp_path / "project"
        project.mkdir(exist_ok=True)
        event = {"tool_name": "AskUserQuestion", "cwd": str(project), "tool_input": {"questions": QUESTIONS}}
        return command("hook", "claude", stdin=json.dumps({**event, **changes}).encode())

    return start


def decision(run):
    assert run.status == 0
    output = run.result["hookSpecificOutput"]
    assert output.pop("hookEventName") == "PreToolUse"
    return output


def test_labels_and_questions_go_back_exactly_as_they_were_sent(hook, launches, visit, tmp_path):
    run = hook()
    page = visit(launches.link())
    assert open_interview()["project"] == str(tmp_path / "project")
    page.get_by_role("radio", name="Back off", exact=True).check()
    for name in ("格式 (2)", "Types, strict", "格式"):
        page.get_by_role("checkbox", name=name, exact=True).check()
    submit(page)
    answers = {RETRY: "Back off (Recommended)", CHECKS: "格式（推荐）, Types, strict, 格式"}
    assert decision(run) == {
        "permissionDecision": "allow",
        "updatedInput": {"questions": QUESTIONS, "answers": answers},
    }


def test_write_ins_are_answers_and_notes_attachments_and_the_comment_reach_the_model(hook):
    run = hook()
    client = Client(run.url)
    client.upload("q1", "log.txt", b"trace")
    typed = {"write_in": "Twice", "write_in_picked": True}
    noted = {**typed, "picks": ["Types, strict"], "notes": {"Types, strict": "Only in src"}}
    client.submit({"q1": typed, "q2": noted, "": {"text": "Be quick"}})
    output = decision(run)
    assert output["updatedInput"]["answers"] == {RETRY: "Twice", CHECKS: "Types, strict, Twice"}
    [path] = InterviewStore.find(run.id).result().responses[0]["attachments"]
    for words in ("Only in src", path, "Be quick"):
        assert words in output["additionalContext"]


def test_a_skipped_question_gets_no_answer(hook):
    run = hook()
    Client(run.url).submit({"q1": {"picks": ["Never"]}})
    output = decision(run)
    assert output["updatedInput"]["answers"] == {RETRY: "Never"}
    assert "Skipped" in output["additionalContext"]
    assert "repairs" not in output["additionalContext"]


@pytest.mark.parametrize(
    ("action", "entries", "fields"),
    [
        ("cancel", {"q1": {"picks": ["Never"]}}, {"reason": "Wrong questions"}),
        ("submit", {"q2": {"picks": []}, "": {"text": "Wrong questions"}}, {}),
    ],
)
def test_a_cancel_or_an_empty_form_is_denied_with_the_reason(hook, action, entries, fields):
    run = hook()
    Client(run.url).post(action, entries, **fields)
    output = decision(run)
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
    hook, monkeypatch, name, value
):
    monkeypatch.setenv(name, value)
    run = hook()
    assert (run.status, run.stdout) == (0, "")


@pytest.mark.parametrize(
    "changes",
    [
        {"tool_name": "Bash"},
        {"tool_input": {"questions": "Which?"}},
        {"tool_input": {"questions": [QUESTIONS[0], QUESTIONS[0]]}},
        {"tool_input": {"questions": [{"question": "Which?", "options": "a, b"}]}},
    ],
)
def test_an_event_that_cant_be_answered_never_blocks_the_tool(hook, launches, changes):
    run = hook(**changes)
    assert (run.status, run.stdout, launches.links) == (0, "", [])
    assert run.stderr.startswith("interview: ")
