"""A form whose agent, server or files have gone."""

import shutil
import socketserver
import threading
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.page.helpers import (
    CLIPBOARD,
    button,
    copied,
    from_menu,
    go_down,
    group,
    pass_time,
    reload,
    submit,
    text,
    upload,
    wait_until_saved,
)
from tests.support import Client, picture, until

FORM = {"title": "Deploy", "questions": [text("name"), text("why")]}


def field(page, id="name"):
    return page.get_by_role("textbox", name=f"Which {id}?")


def attach(page, name="a.png"):
    with page.expect_request_finished(lambda request: request.method == "PUT"):
        upload(group(page, "name"), name, picture())
    until(lambda: page.get_by_role("img", name=name).evaluate("image => image.naturalWidth"))


def told(result):
    """The first question's text and files."""
    first = result["responses"][0]
    return first["value"], [Path(path).read_bytes() for path in first["attachments"]]


@pytest.fixture(params=["timeout", "kill"])
def abandoned(request, command, visit):
    """The command and its page, in which the person typed and uploaded after the agent had gone."""
    asked = command("ask", FORM, "--timeout", 600)
    page = visit(asked.url)
    field(page).fill("before")
    wait_until_saved(page)
    if request.param == "kill":
        asked.kill()
    else:
        until(lambda: pass_time(asked, 700) or asked.process.poll() is not None)
        assert asked.result["status"] == "timeout"
    expect(page.get_by_role("alert")).to_contain_text("stopped waiting")
    field(page).fill("before and after")
    attach(page)
    wait_until_saved(page)
    return asked, page


def test_later_work_survives_a_reload_and_a_late_submit_is_kept_for_the_agent(abandoned, command):
    asked, page = abandoned
    page.evaluate("localStorage.clear()")
    reload(page)
    expect(field(page)).to_have_value("before and after")
    expect(page.get_by_role("alert")).to_contain_text("You can still submit")
    button(page, "Submit").click()
    ending = page.locator("#ending")
    expect(ending).to_contain_text(f"interview wait {asked.id}")
    expect(ending).not_to_contain_text("were sent")
    assert told(command("wait", asked.id).result) == ("before and after", [picture()])
    expect(ending).to_contain_text("were sent")
    page.reload()
    expect(button(ending, "Copy answers")).to_be_visible()


def test_the_same_questions_asked_again_get_the_later_work_and_the_open_tab(abandoned, command):
    asked, page = abandoned
    again = command("ask", FORM)
    assert again.url == asked.url and again.id != asked.id
    expect(page.get_by_role("alert")).to_have_count(0)
    field(page, "why").fill("later still")
    button(page, "Submit").click()
    assert told(again.result) == ("before and after", [picture()])
    assert again.result["answers"]["why"] == "later still"
    expect(page.locator("#ending")).to_contain_text("were sent")


def test_what_only_the_browser_has_reaches_the_same_questions_asked_again(command, visit, home):
    asked = command("ask", FORM)
    page = visit(asked.url)
    field(page).fill("before")
    wait_until_saved(page)
    go_down(home, asked, page)
    field(page).fill("before and after")
    page.goto("about:blank")
    unseen = command("ask", FORM)
    assert unseen.url == asked.url
    unseen.kill()
    until(lambda: not Client(asked.url).status["state"]["is_awaited"])
    again = command("ask", FORM)
    page = visit(again.url, beside=page)
    expect(field(page)).to_have_value("before and after")
    button(page, "Submit").click()
    assert again.result["answers"]["name"] == "before and after"


def test_an_upload_that_was_deleted_with_the_state_folder_is_asked_for_again(ask, visit, home):
    handle = ask(FORM)
    page = visit(handle.url)
    field(page).fill("Ada")
    attach(page)
    wait_until_saved(page)
    shutil.rmtree(home)
    button(page, "Submit").click()
    expect(group(page, "name").get_by_role("alert")).to_contain_text("a.png is no longer on the agent's disk")
    expect(page.get_by_role("img")).to_have_count(0)
    assert handle.wait(0) is None
    attach(page)
    assert told({"responses": list(submit(page, handle).values())}) == ("Ada", [picture()])


@pytest.mark.parametrize("browser_has_it", [False, True])
def test_a_draft_that_was_cut_short_is_named_until_it_is_given_again(command, visit, home, browser_has_it):
    asked = command("ask", FORM)
    page = visit(asked.url)
    field(page).fill("Ada")
    field(page, "why").fill("Because")
    wait_until_saved(page)
    go_down(home, asked, page)
    page.goto("about:blank")
    stored = home / "interviews" / asked.id / "draft" / "0000.json"
    stored.write_bytes(stored.read_bytes()[:20])

    resumed = command("resume", asked.id)
    page = visit(resumed.url, beside=page if browser_has_it else None)
    expect(field(page, "why")).to_have_value("Because")
    if not browser_has_it:
        expect(page.get_by_role("alert")).to_contain_text("“Which name?” was damaged")
        field(page).fill("Ada")
    expect(page.get_by_role("alert")).to_have_count(0)
    button(page, "Submit").click()
    assert resumed.result["answers"] == {"name": "Ada", "why": "Because"}


def test_a_submit_that_outwaited_the_server_still_says_so_when_that_is_back(command, visit, home):
    asked = command("ask", FORM)
    page = visit(asked.url)
    field(page).fill("Ada")
    go_down(home, asked, page)
    button(page, "Submit").click()
    expect(page.get_by_text("wasn't sent")).to_be_visible(timeout=40_000)
    waiting = command("wait", asked.id)
    page.wait_for_selector("html[data-connected]", state="attached")
    expect(page.get_by_text("can't be reached")).to_have_count(0)
    expect(page.get_by_text("wasn't sent")).to_be_visible()
    button(page, "Submit").click()
    assert waiting.result["answers"]["name"] == "Ada"


def test_a_slow_submit_shows_and_what_is_typed_behind_it_is_not_called_sent(ask, visit):
    handle, held = ask(FORM), []
    page = visit(f"{handle.url}?viewer=window", **CLIPBOARD)
    page.route("**/submit", lambda route: held.append(route))
    field(page).fill("yes")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).to_have_text("Sending…")
    page.keyboard.type(", but not on Friday")
    held[0].continue_()
    expect(page.locator("#ending")).to_contain_text("came after the submit")
    assert handle.wait(30).answers["name"] == "yes"
    assert "yes, but not on Friday" in copied(page) and not page.url.endswith("#finished")


def test_a_submit_with_a_file_on_its_way_waits_for_the_next_server(command, visit, home):
    asked = command("ask", FORM)
    page = visit(asked.url)
    go_down(home, asked, page)
    upload(group(page, "name"), "late.txt", b"late")
    button(page, "Submit").click()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    [path] = command("wait", asked.id).result["responses"][0]["attachments"]
    assert Path(path).read_bytes() == b"late"


def test_whoever_takes_the_dead_servers_port_gets_neither_the_token_nor_any_text(command, visit, home):
    heard = []

    class Stranger(socketserver.BaseRequestHandler):
        def handle(self):
            heard.append(self.request.recv(65536).decode())
            self.request.sendall(b"HTTP/1.1 200 OK\r\ncontent-length: 2\r\nconnection: close\r\n\r\n{}")

    class Listener(socketserver.ThreadingTCPServer):
        allow_reuse_address = daemon_threads = True

    asked = command("ask", FORM)
    page, address = visit(asked.url, **CLIPBOARD), urlsplit(asked.url)
    go_down(home, asked, page)
    with Listener(("127.0.0.1", address.port), Stranger) as listener:
        threading.Thread(target=listener.serve_forever, args=[0.02], daemon=True).start()
        try:
            field(page).fill("confidential")
            upload(group(page, "name"), "confidential.txt", b"confidential")
            from_menu(page, "Save")
            expect(page.get_by_text("didn't reach the server").first).to_be_visible()
            button(page, "Submit").click()
            assert "confidential" in copied(page)
            before = len(heard)
            until(lambda: len(heard) > before)
            page.on("dialog", lambda dialog: dialog.accept())
            page.goto("about:blank")
        finally:
            listener.shutdown()
    assert {request.partition("/proof/")[0] for request in heard if request} == {"GET "}
    assert not [each for each in heard if address.path.strip("/") in each or "confidential" in each]
