"""A grid, a ranking and a secret, asked over MCP."""

from pathlib import Path

import anyio

from interview.hosts.mcp.calls import Calls
from tests.question_types.test_grid import GRID
from tests.question_types.test_rank import RANK
from tests.question_types.test_secret import FORM, KEY, TYPED
from tests.support import Client, in_thread


def test_the_model_gets_their_values_and_never_the_secret():
    calls, notices = Calls(0), []

    async def progress(count, total, message):
        notices.append(message)

    questions = [GRID | {"id": "grid"}, RANK, FORM[0]]
    opened = in_thread(anyio.run, calls.ask, {"questions": questions}, progress, None)
    Client(opened.structured_content["url"]).submit({"grid": {"marks": {"Three": "Skip"}}, **TYPED})
    result = in_thread(anyio.run, calls.wait, {}, progress, None)
    answers = result.structured_content["answers"]
    assert answers["grid"] == {"a": True, "Two": "Skip", "Three": "Skip"}
    assert answers["q"] == ["Speed", 2, "Safety", "Other"]
    assert Path(answers["key"]).read_text() == KEY and answers["key"] in result.content[0].text
    assert KEY not in repr([notices, result.model_dump()])
