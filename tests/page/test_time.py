"""The page against a server whose clock the test moves."""

import pytest
from playwright.sync_api import expect

from tests.page.helpers import button, on_disk, pass_time, reload, remaining, text
from tests.support import Client, until

FORM = [text("name"), {"type": "info", "question": "Long", "context": "line\n\n" * 60}]


@pytest.fixture(autouse=True)
def quick_heartbeat(monkeypatch):
    """A deadline that only the clock has brought nearer is no news, so it comes with the heartbeat."""
    monkeypatch.setattr("interview.server.forms.updates.HEARTBEAT", 0.1)


def test_any_activity_resets_the_servers_deadline(ask, visit):
    handle = ask(FORM, timeout=600)
    page = visit(handle.url)
    page.clock.install()
    reload(page)
    for act in (
        lambda: page.keyboard.press("a"),
        lambda: page.mouse.move(200, 200),
        lambda: page.evaluate("scrollBy(0, 100)"),
        lambda: page.locator("h1").dispatch_event("pointerdown"),
    ):
        expect(page.get_by_role("timer")).to_have_count(0)
        pass_time(handle, 545)
        expect(page.get_by_role("timer")).to_contain_text("Times out in 0:")
        act()
        until(lambda: remaining(handle) > 400)
        # Activity is reported at most every three seconds: once more for its end, and then at once again.
        page.clock.run_for(6500)


def test_at_zero_the_page_asks_and_then_times_out_with_the_text_kept(ask, visit, home):
    handle = ask(FORM, timeout=600)
    page = visit(handle.url)
    pass_time(handle, 601)
    button(page.get_by_role("dialog", name="Still there?"), "Keep answering").click()
    until(lambda: remaining(handle) > 400)
    page.get_by_role("textbox", name="Which name?").fill("half")
    until(lambda: on_disk(home, handle.id))
    page.route("**/active", lambda route: route.fulfill(json={}))
    until(lambda: pass_time(handle, 700) or handle.wait(0.5))
    assert handle.wait(30).status == "timeout" and handle.wait().draft[0]["value"] == "half"
    expect(page.get_by_role("alert")).to_contain_text("timed out")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.get_by_role("textbox", name="Which name?")).to_be_editable()


def test_a_hidden_tab_has_a_marked_title(ask, visit):
    handle = ask({"title": "Deploy", "questions": FORM}, timeout=600)
    page = visit(handle.url)
    expect(page).to_have_title("Deploy")
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page).to_have_title("● Deploy")
    pass_time(handle, 545)
    expect(page).to_have_title("⏳ Expiring: Deploy")


def test_closing_the_last_tab_is_a_goodbye_and_a_reload_takes_it_back(ask, visit):
    handle = ask(FORM, timeout=0)
    page = visit(handle.url)
    expect(page.get_by_role("timer")).to_have_count(0)
    page.reload()
    page.wait_for_selector("html[data-connected]", state="attached")
    pass_time(handle, 16)
    assert Client(handle.url).status["state"]["status"] == "open"
    page.goto("about:blank")
    outcome = until(lambda: pass_time(handle, 15) or handle.wait(0.2))
    assert outcome.status == "cancelled" and "was closed" in outcome.text
