"""Tool calls that wait for approval, in the shapes that their frameworks give them."""

import json

import pytest

from interview.reader import read
from tests.reader.helpers import assert_sound, refusal

SQL = {"query": "DELETE FROM sessions WHERE age > 30"}
SHOWN = 'query: "DELETE FROM sessions WHERE age > 30"'
ACTION = {"name": "execute_sql", "args": SQL, "description": "Clear old sessions"}
CONFIG = {"action_name": "execute_sql", "allowed_decisions": ["approve", "reject"]}
LANGCHAIN = {"action_requests": [ACTION], "review_configs": [CONFIG]}
CALL = {"type": "function_call", "call_id": "call_1", "name": "execute_sql", "arguments": json.dumps(SQL)}
OPENAI = {"type": "tool_approval_item", "raw_item": CALL, "agent": {"name": "Janitor"}}
INTERRUPT = {"id": "int-1", "reason": "tool_call", "message": "Clear old sessions?", "toolCallId": "t1"}
APPROVED = {"approved": {"type": "boolean", "default": True}, "editedArgs": {"type": "object"}}


def finished(*interrupts):
    return {"type": "RUN_FINISHED", "runId": "r", "outcome": {"type": "interrupt", "interrupts": interrupts}}


def streamed(interrupt):
    text = json.dumps(SQL)
    return [
        {"type": "TOOL_CALL_START", "toolCallId": "t1", "toolCallName": "execute_sql"},
        *({"type": "TOOL_CALL_ARGS", "toolCallId": "t1", "delta": part} for part in (text[:9], text[9:])),
        {"type": "TOOL_CALL_END", "toolCallId": "t1"},
        finished(interrupt),
    ]


def questions(data):
    reading = read(json.dumps(data))
    assert_sound(reading)
    return reading.form.questions


WORDS, FLAGS = ["approve", "reject"], [True, False]


@pytest.mark.parametrize(
    ("data", "id", "values"),
    [
        (LANGCHAIN, "execute_sql", WORDS),
        ({"messages": [], "__interrupt__": [{"id": "i", "value": LANGCHAIN}]}, "execute_sql", WORDS),
        ({"actionRequests": [ACTION]}, "execute_sql", WORDS),
        ([{"id": "i", "value": {"type": "tool_approval", "tool_call_id": "c", **ACTION}}], "i", WORDS),
        ([OPENAI], "call_1", FLAGS),
        (
            {"current_step": {"type": "next_step_interruption", "data": {"interruptions": [OPENAI]}}},
            "call_1",
            FLAGS,
        ),
        (CALL | {"type": "mcp_approval_request", "server_label": "db"}, "call_1", FLAGS),
        (streamed(INTERRUPT), "int-1", FLAGS),
        (streamed(INTERRUPT | {"responseSchema": {"properties": APPROVED}}), "int-1", FLAGS),
    ],
)
def test_an_action_is_one_question_with_its_arguments_and_no_default(data, id, values):
    [question] = questions(data)
    assert (question.id, question.question, question.content.source) == (id, "Run `execute_sql`?", SHOWN)
    assert [option.answer for option in question.options] == values
    assert (question.required, question.preselected, question.write_in) == (True, (), False)


def test_each_action_is_asked_in_order_with_what_it_allows():
    script = {"name": "sh", "args": {"question": "x", "script": "cd /\nrm -r \u202etmp"}}
    configs = [
        CONFIG | {"allowed_decisions": ["reject", "edit", "approve"]},
        {"action_name": "ask", "allowed_decisions": ["respond"]},
    ]
    data = {"action_requests": [ACTION, script, ACTION, {"name": "ask"}], "review_configs": configs}
    asked = questions(data)
    assert [(each.id, each.type) for each in asked] == [
        ("execute_sql", "single"),
        ("sh", "single"),
        ("execute_sql-2", "single"),
        ("ask", "text"),
    ]
    assert asked[0].context == "Clear old sessions"
    assert asked[1].content.source == 'question: "x"\nscript: |\n  cd /\n  rm -r <U+202E>tmp'
    assert 'didn\'t offer "edit"' in read(data).repairs[0]
    assert 'no "name"' in refusal({"action_requests": [{"args": SQL}]})


def test_a_call_with_no_arguments_field_shows_what_it_has():
    shell = {"type": "shell_call", "callId": "c", "action": {"commands": ["make clean"]}}
    [question] = questions({"interruptions": [{"type": "tool_approval_item", "rawItem": shell}]})
    assert (question.question, "make clean" in question.content.source) == ("Run `shell_call`?", True)


def test_an_interrupt_alone_shows_its_message_and_metadata_and_asks_its_schema():
    schema = {"properties": {"year": {"type": "integer"}, "quarter": {"enum": ["Q1", "Q2"]}}}
    form = {"id": "int-2", "reason": "input_required", "message": "Which filing?", "responseSchema": schema}
    first, *rest = questions(finished(INTERRUPT | {"metadata": SQL}, form))
    assert (first.question, SQL["query"] in first.content.source) == ("Clear old sessions?", True)
    assert [(each.id, each.type) for each in rest] == [
        ("int-2", "info"),
        ("int-2.year", "number"),
        ("int-2.quarter", "single"),
    ]
