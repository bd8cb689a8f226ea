"""A secret in the page: what is sent is what the card says is there, and it is kept nowhere else."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.page.helpers import (
    CLIPBOARD,
    button,
    copied,
    from_menu,
    go_down,
    group,
    press,
    reload,
    submit,
    tool,
)
from tests.page.test_accessibility import in_every_look
from tests.question_types.test_secret import FORM, KEY, files_holding

STORAGE = """async () => {
  const { decrypt } = await import("#js/cipher.js");
  const [, secret] = document.documentElement.innerHTML.match(/"storageSecret": ?"(\\w+)"/);
  const records = Object.values(localStorage).map((text) => text.match(/"encrypted":"(.*?)"/)?.[1]);
  const plain = records.filter(Boolean).map((each) => decrypt(each, secret));
  return JSON.stringify([plain, {...localStorage}, {...sessionStorage}, document.cookie, history.state]);
}"""


def field(page):
    return page.locator("input[type=password]")


def type_key(page):
    field(page).fill(KEY)
    page.wait_for_selector("html:not([data-saving])")


def sent(page, handle):
    path = submit(page, handle)["key"]["value"]
    return path and Path(path).read_bytes().decode()


@pytest.mark.parametrize("ending", ["submit", "cancel"])
def test_it_is_in_its_one_file_after_a_submit_and_nowhere_after_a_cancel(command, visit, home, ending):
    running = command("ask", FORM, "--format", "json")
    page = visit(running.url, **CLIPBOARD)
    page.keyboard.type(KEY)
    press(page, "Enter")
    page.keyboard.type("For the newsletter")
    from_menu(page, "Save")
    expect(page.get_by_text("Snapshot saved")).to_be_visible()
    assert len(files_holding(home, "For the newsletter")) == 2, "The draft and the snapshot"
    assert files_holding(home) == []
    seen = [page.evaluate(STORAGE), page.content()]
    assert "newsletter" in seen[0]

    press(page, *(["Control+Enter"] if ending == "submit" else ["Escape", "Escape"]))
    result = running.result
    words = copied(page)
    assert "A secret" in words
    seen += [words, page.evaluate(STORAGE), page.content(), running.stdout, running.stderr]
    for arguments in ([], [KEY], ["--format", "json"]):
        search = command("history", *arguments)
        search.process.wait(60)
        # What finds nothing may repeat the words that it was given.
        assert ("newsletter" in search.stdout) == (ending == "submit" and KEY not in arguments)
        seen += [] if KEY in arguments else [search.stdout, search.stderr]
    assert [text for text in seen if KEY in text] == []
    expected = [Path(result["answers"]["key"])] if ending == "submit" else []
    assert files_holding(home) == expected


def test_line_breaks_and_spaces_survive_a_paste_and_are_pointed_out(ask, visit):
    handle, text = ask(FORM), "-----BEGIN KEY-----\nAb/9\n-----END KEY-----\n"
    page = visit(handle.url, **CLIPBOARD)
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    press(page, "Control+v", "Home", " ")
    expect(field(page)).to_have_accessible_name("The mail key?")
    expect(group(page, "mail key")).to_contain_text("It has 3 lines. It starts or ends with a space")
    expect(group(page, "mail key")).to_contain_text("private file on the agent's machine")
    in_every_look(page)
    assert sent(page, handle) == f" {text}"


def test_after_a_reload_the_card_says_that_it_is_there_and_a_note_keeps_it(ask, visit):
    handle = ask(FORM)
    page = visit(handle.url)
    type_key(page)
    reload(page)
    expect(page.get_by_text("Typed earlier")).to_be_visible()
    tool(group(page, "mail key"), "Add note")
    page.keyboard.type("Staging")
    assert sent(page, handle) == KEY


def test_a_second_tab_shows_that_it_is_there_and_can_clear_it(ask, visit):
    handle = ask(FORM)
    first = visit(handle.url)
    type_key(first)
    second = visit(handle.url, beside=first)
    expect(second.get_by_text("Typed earlier")).to_be_visible()
    for claim in button(second, "Continue here").all():
        claim.click()
    expect(button(second, "Submit")).to_be_enabled()
    field(second).press("Backspace")
    expect(field(first)).to_have_value("")
    second.get_by_role("textbox", name="Why?").fill("No key")
    assert sent(second, handle) is None


def test_one_that_never_arrived_does_not_pass_for_the_one_before(ask, visit):
    handle = ask(FORM)
    page = visit(handle.url)
    type_key(page)
    page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()) }")
    field(page).fill("another")
    reload(page)
    expect(page.get_by_role("alert")).to_contain_text("must be typed again")
    field(page).fill("a third")
    assert sent(page, handle) == "a third"


@pytest.mark.parametrize("tab_has_it", [True, False])
def test_after_the_servers_death_it_is_typed_again_unless_the_tab_still_has_it(
    command, visit, home, tab_has_it
):
    killed = command("ask", FORM)
    page = visit(killed.url, **CLIPBOARD)
    type_key(page)
    if not tab_has_it:
        reload(page)
    go_down(home, killed, page)
    words = copied(page)
    assert "secret: left out" in words and KEY not in words
    resumed = command("resume", killed.id, "--format", "json")
    assert resumed.url == killed.url
    page.wait_for_selector("html[data-connected]")
    if not tab_has_it:
        expect(group(page, "mail key").get_by_role("alert")).to_contain_text("must be typed again")
        expect(page.get_by_text("Typed earlier")).to_have_count(0)
        button(page, "Submit").click()
        expect(page.get_by_text("Not submitted yet")).to_be_visible()
        type_key(page)
    button(page, "Submit").click()
    assert Path(resumed.result["answers"]["key"]).read_text() == KEY
