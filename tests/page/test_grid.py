"""A grid in the page."""

from pathlib import Path

from playwright.sync_api import expect

from tests.page.helpers import CLIPBOARD, button, copied, press, reload, submit, text
from tests.page.test_accessibility import assert_accessible, in_every_look
from tests.question_types.test_grid import COLUMNS, FINDINGS, GRID, triage
from tests.support import Client

PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}


def cell(page, row, column):
    return page.get_by_role("radiogroup", name=row).get_by_role("radio", name=column)


def test_a_triage_of_25_rows_takes_26_keys_and_at_most_two_screens(ask, visit):
    question = triage(recommended=True)
    for n, row in enumerate(question["rows"]):
        row |= {"header": f"Area {n // 5}", "description": "Seen in two places, and reported by a customer."}
    handle = ask([question])
    page = visit(handle.url, viewport={"width": 1440, "height": 900})
    assert page.evaluate("document.documentElement.scrollHeight") <= 2 * 900
    keys = [*(str(n % 3 + 1) for n in range(25)), "Control+Enter"]
    press(page, *keys)
    outcome = handle.wait(30)
    assert outcome.answers["q"] == {label: COLUMNS[n % 3] for n, label in enumerate(FINDINGS)}
    assert len(keys) == 26 and len(outcome.text) < 1200 and "untouched" not in outcome.responses[0]


def test_keys_move_mark_clear_and_note(ask, visit):
    code = {"label": "Four", "content": {"source": "retries = 0", "lang": "py"}}
    handle = ask([GRID | {"rows": [*GRID["rows"], code, "Five"]}, text("next")])
    page = visit(handle.url, **CLIPBOARD)
    tally = page.locator(".grid-tally")
    expect(tally).to_have_text("1 Fix 1 2 Skip 1 3 unmarked · 2 still as recommended", use_inner_text=True)
    press(page, "Enter", "n", "o", "1", "Enter", "ArrowDown", "Enter")
    expect(page.get_by_text("retries = 0")).to_be_visible()
    press(page, "Shift+ArrowRight", "Shift+ArrowRight")
    in_every_look(page)
    press(page, "ArrowDown", "x", "Backspace", "Home", "Tab")
    expect(page.get_by_text("retries = 0")).to_be_hidden()
    expect(page.get_by_role("textbox", name="Note on Two")).to_have_value("o1")
    expect(tally).to_contain_text("2 unmarked · 1 still as recommended")
    reload(page)
    response = submit(page, handle)["q"]
    assert response["value"] == {"a": True, "Two": "Skip", "Three": None, "Four": "Skip", "Five": None}
    assert (response["untouched"], response["notes"]) == (["Two"], {"Two": "o1"})
    words = copied(page)
    assert (
        "- Fix: a (value: true)\n  - Skip: Four\n  - Skip (default, untouched): Two\n  - No mark: Three"
        in words
    )
    assert "Note on Two: o1" in words


def test_the_rest_is_set_at_once_and_that_can_be_undone(ask, visit):
    handle = ask([GRID, text("next")])
    page = visit(handle.url)
    button(page, "Set the rest to Fix").click()
    expect(cell(page, "Two", "Fix")).to_be_checked()
    button(page, "Undo").click()
    expect(cell(page, "Two", "Skip")).to_be_checked()
    press(page, "Tab")
    expect(page.get_by_role("textbox", name="Which next?")).to_be_focused()
    cell(page, "Two", "Skip").click()
    press(page, "r", "1")
    expect(page.get_by_role("textbox", name="Which next?")).to_be_focused()
    assert submit(page, handle)["q"]["value"] == {"a": True, "Two": "Skip", "Three": True}


def test_taps_count_and_nothing_overflows_a_phone(ask, visit):
    handle = ask([GRID | {"required": True}])
    page = visit(handle.url, **PHONE)
    cell(page, "One", "Skip").tap()
    cell(page, "Two", "Skip").tap()
    button(page, "Submit").tap()
    expect(page.get_by_role("group").get_by_role("alert")).to_have_text(
        "Every row needs a mark, and 1 has none."
    )
    cell(page, "Three", "Fix").tap()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert_accessible(page)
    response = submit(page, handle)["q"]
    assert response["value"] == {"a": "Skip", "Two": "Skip", "Three": True} and "untouched" not in response


def test_a_snapshot_shows_each_row_and_opens_again_as_a_default(ask, visit):
    client = Client(ask([GRID]).url)
    path = client.post("snapshot", {"q": {"marks": {"a": "Skip"}, "notes": {"a": "Later"}}}).json["path"]
    page = visit(Path(path).as_uri())
    expect(page.locator(".grid-row")).to_have_text(
        ["One Skip", "Two Skip (default, untouched)", "Three No mark"]
    )
    expect(page.get_by_text("Later")).to_be_visible()
    again = ask(path)
    Client(again.url).submit()
    [response] = again.wait(30).responses
    assert (response["how"], response["value"]["a"]) == ("default", "Skip")


def test_the_first_row_shows_its_content_before_a_key_marks_it(ask, visit):
    rows = [{"label": name, "content": {"source": f"Code {name}"}} for name in "AB"]
    page = visit(ask([GRID | {"rows": rows}]).url)
    expect(page.get_by_text("Code A")).to_be_visible()
    cell(page, "B", "Fix").click()
    expect(page.get_by_text("Code B")).to_be_hidden()
    button(page, "Details").last.click()
    expect(page.get_by_text("Code B")).to_be_visible()


def test_a_scale_from_0_to_10_is_marked_by_its_own_digits_and_fits_a_phones_line(ask, visit):
    handle = ask([GRID | {"options": [str(n) for n in range(11)], "rows": ["A", "B", "C"]}])
    page = visit(handle.url, viewport=PHONE["viewport"])
    two, ten = (cell(page, "A", name).bounding_box() for name in ("2", "10"))
    assert two["y"] == ten["y"] and two["width"] >= 24
    press(page, "7", "0", "r", "3")
    assert submit(page, handle)["q"]["value"] == {"A": "7", "B": "0", "C": "3"}


def test_a_cell_is_unmarked_by_a_click_and_clear_can_be_undone(ask, visit):
    handle = ask([GRID])
    page = visit(handle.url)
    cell(page, "One", "Skip").dblclick()
    for _ in range(2):
        cell(page, "Three", "Fix").click()
    button(page, "Clear").dblclick()
    expect(page.get_by_role("radio", checked=True)).to_have_count(0)
    button(page, "Undo").click()
    response = submit(page, handle)["q"]
    assert (response["value"], response["untouched"]) == (
        {"a": "Skip", "Two": "Skip", "Three": None},
        ["Two"],
    )
