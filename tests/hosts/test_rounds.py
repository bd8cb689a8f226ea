"""Three rounds in one tab, through the hosts."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.hosts.mcp_clients import PythonClient
from tests.page.helpers import single
from tests.rounds.support import answer, arrive, earlier

ROUNDS = {"Walls": "Red", "Doors": "Green", "Roof": "Blue"}


def converse(start, launches, visit):
    """`start` makes one call of the tool, and returns a function that waits for its result."""
    page = None
    for number, (title, colour) in enumerate(ROUNDS.items(), 1):
        questions = {"title": title, "questions": [single("colour")]}
        finish = start(questions=questions, thread="paint", last=number == len(ROUNDS))
        page = page or visit(launches.link())
        arrive(page, title)
        expect(earlier(page).locator("summary")).to_have_count(number - 1)
        answer(page, colour)
        result = finish()
        assert (result["round"], result["answers"]) == (number, {"colour": colour})
    expect(page.get_by_text("You can close")).to_be_visible()
    assert len(launches.links) == 1


def test_through_the_mcp_client(launches, visit, tmp_path, server):
    def start(**arguments):
        call = client.call("interview", **arguments)
        return lambda: call.result()["structuredContent"]

    server()
    with closing(PythonClient(["--wait", "0"], tmp_path)) as client:
        converse(start, launches, visit)


@pytest.mark.full
def test_through_pi(launches, pi, visit):
    session = pi.rpc()

    def start(**arguments):
        turns = len(session.received(type="agent_settled"))
        pi.model.calls_tool(**arguments)
        session.prompt()

        def finish():
            session.settled(turns + 1)
            return session.tool_end()["result"]["details"]

        return finish

    converse(start, launches, visit)
