"""The list, and forms through the inbox, in a browser."""

from functools import partial
from pathlib import Path

import pytest
from interview.api.stored import StoredInterview, listing
from interview.store.inbox import InboxStore
from playwright.sync_api import expect

from tests.inbox.support import ENDED, arrive, free_port, link, open_from_list, own_url, port_of, titled
from tests.page.helpers import button, group, on_disk, pass_time, press, single, text, upload
from tests.page.test_accessibility import assert_accessible, in_every_look
from tests.support import Client, picture, until


@pytest.fixture
def visit(visit):
    return partial(visit, allow=ENDED)


def way_back(page):
    return page.get_by_role("link", name="Inbox", exact=True)


def count_tones(page):
    count = "window.tones = 0; Object.assign(OscillatorNode.prototype, {start: () => tones++, stop() {}})"
    page.evaluate(f"() => {{ {count} }}")


def answer(page, words):
    page.get_by_role("textbox", name="Which why?").fill(words)
    button(page, "Submit").click()


def test_the_list_is_live_and_each_submit_goes_on(inbox, ask, visit):
    page = visit(inbox.url)
    expect(page.get_by_text("Nothing is waiting.")).to_be_visible()
    assert_accessible(page)
    count_tones(page)
    hostile = '<img src=x onerror=alert(1)> </script> {{count}} "Q" & A'
    first = ask(titled(hostile, **{"from": "<b>codex</b>"}))
    expect(page).to_have_title("(1) Inbox")
    assert page.evaluate("tones") == 0
    button(page, "Sound").click()
    page.reload()
    arrive(page, "Inbox")
    expect(link(page, hostile)).to_contain_text("<b>codex</b>")
    expect(button(page, "Sound")).to_have_attribute("aria-pressed", "true")
    count_tones(page)
    second = ask(titled("Storage"))
    expect(page).to_have_title("(2) Inbox")
    assert page.evaluate("tones") == 2

    press(page, "j", "Enter")
    arrive(page, "Storage")
    assert page.evaluate("performance.getEntriesByName('unguarded').length")  # A second Enter does nothing.
    assert port_of(link(page, hostile).evaluate("link => link.href")) == port_of(inbox.url)
    expect(way_back(page)).to_be_visible()
    assert_accessible(page)
    known = (
        "JSON.stringify([location, document.referrer, document.cookie, localStorage, sessionStorage, name])"
    )
    history = "navigation.entries().map(entry => entry.url).join()"
    assert inbox.secret not in page.content() + page.evaluate(known) + page.evaluate(history)
    answer(page, "Second")
    arrive(page, hostile)
    assert port_of(page.url) == port_of(inbox.url)
    # The second half of a double click on Submit comes to the next form.
    page.get_by_role("textbox", name="Which why?").fill("Unread")
    button(page, "Submit").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert first.wait(0.3) is None
    answer(page, "First")
    arrive(page, "Inbox")
    assert page.url == inbox.url
    expect(page.get_by_text("Your answers were sent.")).to_be_visible()
    expect(page).to_have_title("Inbox")
    assert [each.wait(30).answers["why"] for each in (first, second)] == ["First", "Second"]


def test_leaving_a_form_cancels_nothing(inbox, ask, visit, home):
    handle = ask(titled("Storage", single("colour"), text("why")), timeout=0)
    page, own = visit(inbox.url), Client(own_url(handle.id))
    open_from_list(page, "Storage")
    expect(way_back(page)).to_be_visible()
    press(page, "i")
    arrive(page, "Inbox")
    open_from_list(page, "Storage")
    page.get_by_role("textbox", name="Which why?").press_sequentially("it is")
    page.go_back()
    arrive(page, "Inbox")
    until(lambda: on_disk(home, handle.id).get("why", {}).get("text") == "it is" and not own.status["pages"])
    Client(handle.url).post("goodbye")
    pass_time(handle, 60)
    assert handle.wait(0.6) is None


def test_media_frames_and_uploads_pass_and_a_forms_url_alone_leads_to_no_list(inbox, ask, visit, tmp_path):
    (image := tmp_path / "shot.png").write_bytes(picture())
    media = [
        {"type": "image", "src": str(image), "alt": "Shot"},
        {"type": "html", "html": "<h2>Mock-up</h2>"},
    ]
    handle = ask(titled("Look", {"id": "shot", "type": "image", "question": "Yours?", "media": media}))
    page = visit(handle.url)
    until(lambda: page.get_by_role("img", name="Shot").evaluate("image => image.naturalWidth") == 8)
    expect(page.frame_locator("iframe").get_by_role("heading")).to_have_text("Mock-up")
    upload(group(page, "Yours?"), "mine.png", data := picture(colour="blue"))
    button(page, "Submit").click()
    assert Path(handle.wait(30).answers["shot"][0]).read_bytes() == data
    expect(page.get_by_text("You can close")).to_be_visible()
    assert page.url == handle.url and way_back(page).count() == 0


def test_a_page_stays_for_the_next_round_and_then_goes_back(inbox, ask, visit):
    first = ask(titled("One", thread="plan"))
    page = visit(inbox.url)
    open_from_list(page, "One")
    answer(page, "First")
    assert first.wait(30).answers == {"why": "First"}
    second = ask(titled("Two", thread="plan", last=True), port=free_port())
    arrive(page, "Two")
    answer(page, "Second")
    arrive(page, "Inbox")
    assert second.wait(30).answers == {"why": "Second"}


def test_an_unfinished_interview_is_taken_up_with_its_draft(inbox, ask, visit):
    handle = ask(titled("Storage"))
    Client(handle.url).post("cancel", {"why": {"text": "Half"}})
    handle.wait(30)
    other = ask(titled("A long title " * 7, thread="plan"))
    page = visit(inbox.url, viewport={"width": 375, "height": 700}, has_touch=True, is_mobile=True)
    try:
        expect(link(page, "Storage")).to_contain_text("Cancelled")
        expect(page.get_by_text("Round 1")).to_be_in_viewport(ratio=1)
        in_every_look(page)
        link(page, "Storage").tap()
        arrive(page, "Storage")
        other.cancel()
        expect(page.get_by_text("1 other")).to_be_hidden()
        button(page, "Submit").tap()
        arrive(page, "Inbox")
        expect(page.get_by_text(f"interview wait {handle.id}")).to_be_visible()
        expect(link(page, "Storage")).to_have_count(0)
    finally:
        outcome = StoredInterview(handle.id).cancel()
    assert outcome.answers == {"why": "Half"}


def test_killing_the_inbox_in_mid_form_loses_nothing(inbox_command, ask, visit, home):
    port = free_port()
    running = inbox_command("--port", port)
    handle = ask(titled("Storage", text("why"), text("how")))
    page = visit(running.url)
    open_from_list(page, "Storage")
    running.kill()
    page.get_by_role("textbox", name="Which why?").fill("Typed meanwhile")
    expect(page.get_by_role("alert")).to_contain_text("the inbox or the connection is down")
    assert not InboxStore().is_watched() and [row["url"] for row in listing()] == [own_url(handle.id)]
    assert Client(own_url(handle.id)).post("change", {"how": {"text": "Directly"}}).json["problems"] == []

    restarted = inbox_command("--port", port)
    assert restarted.url == running.url
    until(lambda: on_disk(home, handle.id).get("why", {}).get("text") == "Typed meanwhile")
    expect(page.get_by_role("textbox", name="Which how?")).to_have_value("Directly")
    button(page, "Submit").click()
    arrive(page, "Inbox")
    assert handle.wait(30).answers == {"why": "Typed meanwhile", "how": "Directly"}
    restarted.process.terminate()
    assert restarted.status == 143 and InboxStore().address() is None


@pytest.mark.parametrize(("list_count", "form_count"), [(4, 3), pytest.param(6, 6, marks=pytest.mark.full)])
def test_many_tabs_stall_nothing(inbox, ask, visit, home, list_count, form_count):
    """With the two forms that hold a stream, four lists would take every connection if each held one."""
    handles = [ask(titled(f"Form {n}")) for n in range(form_count)]
    lists = [visit(inbox.url)]
    lists += [visit(inbox.url, beside=lists[0]) for _ in range(list_count - 1)]
    forms = [visit(handle.url, beside=lists[0]) for handle in handles]
    until(lambda: sum(Client(own_url(handle.id)).status["pages"] for handle in handles) == 2)
    for n in (0, -1):
        forms[n].get_by_role("textbox", name="Which why?").fill(f"Tab {n}")
        until(lambda n=n: on_disk(home, handles[n].id).get("why", {}).get("text") == f"Tab {n}")
    button(forms[0], "Submit").click()
    assert handles[0].wait(30).answers == {"why": "Tab 0"}
    for page in lists:
        expect(page).to_have_title(f"({form_count - 1}) Inbox")


def test_the_history_is_searched_and_says_how_answers_came_about(inbox, ask, visit, monkeypatch):
    monkeypatch.setattr("interview.inbox.past.PAGE_SIZE", 2)
    for title, why in (("Cache", "<i>Speed</i>"), ("Queue", "Order"), ("Storage", "São Paulo")):
        handle = ask(
            titled(title, single("colour", recommended="Red"), text("why"), **{"from": title[0] * 3})
        )
        Client(handle.url).submit({"why": {"text": why, "note": "For now"}})
        handle.wait(30)
    page = visit(inbox.url)
    found = page.get_by_role("list", name="History").get_by_role("listitem")
    press(page, "/")
    expect(found).to_contain_text(["Storage", "Queue"])
    button(page, "Show more").click()
    expect(found).to_contain_text(["Storage", "Queue", "<i>Speed</i>"])
    press(page, "/")
    page.keyboard.type("sao why sss")
    expect(found).to_have_count(1)
    expect(found.get_by_role("definition")).to_contain_text(
        ["Red Default, left untouched", "São Paulo", "For now"]
    )
    in_every_look(page)
    page.keyboard.type("z")
    expect(page.get_by_text("No past answers hold")).to_be_visible()
    press(page, "Escape", "Escape")
    expect(page.get_by_text("Nothing is waiting.")).to_be_visible()
