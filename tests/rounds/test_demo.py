"""The demo's second round, which comes only to a page that waits."""

import re

import pytest
from playwright.sync_api import expect

from tests.page.helpers import button
from tests.rounds.support import arrive, earlier
from tests.support import Client, until


def test_no_second_round_is_asked_unless_a_page_waits(command, home):
    demo = command("demo")
    Client(demo.url).submit()
    assert demo.status == 0 and [each.name for each in home.glob("interviews/*")] == [demo.id]


@pytest.mark.detached
def test_the_second_round_comes_to_the_page_and_outlasts_the_command(command, visit, opened):
    demo = command("demo")
    page = visit(until(opened, 60)[0])
    page.get_by_role("radio", name="DynamoDB").first.check()
    button(page, "Submit").click()
    assert (demo.status, demo.result["answers"]["database"]) == (0, "DynamoDB")

    arrive(page, "Moving the orders")
    expect(page.get_by_text("How should the old orders get into DynamoDB?").first).to_be_visible()
    expect(earlier(page)).to_contain_text("DynamoDB")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.get_by_role("radio", name="In one night").check()
    button(page, "Submit").click()
    expect(page.locator("#ending")).to_contain_text("That is the end of the demo. You can close")
    assert len(opened()) == 1 and command("list", "--format", "json").result == []


def test_the_first_round_ends_with_no_word_of_an_agent(command, visit):
    demo = command("demo")
    Client(demo.url).submit()
    assert demo.status == 0
    expect(visit(demo.url).locator("#ending p").first).to_have_text(re.compile("terminal|end of the demo"))
