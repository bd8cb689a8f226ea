"""A ranking in the page."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.page.helpers import CLIPBOARD, button, copied, press, reload, submit, text
from tests.page.test_accessibility import in_every_look
from tests.page.test_grid import PHONE
from tests.question_types.test_rank import RANK
from tests.support import Client


def row(page, label):
    return page.get_by_role("listitem", name=label)


def expect_order(page, labels):
    expect(page.locator(".rank-row")).to_have_text([re.compile(rf"^\s*{label}") for label in labels.split()])


def test_digits_stay_with_their_options_and_put_them_first_in_turn(ask, visit):
    handle = ask([RANK, text("next")])
    page = visit(handle.url, **CLIPBOARD)
    press(page, "3", "4")
    expect_order(page, "Safety Other Speed Cost")
    press(page, "4", "2")
    expect_order(page, "Other Cost Safety Speed")
    press(page, "Enter")
    expect(page.get_by_role("textbox", name="Which next?")).to_be_focused()
    row(page, "Cost").focus()
    press(page, "1", "n", "3", "Escape")
    expect(row(page, "Speed")).to_be_focused()
    in_every_look(page)
    reload(page)
    response = submit(page, handle)["q"]
    assert (response["value"], response["notes"]) == (["Speed", "Other", 2, "Safety"], {"Speed": "3"})
    assert "1: Speed\n  - 2: Other\n  - 3: Cost" in copied(page)


def test_keys_buttons_and_the_mouse_move_one_option(ask, visit):
    handle = ask([RANK])
    page = visit(handle.url)
    row(page, "Speed").click()
    press(page, "Shift+ArrowUp", "ArrowDown")
    expect(page.locator(".card.rank")).to_have_attribute("data-progress", "default")
    press(page, "Shift+ArrowDown", "Shift+End")
    expect_order(page, "Speed Safety Other Cost")
    button(page, "Move Other up").dblclick()
    expect_order(page, "Speed Other Safety Cost")
    row(page, "Speed").drag_to(row(page, "Safety"))
    expect_order(page, "Other Safety Speed Cost")
    row(page, "Cost").hover()
    page.mouse.down()
    row(page, "Other").hover(force=True)
    press(page, "Escape")
    page.mouse.up()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert submit(page, handle)["q"]["labels"] == ["Other", "Safety", "Speed", "Cost"]


@pytest.mark.parametrize(
    ("x", "rests", "first"), [(12, False, "Safety"), (120, True, "Safety"), (120, False, "Speed")]
)
def test_a_finger_drags_by_the_grip_or_after_a_rest_and_otherwise_scrolls(ask, visit, x, rests, first):
    handle = ask([RANK])
    page = visit(handle.url, **PHONE)
    session, start, end = (
        page.context.new_cdp_session(page),
        *(row(page, x).bounding_box() for x in ("Safety", "Speed")),
    )

    def touch(kind, *heights):
        points = [{"x": start["x"] + x, "y": y + 12} for y in heights]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    if not rests:  # However slow the machine is, the finger moves before it has rested.
        page.evaluate("() => { const set = setTimeout; setTimeout = (f, ms) => ms === 300 || set(f, ms) }")
    touch("touchStart", start["y"])
    if rests:
        expect(page.locator(".dragged")).to_have_count(1)
    for y in (start["y"] - 30, end["y"]):
        touch("touchMove", y)
    touch("touchEnd")
    assert submit(page, handle)["q"]["labels"][0] == first


def test_a_snapshot_shows_the_order(ask, visit):
    entry = {"order": ["Cost", "Other", "Speed", "Safety"]}
    page = visit(Path(Client(ask([RANK]).url).post("snapshot", {"q": entry}).json["path"]).as_uri())
    expect_order(page, "Cost Other Speed Safety")
