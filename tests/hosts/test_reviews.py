"""A review as a conversation, in the real agents."""

import re

import pytest
from playwright.sync_api import expect

from tests.hosts.agent_model import DONE, ToolCall
from tests.hosts.support import open_interview
from tests.hosts.test_agents import agent, finish, installed  # noqa: F401 (fixtures)
from tests.hosts.test_agents import opened as opened_by
from tests.page.helpers import button, wait_until_ready
from tests.review.repositories import NUMBERED, WorkTree, of_git
from tests.review.test_page import number, write
from tests.support import until

pytestmark = [pytest.mark.full, pytest.mark.timeout(600)]


def second_round(page):
    expect(page.get_by_role("switch", name="Since last round")).to_be_checked(timeout=90_000)
    wait_until_ready(page)


@pytest.mark.parametrize("agent", ["claude", "codex"], indirect=True)
def test_comments_replies_and_the_approval_take_one_tab(agent, opened, visit):  # noqa: F811
    tree, model = WorkTree(agent.project, {"db.py": NUMBERED}), agent.model
    tree.write({"db.py": NUMBERED.replace("line 50", "retries = 0"), "new.py": "x = 1\n"})

    def mend():
        [id] = set(re.findall(r'"replies": \{"(c\d+)"', model.heard.rpartition("Too few")[2]))
        tree.write({"db.py": NUMBERED.replace("line 50", "retries = 3")})
        return ToolCall("interview", of_git(thread="work", replies={id: "Three now."}) | {"last": True})

    model.script = [ToolCall("interview", of_git(thread="work")), mend]
    run = agent.start()
    page = visit(opened_by(run)["url"])
    number(page, "retries = 0").click()
    write(page, "Too few")
    button(page, "Request changes").click()
    second_round(page)
    expect(page.locator(".added:visible", has_text="retries = 3")).to_contain_text("Three now.")
    button(page, "Reply").click()
    write(page, "That will do")
    button(page, "Approve").click()
    finish(run)
    assert re.search(r"(?s)Answer: Approve.*in reply to c1.*That will do", model.heard)
    assert len(opened()) == 1


@pytest.mark.parametrize("agent", ["claude"], indirect=True)
def test_claude_codes_revised_plan_is_the_next_round_in_the_same_tab(agent, opened, visit):  # noqa: F811
    agent.interview("setup", "claude", "--plans", "--write")
    model, present = agent.model, ToolCall("ExitPlanMode", {})

    def plan(text):
        def write_plan():
            file = re.search(r"/\S+/plans/\S+\.md", model.heard)[0]
            return ToolCall("Write", {"file_path": file, "content": f"# Plan\n\nPoll every {text}.\n"})

        return write_plan

    model.script = [plan("200 ms"), ToolCall("ToolSearch", {"query": "select:ExitPlanMode"}), present]
    model.script += [plan("5 s"), present]
    screen = agent.start_claude_in_a_terminal("--permission-mode", "plan")
    until(lambda: len(model.requests) == 3, 90)
    page = visit(open_interview()["url"])
    number(page, "200 ms").click()
    write(page, "Too often")
    button(page, "Request changes").click()
    second_round(page)
    expect(page.locator(".added:visible", has_text="5 s")).to_contain_text("Too often")
    page.wait_for_timeout(2000)  # Any sooner, the click counts as meant for the last round.
    page.get_by_role("button", name="Approve", exact=True).click()
    screen.shows(DONE)
    assert "approved your plan" in model.heard and len(opened()) == 1
    expect(page.get_by_text("The next round will appear here.")).to_have_count(0)
