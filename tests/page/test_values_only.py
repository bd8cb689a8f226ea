"""`confirm()` and `ask()` return values alone, so their forms take nothing else."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Literal

import pytest
from playwright.sync_api import expect

import interview
from tests.page.helpers import button, press
from tests.support import Client
from tests.terminal.support import Bench


@dataclass
class Deploy:
    target: Literal["staging", "production"]


@pytest.fixture(params=[(interview.confirm, "Deploy?", True), (interview.ask, Deploy, Deploy("staging"))])
def url(request):
    """Of a form whose first option the test has to submit."""
    function, argument, expected = request.param
    urls = SimpleQueue()
    with ThreadPoolExecutor() as pool:
        result = pool.submit(function, argument, on_url=urls.put)
        yield (address := urls.get(timeout=30))
        Client(address).post("cancel")
        assert result.result(30) == expected


def test_the_page_offers_no_field_whose_text_would_be_dropped(url, visit):
    page = visit(url)
    press(page, "x", "n", "Shift+N", "m", "Escape")
    expect(page.get_by_role("dialog")).to_be_visible()
    expect(page.get_by_role("textbox")).to_have_count(0)
    button(page, "Keep answering").click()
    expect(page.locator("form").get_by_role("button")).to_have_text(["Clear"])
    button(page, "Submit").click()
    expect(page.get_by_text("were sent")).to_be_visible()


def test_nor_does_the_picker(url):
    with closing(Bench(url)) as form:
        before = form.screen
        assert [key for key in "nNacm" if form.press(key) != before] == []
        assert "Note" not in before and "note" not in form.press("?")
        form.press("escape", "1")
