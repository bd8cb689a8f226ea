"""The small card, and a class's objections in the page."""

from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue

import pytest
from playwright.sync_api import expect

import interview
from interview import launchers
from interview.question_types.compact import is_compact
from interview.reader import read
from tests.api.test_classes import Deploy
from tests.page.helpers import button, group, multi, number, press, single, text
from tests.page.test_accessibility import in_every_look
from tests.support import Client, until

CODE = {"source": "x = 1"}


@pytest.fixture
def call():
    """Calls a function that blocks, and gives its form's URL and its future."""
    urls, opened = SimpleQueue(), []

    def start(function, subject):
        future = pool.submit(function, subject, on_url=urls.put, timeout=60)
        opened.append((urls.get(timeout=30), future))
        return opened[-1]

    with ThreadPoolExecutor() as pool:
        yield start
        for url, future in opened:
            if not future.done():
                Client(url).post("cancel")


@pytest.mark.parametrize(
    ("form", "compact"),
    [
        *[([each("a")], True) for each in (single, multi, text, number)],
        ([text("a", type="secret", context="It stays here.")], True),
        ([text("a"), text("b")], False),
        ({"thread": "t", "questions": [text("a")]}, False),
        ({"description": "Why. " * 200, "questions": [text("a")]}, False),
        ([single("a", map(str, range(15)))], False),
        ([single("a", content=CODE)], False),
        ([single("a", ["A", {"label": "B", "content": CODE}])], False),
        ([text("a", context="```\nx = 1\n```")], False),
        ([text("a", type="review", content=CODE)], False),
    ],
)
def test_only_one_short_question_is_compact(form, compact):
    assert is_compact(read(form).form) is compact


@pytest.mark.parametrize("count", [1, 2])
def test_the_page_and_the_window_agree(ask, opened, monkeypatch, count):
    targets = []
    monkeypatch.setattr(launchers, "launch", lambda plan, target: targets.append(target))
    page = Client(ask(["Why?"] * count).url).request("GET").body
    assert until(lambda: targets)[0].compact == (b" data-compact" in page) == (count == 1)


def test_a_confirmation_is_a_card_with_submit_right_under_it(call, visit):
    url, confirmed = call(interview.confirm, "Deploy?")
    page = visit(url, viewport={"width": 1440, "height": 900})
    card, submit = group(page, "Deploy?").bounding_box(), button(page, "Submit").bounding_box()
    assert card["width"] < 560 and 0 < submit["y"] - card["y"] - card["height"] < 100
    expect(page.locator("#progress")).to_be_hidden()
    expect(page.get_by_role("radio", checked=True)).to_have_count(0)
    press(page, "Control+Enter")
    expect(group(page, "Deploy?").get_by_role("alert")).to_be_visible()
    in_every_look(page)
    press(page, "1", "Control+Enter")
    assert confirmed.result(30) is True


def test_a_classs_objections_show_while_the_form_is_open(call, visit):
    url, deploy = call(interview.ask, Deploy)
    # Tall, since axe counts a button that is scrolled half under a bar as too small.
    page = visit(url, viewport={"width": 1280, "height": 1200})
    replicas, problems = group(page, "Replicas"), page.locator("#problems")
    page.get_by_role("radio", name="prod").check()
    press(page, "Control+Enter")
    expect(replicas.get_by_role("alert")).to_have_text("Production needs 2 replicas.")
    in_every_look(page)
    replicas.locator("input.typed").fill("7")
    press(page, "Control+Enter")
    expect(problems.get_by_role("listitem")).to_have_text("No capacity today.")
    expect(replicas.get_by_role("alert")).to_have_count(0)
    replicas.locator("input.typed").fill("1")
    press(page, "Control+Enter")
    expect(replicas.get_by_role("alert")).to_be_visible()

    # Met in another question, it goes at the next refusal.
    page.get_by_role("radio", name="dev").check()
    page.get_by_role("radio", name="Yes").check()
    press(page, "Control+Enter")
    expect(problems).to_contain_text("Host")
    expect(replicas.get_by_role("alert")).to_have_count(0)
    page.get_by_role("radio", name="No").check()
    press(page, "Control+Enter")
    assert deploy.result(30) == Deploy("dev")
