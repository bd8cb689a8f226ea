"""Asking about an option, in a browser."""

import threading

from playwright.sync_api import expect

from tests.assistant.forms import MORE, REVIEW, button, card, open_panel, option, submit
from tests.assistant.scripted import HANG, Stream
from tests.support import until


def test_a_reply_streams_in_and_a_follow_up_continues_the_thread(begin, provider, visit):
    handle, go_on = begin(), threading.Event()
    page = visit(handle.url)
    panel = open_panel(page, "SQLite")
    assert provider.calls == []
    provider.will(Stream(["It is **one file**", go_on, ", with no server."]), "About a terabyte.")

    button(panel, "Trade-offs").click()
    expect(panel.locator("strong")).to_have_text("one file")
    expect(panel).not_to_contain_text("no server")
    go_on.set()
    expect(button(panel, "Use as note")).to_be_visible()

    panel.get_by_role("combobox", name="Depth").select_option("Quick")
    panel.get_by_role("combobox", name="Model").select_option("openai/small")
    panel.get_by_role("textbox").fill("How large?")
    panel.get_by_role("textbox").press("Control+Enter")
    expect(button(panel, "Use as note")).to_have_count(2)
    assert handle.wait(0) is None
    first, second = (call.body for call in provider.calls)
    assert (first["model"], second["model"]) == ("big", "small")
    assert "one or two sentences" in second["messages"][0]["content"]
    assert [message["content"] for message in second["messages"][1:]] == [
        "What are the trade-offs of this option?",
        "It is **one file**, with no server.",
        "How large?",
    ]

    page.reload()
    expect(open_panel(page, "SQLite")).to_contain_text("About a terabyte.")
    responses, text = submit(page, handle)
    assert responses["db"]["how"] == "default"
    assert "terabyte" not in f"{handle.wait().to_dict()}{text}"


def test_a_stopped_reply_ends_the_call_and_can_join_the_note(begin, provider, visit):
    handle = begin()
    page = visit(handle.url)
    option(page, "SQLite").check()
    page.keyboard.press("n")
    page.keyboard.type("Mine")
    option(page, "PostgreSQL").check()
    panel = open_panel(page, "SQLite")
    provider.will(Stream(["Half a thought"], HANG))
    button(panel, "Explain this").click()
    expect(panel).to_contain_text("Half a thought")
    button(panel, "Stop").click()
    until(provider.calls[0].hung_up.is_set)

    button(panel, "Use as note").click()
    button(panel, "Use as note").click()
    response = submit(page, handle)[0]["db"]
    assert (response["value"], response["other_notes"]) == ("pg", {"SQLite": "Mine\n\nHalf a thought"})


def test_the_panel_works_from_the_keyboard_and_leaves_composition_alone(begin, provider, visit):
    handle = begin()
    page = visit(handle.url)
    page.keyboard.press("a")
    panel = page.get_by_role("group", name="Ask about PostgreSQL")
    box = panel.get_by_role("textbox")
    page.keyboard.type("2 a")
    for key in ("Enter", "Escape"):
        box.dispatch_event("keydown", {"key": key, "isComposing": True})
    expect(box).to_have_value("2 a")

    page.keyboard.press("Escape")
    expect(panel).to_be_hidden()
    expect(option(page, "PostgreSQL")).to_be_focused()
    expect(page.get_by_role("dialog")).to_be_hidden()

    provider.will("Yes.")
    page.keyboard.press("a")
    page.keyboard.press("Enter")
    expect(button(panel, "Use as note")).to_be_visible()
    assert [call.body["messages"][-1]["content"] for call in provider.calls] == ["2 a"]
    assert submit(page, handle)[0]["db"]["how"] == "default"


def test_an_open_panel_outlives_new_options(begin, provider, visit):
    page, go_on = visit(begin().url), threading.Event()
    provider.will(Stream([go_on, str(MORE)]))
    button(card(page), "Generate more").click()
    box = open_panel(page, "SQLite").get_by_role("textbox")
    page.keyboard.type("Is it ")
    go_on.set()
    expect(option(page, "DuckDB")).to_be_visible()
    page.keyboard.type("fast?")
    expect(box).to_have_value("Is it fast?")


def test_an_unsent_question_outlasts_a_reload_and_accept_spares_what_is_being_asked_about(
    begin, provider, visit
):
    handle, go_on = begin(), threading.Event()
    page = visit(handle.url)
    open_panel(page, "Flat files").get_by_role("textbox").fill("How big?")
    page.reload()
    unsent = page.get_by_role("group", name="Ask about Flat files").get_by_role("textbox")
    expect(unsent).to_have_value("How big?")

    provider.will(REVIEW, Stream(["It is", go_on, " one file."]))
    button(card(page), "Review options").click()
    expect(button(page, "Accept")).to_be_visible()
    panel = open_panel(page, "SQLite")
    button(panel, "Explain this").click()
    expect(panel).to_contain_text("It is")
    button(page, "Accept").click()
    expect(option(page, "MariaDB")).to_be_visible()
    go_on.set()
    expect(panel).to_contain_text("It is one file.")
    expect(option(page, "SQLite")).to_be_visible()
    expect(unsent).to_have_value("How big?")
