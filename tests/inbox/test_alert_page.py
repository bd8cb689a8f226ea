"""Permissions, finished turns and messages, in a browser."""

import pytest
from playwright.sync_api import expect

import interview
from interview.client import alerts
from tests.inbox.support import arrive, finished, link, only_row, open_from_list, permission, rows, titled
from tests.inbox.test_alerts import RULE, verdict
from tests.page.helpers import button, press
from tests.page.test_accessibility import assert_accessible, in_every_look
from tests.support import until


def row(page, text):
    return page.get_by_role("listitem").filter(has_text=text).first


def ready(page, text):
    """Waits until the permission with this text is selected, and can be allowed."""
    expect(row(page, text).get_by_role("button", name="Allow")).to_be_enabled()


def test_five_agents_are_answered_by_keys_alone(inbox, hook, visit):
    page = visit(inbox.url)
    page.get_by_role("switch", name="Away").click()
    expect(page.get_by_role("switch", name="Away")).to_be_checked()
    interview.tell("Nightly is **green**")
    stopped = hook(finished("Shall I go on?", "s0"))
    expect(page.get_by_role("textbox", name="Reply")).to_be_visible()
    asked = []
    for at, command in enumerate(["echo <img src=x>\u202e", "rm -rf build", "npm test"]):
        asked.append(hook(permission(command, f"p{at}", permission_suggestions=[RULE])))
        expect(page).to_have_title(f"({at + 2}) Inbox")
    ready(page, "echo <img src=x><U+202E>")
    assert_accessible(page)

    page.keyboard.type("try a x")  # Meant for a terminal.
    press(page, "a", "Enter", "Escape")
    page.wait_for_timeout(1100)
    press(page, "a", "Backspace", "Space")
    page.wait_for_timeout(1100)
    button(page, "Allow").focus()
    page.keyboard.type("so ")
    press(page, "Escape")
    page.wait_for_timeout(1100)
    assert not asked[0].done()
    press(page, "a", "Enter")
    assert verdict(asked[0].result(30)) == {"behavior": "allow"}

    ready(page, "rm -rf build")
    press(page, "d")
    page.keyboard.type("a cache")
    expect(button(page, "Allow")).to_be_disabled()
    press(page, "Enter")
    assert verdict(asked[1].result(30))["message"].endswith("a cache")

    ready(page, "npm test")
    page.get_by_role("button", name="again in this project for Bash(npm test:*)").click()
    assert verdict(asked[2].result(30))["updatedPermissions"] == [RULE]

    expect(page.get_by_role("textbox", name="Reply")).to_be_visible()
    press(page, "r", "y", "Shift+Enter", "e", "Enter")
    assert stopped.result(30)["reason"].endswith("\ny\ne")
    expect(page.get_by_role("strong")).to_have_text("green")
    press(page, "e")
    expect(page.get_by_role("listitem")).to_have_count(0)


def test_a_permission_that_takes_anothers_place_takes_none_of_its_keys_or_clicks(inbox, hook, visit):
    page = visit(inbox.url)
    first = hook(permission("ls"))
    ready(page, "ls")
    second = hook(permission("rm -rf /", "s2"))
    expect(page).to_have_title("(2) Inbox")
    press(page, "a")
    page.evaluate(
        """() => new MutationObserver(() => document.querySelector("[aria-disabled]")?.click())
            .observe(document.body, {childList: true, subtree: true})"""
    )
    first.end()
    ready(page, "rm -rf /")
    press(page, "Enter", "Enter")
    page.wait_for_timeout(200)
    assert not second.done()

    page.set_viewport_size({"width": 375, "height": 900})
    hook(permission("halt", "s3"))
    row(page, "halt").click()
    ready(page, "halt")
    page.evaluate(
        """() => new MutationObserver(() => (window.wasHeld = true))
            .observe(document.querySelector(".approval"), {attributeFilter: ["aria-disabled"]})"""
    )
    second.end()  # The row above goes, so this one moves up.
    until(lambda: page.evaluate("window.wasHeld"), 10)


def test_two_quick_keys_do_not_allow_an_end_that_was_out_of_view(inbox, hook, visit):
    page = visit(inbox.url)
    asked = hook(permission("ls" + "\n" * 200 + "halt"))
    ready(page, "halt")
    was_held = page.evaluate(
        """() => {
            document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key: "a", bubbles: true}));
            return document.activeElement.ariaDisabled;
        }"""
    )
    assert was_held == "true"
    ready(page, "halt")
    press(page, "Enter")
    assert verdict(asked.result(30)) == {"behavior": "allow"}


def type_at_pace(page, keys, gap_ms):
    """By the page's own clock, since a busy machine can't keep up a rhythm. A pause follows."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 10)
    for key in keys:
        page.keyboard.press(key)
        page.clock.run_for(gap_ms)
    page.clock.run_for(2000)
    page.clock.resume()


def test_slow_typing_for_another_window_allows_nothing(inbox, hook, visit):
    page = visit(inbox.url)
    page.clock.install()
    asked = hook(permission("rm -rf build"))
    for key in (*"eijk", "Backspace", "Enter", "ArrowLeft", "Control+b"):
        ready(page, "rm -rf build")
        type_at_pace(page, ["t", key, "a", "Enter"], 600)
    type_at_pace(page, [*"ls /tmp", "Enter", "Escape", "Escape", "a", "Enter"], 250)
    ready(page, "rm -rf build")
    type_at_pace(page, [*"ls", "Tab", "Tab", "Enter"], 250)
    type_at_pace(page, [*"dno", "Enter"], 0)
    assert verdict(asked.result(30))["behavior"] == "deny"
    assert verdict(asked.result(30))["message"].endswith("reason: no")


@pytest.mark.parametrize(("text", "gap_ms"), [("eject", 0), ("eek", 190), ("see you", 600)])
def test_an_e_in_a_word_dismisses_nothing_and_a_double_one_a_single_row(inbox, visit, text, gap_ms):
    for message in ("Built", "Deployed"):
        interview.tell(message)
    page, posted = visit(inbox.url), []
    page.clock.install()
    page.on("request", lambda request: request.method == "POST" and posted.append(request.url))
    expect(page.get_by_role("listitem")).to_have_count(2)
    type_at_pace(page, text, gap_ms)
    type_at_pace(page, "ee", 100)
    expect(page.get_by_role("listitem")).to_have_count(1)
    assert len(posted) == 1


def test_a_double_click_and_a_slow_link_lose_nothing(inbox, hook, visit):
    def click_again(control):
        control.hover()
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)

    page, held = visit(inbox.url, allow=["422"]), []
    asked = hook(permission("ls"))
    interview.tell("Deployed")
    ready(page, "ls")
    page.route("**/rows/*", lambda route: held.append(route))
    click_again(button(page, "Deny"))
    click_again(button(page, "Dismiss"))
    reason = page.get_by_role("textbox", name="Reason")
    reason.fill("Slow")
    press(page, "Enter")
    expect(reason).not_to_be_editable()
    until(lambda: page.wait_for_timeout(20) or held)
    assert [route.request.post_data_json for route in held] == [{"action": "deny", "text": "Slow"}]
    held[0].fulfill(json={"message": "Refused"}, status=422)
    expect(reason).to_be_editable()
    assert not asked.done()
    asked.end()
    expect(page.get_by_text("what you wrote wasn't sent")).to_be_visible()
    expect(page.get_by_text("Refused")).to_have_count(0)

    expect(page.get_by_role("contentinfo").get_by_text("allow")).to_be_visible()
    link(page, "History").click()
    expect(page.get_by_role("contentinfo").get_by_text("allow")).to_be_hidden()


def test_a_submit_leads_to_a_permission_before_the_next_form(inbox, hook, ask, visit):
    for title in ("Storage", "Queue"):
        ask(titled(title))
    page = visit(inbox.url)
    open_from_list(page, "Storage")
    hook(permission())
    until(lambda: len(rows(inbox.url)["waiting"]) == 3)
    page.get_by_role("textbox", name="Which why?").fill("Speed")
    button(page, "Submit").click()
    ready(page, "rm -rf build")


def test_on_a_phone_a_notification_leads_to_its_row_and_no_reply_is_lost(inbox, hook, ask, visit):
    phone = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}
    alerts.set_away(True)
    stopped = hook(finished("Shall I go on?"))
    address = f"http://127.0.0.1:{inbox.port}/row/#{only_row(inbox.url)['id']}"
    hook(permission("x" * 300, "s2"))
    ask(titled("Old", **{"from": (asker := "the agent with a very long name " * 3).strip()})).cancel()
    page = visit("about:blank", **phone)
    page.goto(address)
    expect(page.get_by_text("Open the inbox's own link")).to_be_visible()
    page.goto(inbox.url)
    ready(page, "xxx")
    in_every_look(page)
    assert page.get_by_text(asker).evaluate("x => x.getBoundingClientRect().right <= innerWidth")
    button(page, "Clear").tap()
    expect(link(page, "Old")).to_have_count(0)

    page.goto(address)
    arrive(page, "Inbox")
    page.get_by_role("textbox", name="Reply").fill("Half a")
    stopped.end()
    expect(page.get_by_text("what you wrote wasn't sent")).to_be_visible()
    page.keyboard.type(" thought")
    assert "thought" not in page.evaluate("JSON.stringify({...localStorage})")
    page.reload()
    expect(page.get_by_role("textbox", name="Unsent text")).to_have_value("Half a thought")
    button(page, "Dismiss").tap()
    expect(page.get_by_text("Shall I go on?")).to_have_count(0)
