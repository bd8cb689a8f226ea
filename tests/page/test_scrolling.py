"""Nobody answers what they haven't had the chance to read."""

from playwright.sync_api import expect

from tests.page.helpers import button, group, number, press, single, text
from tests.review.support import review

LONG = "line\n\n" * 80


def test_space_and_arrows_page_through_a_long_plan_and_the_first_digit_only_scrolls(ask, visit):
    page = visit(ask([single("plan", ["Approve", "Reject"], context=LONG)]).url)
    option = page.get_by_label("Approve")
    expect(option).to_be_focused()
    assert page.evaluate("scrollY") == 0
    press(page, "Space", "Space")
    paged = page.evaluate("scrollY")
    assert 720 < paged < 2 * 720
    press(page, "ArrowDown")
    assert page.evaluate("scrollY") > paged
    expect(option).to_be_focused()
    for _ in range(8):
        page.keyboard.down("Space")
    page.keyboard.up("Space")
    expect(option).to_be_in_viewport()
    page.wait_for_timeout(450)  # However long the last page took to read.
    press(page, "Space")
    expect(page.get_by_role("radio", checked=True)).to_have_count(0)

    page.reload()
    page.wait_for_selector("html[data-connected]", state="attached")
    press(page, "1")
    expect(option).to_be_in_viewport()
    expect(option).not_to_be_checked()
    press(page, "Space")
    expect(option).to_be_checked()


def test_moving_shows_a_questions_top_and_the_panels_before_it(ask, visit):
    panels = [{"type": "info", "question": name} for name in ("This drops the table", "No backup exists")]
    tall = [single("tall", context=LONG), text("long", context=LONG), single("last", context=LONG)]
    page = visit(ask([single("first"), *panels, *tall]).url)
    press(page, "1")
    expect(group(page, "tall").get_by_label("Red")).to_be_focused()
    for shown in ("This drops the table", "No backup exists", "Which tall?"):
        expect(page.get_by_text(shown, exact=True).last).to_be_in_viewport()
    press(page, "2")
    expect(page.get_by_text("Which long?", exact=True)).to_be_in_viewport()
    press(page, "Space")
    expect(page.get_by_text("Which long?", exact=True)).not_to_be_in_viewport()
    expect(page.get_by_role("textbox", name="Which long?")).to_have_value("")
    press(page, "Tab")
    unseen = group(page, "last").get_by_label("Red")
    expect(unseen).to_be_focused()
    expect(page.get_by_text("Which last?", exact=True)).to_be_in_viewport()
    press(page, "Enter")
    expect(unseen).to_be_in_viewport()
    expect(unseen).not_to_be_checked()


def test_a_default_that_is_out_of_view_is_neither_confirmed_nor_cleared(ask, visit):
    grid = single("marks", type="grid", rows=["One"], recommended="Red", context=LONG)
    page = visit(ask([single("first"), number("size", default=10, context=LONG), grid]).url)
    press(page, "1", "Enter")
    expect(page.get_by_role("spinbutton")).to_be_focused()
    expect(page.get_by_role("spinbutton")).to_be_in_viewport()
    press(page, "Enter", "Backspace")
    expect(group(page, "marks").get_by_role("radio", checked=True)).to_be_in_viewport()
    expect(button(page, "1 preselected")).to_be_visible()


def test_on_a_phone_the_header_is_small_and_the_count_leads_to_what_is_open(ask, visit):
    for _ in range(2):
        ask([text("other")])
    questions = [single("a", recommended="Red"), single("b", context="line\n\n" * 12), single("c")]
    form = {"from": "codex: a long name for a billing agent", "thread": "t", "questions": questions}
    page = visit(ask(form).url, viewport={"width": 375, "height": 667}, has_touch=True, is_mobile=True)
    expect(page.get_by_text("2 other interviews")).to_be_visible()
    assert page.get_by_role("banner").bounding_box()["height"] < 60
    assert page.get_by_role("heading", level=1).bounding_box()["y"] < 667 / 6
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    for id in ("b", "c", "b"):
        button(page, "2 unanswered · 1 preselected").tap()
        expect(group(page, f"Which {id}?").get_by_label("Red")).to_be_focused()
        expect(page.get_by_text(f"Which {id}?", exact=True)).to_be_in_viewport()


def test_no_space_gives_a_verdict_and_no_comment_submits_one(ask, visit):
    handle = ask([review("A line."), {"type": "info", "question": "So the verdicts are options."}])
    page = visit(handle.url)
    press(page, "Space")
    expect(page.get_by_role("radio", checked=True)).to_have_count(0)
    press(page, "Shift+Tab", "Tab", "Space")
    expect(page.get_by_role("radio", name="Approve")).to_be_checked()
    press(page, "j", "c", "a", "Control+Enter")
    expect(page.get_by_role("textbox", name="Comment", exact=True)).not_to_be_focused()
    press(page, "2", "Control+Enter")
    assert handle.wait(30).responses[0]["value"] == "changes"
