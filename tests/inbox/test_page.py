"""The list, and forms through the inbox, in a browser."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

import interview
from interview.client import stored
from tests.inbox.support import arrive, free_port, link, open_from_list, own_url, port_of, secret_of, titled
from tests.page.helpers import button, group, on_disk, pass_time, press, single, text, upload
from tests.page.test_accessibility import assert_accessible, in_every_look
from tests.support import Client, kill_server, picture, stop_server, until


def way_back(page):
    return page.get_by_role("link", name="Inbox", exact=True)


@contextmanager
def stranger_on(port):
    """Another program, which takes the port as soon as it is free. Gives the head of each request to it."""
    heard = []

    class Handler(BaseHTTPRequestHandler):
        def parse_request(self):
            super().parse_request()
            heard.append(f"{self.requestline}\n{self.headers}")
            self.send_response(200)
            self.end_headers()

        def log_message(self, *_):
            pass

    def bind():
        with suppress(OSError):
            return ThreadingHTTPServer(("127.0.0.1", port), Handler)

    with until(bind) as listener:
        threading.Thread(target=listener.serve_forever, args=[0.02]).start()
        try:
            yield heard
        finally:
            listener.shutdown()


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
    assert secret_of(inbox.url) not in page.content() + page.evaluate(known) + page.evaluate(history)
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
    expect(link(page, "Storage")).to_contain_text("Cancelled")
    expect(page.get_by_text("Round 1")).to_be_in_viewport(ratio=1)
    in_every_look(page)
    link(page, "Storage").tap()
    arrive(page, "Storage")
    other.cancel()
    expect(page.get_by_text("1 other")).to_be_hidden()
    button(page, "Submit").tap()
    # Nobody waits for it, so the page stays to say that.
    expect(page.get_by_role("status").filter(has_text="nobody received")).to_contain_text(
        f"interview wait {handle.id}"
    )
    way_back(page).tap()
    arrive(page, "Inbox")
    expect(link(page, "Storage")).to_have_count(0)
    assert interview.wait(handle.id).answers == {"why": "Half"}


@pytest.mark.detached
def test_killing_the_inbox_or_the_server_in_mid_form_loses_nothing(inbox_command, ask, visit, home):
    port = free_port()
    running = inbox_command("--port", port)
    handle = ask(titled("Storage", text("why"), text("how")))
    page = visit(running.url)
    open_from_list(page, "Storage")
    running.kill()
    page.get_by_role("textbox", name="Which how?").fill("With no inbox")
    until(lambda: on_disk(home, handle.id).get("how", {}).get("text") == "With no inbox")
    assert [row["url"] for row in stored.listing()] == [own_url(handle.id)]

    restarted = inbox_command("--port", port)
    assert restarted.url == running.url
    kill_server(home)
    page.get_by_role("textbox", name="Which why?").fill("Typed meanwhile")
    until(lambda: on_disk(home, handle.id).get("why", {}).get("text") == "Typed meanwhile")
    button(page, "Submit").click()
    arrive(page, "Inbox")
    assert handle.wait(30).answers == {"why": "Typed meanwhile", "how": "With no inbox"}
    restarted.process.terminate()
    assert restarted.status == 143


def test_a_program_that_takes_the_inboxs_port_gets_no_secret_token_or_text(inbox, ask, visit, home):
    handle = ask(titled("Storage"))
    listed = visit(inbox.url)
    form = visit(handle.url, beside=listed)
    expect(way_back(form)).to_be_visible()
    keys = [secret_of(inbox.url), secret_of(handle.url), *listed.evaluate("Object.values(localStorage)")]
    stop_server(home)
    with stranger_on(inbox.port) as heard:
        for page in (listed, form):
            page.wait_for_selector("html:not([data-connected])", state="attached")
        link(listed, "Storage").click()
        press(listed, "/", "x")
        expect(listed.get_by_text("The history can't be reached.")).to_be_visible()
        form.get_by_role("textbox", name="Which why?").fill("Confidential")
        way_back(form).click()
        button(form, "Submit").click()
        expect(form.get_by_text("The server can't be reached.").first).to_be_visible()
        for page in (listed, form):
            page.close(run_before_unload=True)
    assert heard and all(request.startswith("GET /proof/") for request in heard)
    assert not any(each in request for request in heard for each in [*keys, "Confidential"])


def test_a_new_link_is_told_to_an_open_tab(inbox, inbox_command, visit):
    page = visit(inbox.url)
    assert inbox_command("--new-link").status == 0
    expect(page.get_by_text("This link has been replaced")).to_be_visible()


@pytest.mark.full
def test_ten_tabs_in_one_browser_all_save_and_follow(inbox, ask, visit, home):
    """If each held a stream, six would take every connection."""
    handles = [ask(titled(f"Form {n}", text("why"), text("how"))) for n in range(7)]
    lists = [visit(inbox.url)]
    lists += [visit(inbox.url, beside=lists[0]) for _ in range(2)]
    forms = [visit(handle.url, beside=lists[0]) for handle in handles]
    for n, page in enumerate(forms):
        page.get_by_role("textbox", name="Which why?").fill(f"Tab {n}")
        Client(handles[n].url).post("change", {"how": {"text": f"Elsewhere {n}"}})
    for n, page in enumerate(forms):
        expect(page.get_by_role("textbox", name="Which how?")).to_have_value(f"Elsewhere {n}")
        until(lambda n=n: on_disk(home, handles[n].id).get("why", {}).get("text") == f"Tab {n}")
    button(forms[0], "Submit").click()
    assert handles[0].wait(30).answers == {"why": "Tab 0", "how": "Elsewhere 0"}
    for page in lists:
        expect(page).to_have_title("(6) Inbox")


def test_the_history_is_searched_and_says_how_answers_came_about(inbox, ask, visit, monkeypatch):
    monkeypatch.setattr("interview.server.inbox.PAGE_SIZE", 2)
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
    expect(found.locator("mark:visible")).to_have_text(["SSS", "Why", "São"], ignore_case=True)
    in_every_look(page)
    page.keyboard.type("z")
    expect(page.get_by_text("No past answers hold")).to_be_visible()
    press(page, "Escape", "Escape")
    expect(page.get_by_text("Nothing is waiting.")).to_be_visible()
