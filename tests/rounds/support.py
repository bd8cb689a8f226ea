"""Rounds that ask one question under the same id, and a person who answers them."""

from playwright.sync_api import expect

from tests.page.helpers import button, single, wait_until_ready

WAITING = "The next round will appear here."


def form(title, thread="plan", **fields):
    return {"title": title, "thread": thread, "questions": [single("colour")], **fields}


def arrive(page, title):
    """Waits until the page shows the round with this title."""
    expect(page.get_by_role("heading", name=title)).to_be_visible(timeout=60_000)
    wait_until_ready(page)


def answer(page, label, *, by="Submit"):
    page.get_by_role("radio", name=label).check()
    button(page, by).click()


def earlier(page):
    return page.get_by_role("region", name="Earlier rounds")
