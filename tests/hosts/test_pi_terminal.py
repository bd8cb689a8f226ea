"""What the extension draws in pi's terminal."""

import json
import re

import pytest

from tests.hosts.support import PICK, open_interview, open_interviews
from tests.support import Client

STATUS = re.compile(r"\d interviews? open")
FORM = {
    "title": "Storage \x1b]0;hijacked\x07plan",
    "questions": [
        {"id": "db", "question": "Which database?", "options": [{"label": "SQLite", "value": 1}, "Redis"]},
        {"id": "size", "question": "Which size?", "options": ["Small", "Large"], "recommended": "Small"},
        {"id": "why", "type": "text", "question": "为什么？"},
        {"id": "more", "type": "text", "question": "Anything else?"},
    ],
}


@pytest.mark.full
@pytest.mark.parametrize(("pi", "columns"), [("pi-oldest", 120), ("pi-latest", 60)], indirect=["pi"])
def test_the_status_and_the_widget_come_and_go_and_results_expand(pi, columns):
    screen = pi.terminal(columns)
    screen.shows("0.0%/")  # The footer's gauge of the context.
    pi.model.calls_tool(questions=json.dumps(FORM))
    screen.enter("Ask me.")
    url = open_interview()["url"]
    screen.shows(url)
    assert "interview Storage plan" in screen.shows("1 interview open")

    noted = {**PICK["db"], "notes": {"SQLite": "In WAL mode"}}
    Client(url).submit({"db": noted, "why": {"text": "因为简单\x1b[2J\n第二行"}})
    collapsed = screen.shows("Noted.")
    assert "✓ Submitted · 2 answered · 1 by default · 1 skipped" in collapsed
    assert "SQLite" not in collapsed
    assert not STATUS.search(collapsed)

    screen.press("C-o")
    lines = [line.strip() for line in screen.shows("Which database?").splitlines()]
    expected = ["Which database?", "SQLite", "Note on SQLite: In WAL mode", "Which size?", "Small (default)"]
    expected += ["为什么？", "因为简单", "第二行", "Anything else?", "skipped"]
    assert lines[lines.index(expected[0]) :][: len(expected)] == expected

    pi.model.calls_tool(questions=json.dumps(FORM), **{"async": True})
    pi.model.will("Meanwhile.")
    pi.model.will("Understood.")
    screen.enter("Ask me again.")
    screen.shows("Meanwhile.")
    screen.shows("Waiting for you: Storage plan")
    Client(open_interview()["url"]).post("cancel", PICK, reason="Not now")
    ended = screen.shows("Understood.")
    assert "✗ Cancelled · nothing submitted" in ended
    assert "Not now" in ended
    assert "Waiting for you" not in ended
    assert not STATUS.search(ended)

    screen.enter("/interview")
    screen.shows("Storage plan · cancelled")
    screen.press("Enter")
    screen.shows("Waiting for you")
    screen.enter("/reload")
    reloaded = screen.shows("Reloaded")
    assert "Waiting for you" not in reloaded
    assert not STATUS.search(reloaded)
    assert open_interviews() == []
