"""The assistant in a real browser, on the model of the real pi."""

import json

import pytest
from playwright.sync_api import expect

from tests.assistant.scripted import DROP, HANG, Refuse, Stream
from tests.hosts.pi import BOTH_VERSIONS, KEY
from tests.hosts.support import FORM, open_interview, submit


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


@pytest.mark.full
@BOTH_VERSIONS
def test_generate_more_review_and_ask_use_pis_model(pi, visit):
    pi.configure(generateModel="fake/small")
    model, session = pi.model, pi.rpc()
    model.calls_tool(questions=json.dumps(FORM))
    session.prompt()
    page = visit(open_interview()["url"])
    assert len(model.calls) == 1

    model.will(Refuse(401, f"Incorrect key {KEY}"))
    page.get_by_role("radio", name="SQLite").focus()
    press(page, "Generate more")
    alert = page.get_by_role("alert").filter(has_text="API key is missing or was refused")
    expect(alert).to_contain_text("Incorrect key")
    assert KEY not in page.content()
    model.will(Stream(['{"options": [{"label": "Half"}'], DROP))
    press(page, "Try again")
    expect(page.get_by_role("alert").filter(has_text="cut off")).to_be_visible()
    model.will({"options": [{"label": "DuckDB"}, {"label": "sqlite"}]})
    press(page, "Try again")
    page.get_by_role("radio", name="DuckDB").check()
    assert model.calls[-1].body["model"] == "small"
    assert "tools" not in model.calls[-1].body

    options = [{"label": label} for label in ("SQLite", "PostgreSQL", "DuckDB")]
    model.will({"question": "Where should the data live?", "options": options})
    press(page, "Review options")
    press(page, "Accept")
    expect(page.get_by_role("group", name="Where should the data live?")).to_be_visible()

    page.get_by_role("radio", name="DuckDB").hover()
    press(page, "Ask about DuckDB")
    model.will("It is **columnar**.")
    press(page, "Explain this")
    press(page, "Use as note")

    page.get_by_role("combobox", name="Model").select_option("fake/m")
    model.will(Stream(["Writes are"], HANG))
    press(page, "Trade-offs")
    expect(page.get_by_text("Writes are")).to_be_visible()
    assert model.calls[-1].body["model"] == "m"
    assert "It is **columnar**." in model.heard()
    press(page, "Stop")
    assert model.calls[-1].hung_up.wait(30)

    submit(page)
    session.settled(1)
    [response, _] = session.tool_end()["result"]["details"]["responses"]
    assert (response["generated"], response["original_question"]) == (["DuckDB"], "Which database?")
    assert "columnar" in response["notes"]["DuckDB"]
    assert "Writes are" not in model.heard()
