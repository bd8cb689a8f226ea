"""What the form shows, and what it spares the person."""

import json

from playwright.sync_api import expect

from tests.page.helpers import DEMO, button, group, press, single, submit, text
from tests.page.test_accessibility import assert_accessible

RANK = single("order", type="rank")
BEFORE = "node => getComputedStyle(node, '::before').content"


def test_the_header_has_the_title_who_asks_and_one_menu(ask, visit):
    handle = ask({"title": "Paint", "from": "codex", "questions": [single("a"), single("b")]})
    page = visit(handle.url)
    header = page.get_by_role("banner")
    expect(header).to_contain_text("Paint codex", use_inner_text=True)
    expect(header).not_to_contain_text(handle.id)
    expect(header.get_by_role("button")).to_have_count(1)
    button(header, "Menu").press("Enter")
    press(page, "ArrowUp", "Enter")
    expect(page.get_by_role("dialog", name="Keys")).to_be_visible()
    press(page, "Escape")
    expect(button(header, "Menu")).to_be_focused()


def test_the_demo_fits_a_small_phone_which_shows_no_keys(ask, visit):
    handle = ask(json.loads(DEMO.read_bytes()) | {"thread": "demo"})
    page = visit(handle.url, viewport={"width": 320, "height": 600}, has_touch=True, is_mobile=True)
    expect(page.locator(".diagram svg")).to_be_attached()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    expect(button(page, "Submit")).to_be_in_viewport(ratio=1)
    expect(page.locator("kbd:visible")).to_have_count(0)
    expect(page.get_by_text("press their keys")).to_be_hidden()
    assert page.locator(".option").first.evaluate(BEFORE) == "none"
    assert "counter" in page.locator(".rank-row").first.evaluate(BEFORE)
    assert_accessible(page)


def test_a_default_stays_dashed_under_the_focus_and_a_rank_has_one_number_a_row(ask, visit):
    page = visit(ask([single("a", recommended="Red"), RANK, text("c", default="x")]).url)
    for ringed in (".option", ".rank-row", ".typed"):
        expect(page.locator(ringed).first).to_have_css("outline-style", "dashed")
        press(page, "ArrowRight")
    press(page, "y")
    expect(page.locator(".typed").first).to_have_css("outline-style", "solid")
    row = page.locator(".rank-row").first
    assert (row.evaluate(BEFORE), row.locator("kbd:visible").all_inner_texts()) == ("none", ["1"])


def test_a_click_on_a_mock_up_picks_it_and_its_wide_card_lines_up_with_the_rest(ask, visit):
    html = "<button style='width: 100%; height: 99px'>Buy</button>"
    options = [{"label": name, "media": {"type": "html", "html": html}} for name in "AB"]
    handle = ask([single("look", options), single("colour")])
    page = visit(handle.url, viewport={"width": 1300, "height": 700})
    expect(page.frame_locator("iframe >> nth=1").get_by_text("Buy")).to_be_visible()
    wide, plain = (page.locator(".card").nth(at).bounding_box() for at in (0, 1))
    assert (wide["x"], wide["width"]) == (plain["x"], plain["width"]) and wide["width"] > 1000
    box = page.locator("iframe").last.bounding_box()
    page.mouse.click(box["x"] + 50, box["y"] + 50)
    expect(group(page, "look").get_by_role("radio", name="B", exact=True)).to_be_checked()
    press(page, "ArrowRight", "3")
    button(page, "Enlarge").first.click()
    page.get_by_role("dialog").frame_locator("iframe").get_by_text("Buy").click()
    button(page, "Close").click()
    submit(page, handle)
    assert handle.wait().answers == {"look": "B", "colour": "Blue"}
