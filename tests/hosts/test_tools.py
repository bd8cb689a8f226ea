"""The tools' definitions, which go to the model with every request."""

import json
import re

import jsonschema
import pytest

from interview import question_types
from interview.hosts import skill
from interview.hosts.mcp.tools import TOOLS
from interview.reader import read
from tests.hosts.support import FORM, TOKEN_BUDGET, tokens

ASK = TOOLS[0]


@pytest.mark.slow
def test_all_of_them_together_stay_within_the_budget():
    tools = [tool.model_dump(mode="json", by_alias=True, exclude_none=True) for tool in TOOLS]
    assert tokens(tools) < TOKEN_BUDGET


def test_the_description_and_the_skill_teach_every_type():
    [line] = re.findall(r"Types: (.*)\.", ASK.description)
    assert set(re.sub(r" \(.*?\)", "", line).split(", ")) >= set(question_types.NAMES)
    taught = set(re.findall(r'"type": "(\w+)"|`(\w+)`', skill.text()))
    assert set(question_types.NAMES) - {"single"} <= {"".join(groups) for groups in taught}


def test_the_example_needs_no_repair():
    assert read({"questions": json.loads(ASK.description.splitlines()[1])}).repairs == ()


def test_a_client_that_checks_calls_lets_every_type_and_shape_through():
    examples = [
        {"type": name, **question_types.question_class(name).example} for name in question_types.NAMES
    ]
    for questions in (examples, ["Why?"], FORM, "form.json", [{"prompt": "Size?", "options": [1, {"a": 2}]}]):
        jsonschema.validate({"questions": questions, "thread": "a", "last": True}, ASK.input_schema)


def test_every_list_says_what_its_items_are():
    text = json.dumps([tool.input_schema for tool in TOOLS])
    assert text.count('"array"') == len(re.findall(r'"array", "items": \{"(type|anyOf)"', text)) > 0
