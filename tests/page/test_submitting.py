"""No slip of the hand submits a form."""

import re

import pytest
from playwright.sync_api import expect

from tests.page.helpers import (
    button,
    group,
    multi,
    number,
    press,
    reload,
    single,
    submit,
    text,
    wait_until_ready,
)
from tests.support import until


def test_a_refused_submit_lists_each_problem_leads_to_it_and_keeps_up(ask, visit):
    handle = ask([text("name", required=True), number("size", min=1, max=9, step=1), multi("colours", max=1)])
    page = visit(handle.url)
    page.get_by_role("spinbutton").fill("12")
    page.get_by_label("Red").check()
    page.get_by_label("Blue").check()
    expect(page.get_by_role("status").first).to_have_text("3 unanswered")
    button(page, "Submit").click()
    summary = page.get_by_role("alert").filter(has_text="Not submitted yet")
    expect(summary).to_be_focused()
    expect(summary.get_by_role("link")).to_have_text(
        [re.compile("name.*needs an answer"), re.compile("size.*9 or less"), re.compile("no more than 1")]
    )
    summary.get_by_role("link", name="size").click()
    expect(page.get_by_role("spinbutton")).to_be_focused()
    press(page, "Control+a", "1")
    expect(summary.get_by_role("link", name="size")).to_have_count(0)
    press(page, "e")
    page.get_by_role("textbox", name="Which name?").fill("Ada")
    expect(summary.get_by_role("link")).to_have_text([re.compile("Enter a number"), re.compile("than 1")])
    page.get_by_role("spinbutton").fill("7")
    page.get_by_label("Blue").uncheck()
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.get_by_role("status").first).to_have_text("All answered")
    submit(page, handle)
    assert handle.wait().answers == {"name": "Ada", "size": 7, "colours": ["Red"]}


def test_an_empty_form_asks_once_and_a_double_click_is_no_reply(ask, visit):
    handle = ask([single("colour"), text("name")])
    page = visit(handle.url)
    asking = page.get_by_role("alert").filter(has_text="Nothing is answered")
    button(page, "Submit").dblclick()
    expect(asking).to_be_visible()
    group(page, "name").get_by_role("textbox").fill(" ")
    expect(asking).to_have_count(0)
    press(page, "Control+Enter")
    expect(asking).to_be_visible()
    assert handle.wait(0) is None
    press(page, "Control+Enter")
    assert handle.wait(30).answers == {"colour": None, "name": None}


def test_a_second_click_does_not_submit_the_next_form_of_a_queue(ask, visit, opened):
    first, second = (ask({"title": title, "questions": [single("go", recommended="Red")]}) for title in "AB")
    page = visit(until(opened)[0])
    expect(page.get_by_text("1 other interview")).to_be_visible()
    # Time stands still in the next page, however slow this machine is.
    page.add_init_script("window.time = 0; performance.now = () => window.time")
    submit(page, first)
    expect(page.get_by_role("heading", level=1)).to_have_text("B")
    wait_until_ready(page)
    expect(page.get_by_text("Your last answers were sent")).to_be_visible()
    page.evaluate("time = 1900")
    button(page, "Submit").click()
    expect(page.get_by_role("alert")).to_contain_text("wasn't submitted")
    assert second.wait(0) is None and "after" not in page.url
    page.evaluate("time = 2000")
    assert submit(page, second)["go"]["how"] == "default"


@pytest.mark.parametrize("is_kept", [True, False])
def test_enough_is_explained_and_outlasts_a_refusal_unless_it_is_taken_back(ask, visit, is_kept):
    handle = ask({"thread": "t", "questions": [text("name", required=True)]})
    page = visit(handle.url)
    expect(page.get_by_text("tells the agent to ask no more")).to_be_in_viewport()
    button(page, "Enough").click()
    expect(page.get_by_text("will also tell the agent")).to_be_visible()
    reload(page)
    page.get_by_role("textbox", name="Which name?").fill("Ada")
    if not is_kept:
        button(page, "Let it ask").click()
    submit(page, handle)
    assert handle.wait().enough == is_kept
    expect(page.get_by_text("will also tell the agent")).to_have_count(0)
