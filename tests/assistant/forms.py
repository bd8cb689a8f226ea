"""The questions that these tests ask, and ways about their page."""

import json

from playwright.sync_api import expect

from tests.support import Client

KEY = "secret-0123456789"
QUESTIONS = {
    "title": "Storage",
    "questions": [
        {
            "id": "db",
            "question": "Which database?",
            "context": "It holds the orders.",
            "options": [
                {"label": "PostgreSQL", "value": "pg", "description": "A server of its own"},
                "SQLite",
                "Flat files",
            ],
            "recommended": "PostgreSQL",
        },
        {
            "id": "extras",
            "type": "multi",
            "question": "Which extras?",
            "options": ["Auth", "Search", "Audit"],
        },
        {"id": "why", "type": "text", "question": "Anything else?"},
    ],
}
MORE = {"options": [{"label": "DuckDB", "description": "For analytics"}, {"label": "MariaDB"}]}
REVIEW = {
    "question": "Where should the orders be kept?",
    "options": [{"label": "postgresql", "description": "Safe with many writers"}, {"label": "MariaDB"}],
}


def card(page, position=0):
    return page.locator(f"#q{position}")


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def option(scope, name):
    return scope.get_by_role("radio", name=name, exact=True).or_(
        scope.get_by_role("checkbox", name=name, exact=True)
    )


def open_panel(page, label):
    button(page, f"Ask about {label}").click()
    panel = page.get_by_role("group", name=f"Ask about {label}")
    expect(panel.get_by_role("textbox")).to_be_focused()
    return panel


def submit(page, handle):
    """The outcome's responses by id, and its text."""
    button(page, "Submit").click()
    outcome = handle.wait(30)
    return {response["id"]: response for response in outcome.responses}, outcome.text


def call(url, action, id="db", **fields):
    """The last line of a call that is made as the page makes it."""
    reply = Client(url).request("POST", f"assistant/{action}", {"page": "test", "id": id, **fields})
    return json.loads(reply.body.splitlines()[-1])
