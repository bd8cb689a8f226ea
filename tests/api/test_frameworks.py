"""`ask_person` and `Answers` in real agent frameworks, on scripted models."""

import asyncio
import json
import subprocess
import sys
from typing import TypedDict
from urllib.parse import urljoin

import pytest

import interview
from interview.testing import person
from interview.tools import ask_person
from tests.support import ROOT, Client, in_thread, until

QUESTIONS = [
    {
        "id": "db",
        "question": "Which database?",
        "options": [{"label": "SQLite"}, "Postgres"],
        "required": True,
    }
]
ANSWER = "[db] Which database?\n  Answer: Postgres"


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    monkeypatch.setenv("OPENAI_AGENTS_DISABLE_TRACING", "1")
    monkeypatch.setenv("LANGSMITH_TRACING", "false")


@pytest.fixture
def run(opened):
    """Runs a coroutine, while a person answers the real form that it opens."""

    async def both(work):
        def answer():
            link = until(opened)[0]
            url = urljoin(link, Client(link).request("GET").headers["location"])
            Client(url).submit({"db": {"picks": ["Postgres"]}})

        return (await asyncio.gather(work, asyncio.to_thread(answer)))[0]

    return lambda work: in_thread(asyncio.run, both(work))


@pytest.mark.full
@pytest.mark.parametrize("questions", [QUESTIONS, json.dumps(QUESTIONS)], ids=["list", "text"])
def test_pydantic_ai(run, questions):
    from pydantic_ai import Agent
    from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    def model(messages, info):
        [tool] = info.function_tools
        assert "Ask the person" in tool.description and tool.parameters_json_schema["required"] == [
            "questions"
        ]
        if len(messages) == 1:
            return ModelResponse([ToolCallPart("ask_person", {"questions": questions})])
        return ModelResponse([TextPart(messages[-1].parts[0].content)])

    assert ANSWER in run(Agent(FunctionModel(model), tools=[ask_person]).run("Set it up")).output


@pytest.mark.full
def test_a_model_that_knows_only_the_schema_makes_a_sound_form():
    from pydantic_ai import Agent
    from pydantic_ai.models.test import TestModel

    with person({"q1": "Blue"}):
        assert (
            "Answer: Blue" in in_thread(asyncio.run, Agent(TestModel(), tools=[ask_person]).run("Go")).output
        )


@pytest.mark.full
def test_the_openai_agents_sdk(run):
    from agents import Agent, Runner, function_tool
    from agents.testing import ScriptedModel, assistant_message, function_call

    tool = function_tool(ask_person)
    item = tool.params_json_schema["properties"]["questions"]["anyOf"][0]["items"]
    assert tool.strict_json_schema and item["required"] == list(item["properties"])
    call = function_call("ask_person", {"questions": QUESTIONS}, call_id="1")
    model = ScriptedModel([[call], [assistant_message("Done")]])
    result = run(Runner.run(Agent("planner", model=model, tools=[tool]), "Set it up"))
    assert result.final_output == "Done" and ANSWER in result.new_items[1].output


@pytest.mark.full
def test_langchain(run):
    from langchain_core.tools import tool
    from langchain_core.utils.function_calling import convert_to_openai_tool

    wrapped = tool(ask_person)
    parameters = convert_to_openai_tool(wrapped)["function"]["parameters"]
    assert parameters["properties"]["questions"]["anyOf"][0]["type"] == "array"
    assert ANSWER in run(wrapped.ainvoke({"questions": QUESTIONS}))


@pytest.mark.full
def test_a_langgraph_checkpoint_keeps_the_values_and_the_responses():
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.graph import START, StateGraph

    class State(TypedDict, total=False):
        answers: interview.Answers
        responses: list

    def node(state):
        answers = interview.interview(QUESTIONS)
        return {"answers": answers, "responses": answers.responses}

    graph = StateGraph(State).add_node(node).add_edge(START, "node").compile(checkpointer=InMemorySaver())
    config = {"configurable": {"thread_id": "1"}}
    with person({"db": "Postgres"}):
        graph.invoke({}, config)
    saved = graph.get_state(config).values
    assert (saved["answers"], saved["responses"][0]["how"]) == ({"db": "Postgres"}, "answered")


@pytest.mark.slow
def test_mypy_infers_the_class(tmp_path):
    (tmp_path / "program.py").write_text("""
from dataclasses import dataclass
from typing import TypedDict, assert_type
import interview

@dataclass
class Deploy:
    stage: str

class Plain(TypedDict):
    stage: str

async def main() -> None:
    assert_type(interview.ask(Deploy), Deploy | None)
    assert_type(await interview.ask_async(Plain, timeout=5), Plain | None)
    assert_type(interview.confirm("Go?"), bool)
    with interview.testing.person({"q1": "a"}, None):
        assert_type(await interview.tools.ask_person(["Why?"]), str)
""")
    command = [
        sys.executable,
        "-m",
        "mypy",
        "--cache-dir",
        f".mypy_cache/{sys.platform}",
        tmp_path / "program.py",
    ]
    checked = subprocess.run(
        [*command, "--follow-imports", "silent"], cwd=ROOT, capture_output=True, text=True
    )
    assert checked.returncode == 0, checked.stdout
