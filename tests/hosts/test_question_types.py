"""A grid, a ranking and a secret, asked over MCP."""

import json
from contextlib import closing
from pathlib import Path

import pytest

from tests.hosts.test_mcp import Server
from tests.question_types.test_grid import GRID
from tests.question_types.test_rank import RANK
from tests.question_types.test_secret import FORM, KEY, TYPED
from tests.support import Client


@pytest.mark.slow
def test_the_model_gets_their_values_and_never_the_secret(tmp_path):
    with closing(Server(["--wait", "0"], tmp_path, {})) as server:
        opened = server.call("interview", questions=[GRID | {"id": "grid"}, RANK, FORM[0]])[
            "structuredContent"
        ]
        waiting = server.waits(server.start("interview_wait", id=opened["id"]))
        Client(opened["url"]).submit({"grid": {"marks": {"Three": "Skip"}}, **TYPED})
        result = server.result(waiting)
    answers = result["structuredContent"]["answers"]
    assert answers["grid"] == {"a": True, "Two": "Skip", "Three": "Skip"}
    assert answers["q"] == ["Speed", 2, "Safety", "Other"]
    assert Path(answers["key"]).read_text() == KEY and answers["key"] in result["content"][0]["text"]
    assert KEY not in json.dumps(server.received())
