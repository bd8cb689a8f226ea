"""Whatever shows takes keys, however the page came up."""

import time

import pytest
from playwright.sync_api import expect

from tests.page.helpers import IS_SHOWN, open_slowly, single, submit

RANK = {"id": "order", "type": "rank", "question": "Which first?", "options": list("ABCD")}


@pytest.fixture(
    params=[*(pytest.param(way, marks=pytest.mark.full) for way in ("link", "viewer")), "slow link"]
)
def type_at_once(request, ask, visit):
    """Opens a form, and presses keys from the first frame that shows it, as quickly as a person does."""

    def open_form(question, *keys):
        handle, page = ask([question, single("next")]), visit("about:blank")
        if request.param == "slow link":
            # Each script is late, and those of the question's type the latest.
            page.route("**/js/questions/*.js", lambda route: (time.sleep(0.2), route.continue_()))
            open_slowly(page, f"{handle.url}?viewer=other")
        else:
            page.goto(handle.url + ("" if request.param == "link" else "?viewer=other"), wait_until="commit")
            page.wait_for_function(IS_SHOWN)
        for key in keys:
            page.keyboard.press(key, delay=60)
        return handle, page

    return open_form


def test_a_note_keeps_its_first_letters(type_at_once):
    handle, page = type_at_once(single("colour"), "n", *"not 2")
    response = submit(page, handle)["colour"]
    assert (response["value"], response["other_notes"]) == (None, {"Red": "not 2"})


def test_two_digits_lead_a_rank(type_at_once):
    handle, page = type_at_once(RANK, "3", "4")
    assert submit(page, handle)["order"]["value"] == list("CDAB")


def test_escape_twice_cancels(type_at_once):
    handle, page = type_at_once(single("colour"), "Escape", "Escape")
    expect(page.get_by_text("Interview cancelled")).to_be_visible()
    assert handle.wait(30).status == "cancelled"
