from pathlib import Path

from playwright.sync_api import expect

from tests.page.helpers import (
    CLIPBOARD,
    button,
    copied,
    from_menu,
    go_down,
    group,
    multi,
    on_disk,
    press,
    single,
    submit,
    text,
    upload,
)
from tests.support import Client, picture, until

FORM = {"title": "Deploy", "questions": [text("name"), single("colour", recommended="Red")]}


def name_field(page):
    return page.get_by_role("textbox", name="Which name?")


def test_reload_and_back_and_forward_keep_everything_and_cancel_nothing(ask, visit):
    handle = ask(
        [text("name", default="x"), single("cleared", recommended="Red"), multi("ticks", recommended="Red")]
    )
    page = visit(handle.url)
    name_field(page).fill("\n two\nlines ")
    button(group(page, "cleared"), "Clear").click()
    group(page, "ticks").get_by_label("Write-in").fill("teal")
    group(page, "ticks").get_by_role("checkbox", name="Red").uncheck()
    upload(group(page, "name"), "a.png", picture())
    expect(page.get_by_role("img")).to_have_count(1)
    page.reload()
    page.goto("about:blank")
    page.go_back()
    expect(name_field(page)).to_have_value("\n two\nlines ")
    expect(page.get_by_role("radio", checked=True)).to_have_count(0)
    expect(page.get_by_role("img")).to_have_count(1)
    expect(name_field(page)).to_be_focused()
    page.keyboard.type("more")
    submit(page, handle)
    assert handle.wait().answers == {"name": "\n two\nlines more", "cleared": None, "ticks": ["teal"]}


def test_what_the_server_missed_comes_back_from_local_storage(ask, visit, home):
    handle = ask(FORM)
    page = visit(handle.url)
    page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()) }")
    name_field(page).fill("only here")
    assert on_disk(home, handle.id) == {}
    kept = visit(ask([text("other")]).url, beside=page).evaluate("JSON.stringify({...localStorage})")
    assert handle.id in kept and "only here" not in kept
    page.reload()
    expect(name_field(page)).to_have_value("only here")
    until(lambda: on_disk(home, handle.id).get("name", {}).get("text") == "only here")


def test_the_draft_is_there_in_a_browser_that_has_no_storage(ask, visit):
    handle = ask(FORM)
    Client(handle.url).post("change", {"name": {"text": "from elsewhere"}})
    page = visit(handle.url)
    page.add_init_script(
        "for (const name of ['localStorage', 'sessionStorage'])"
        " Object.defineProperty(window, name, {value: null})"
    )
    page.reload()
    expect(name_field(page)).to_have_value("from elsewhere")
    page.get_by_label("Blue").check()
    submit(page, handle)
    assert handle.wait().answers == {"name": "from elsewhere", "colour": "Blue"}


def test_a_second_tab_loses_nothing_closing_one_cancels_nothing_and_all_show_the_ending(ask, visit):
    handle = ask(FORM)
    first = visit(handle.url)
    name_field(first).fill("one")
    second = visit(handle.url)
    expect(name_field(second)).to_have_value("one")
    name_field(second).fill("one two")
    button(first, "Continue here").click()
    expect(button(second, "Continue here")).to_be_visible()
    expect(name_field(first)).to_have_value("one two")
    third = visit(handle.url, beside=first)
    third.close(run_before_unload=True)
    expect(button(second, "Continue here")).to_have_count(0)
    expect(button(first, "Continue here")).to_be_visible()
    assert submit(second, handle)["name"]["value"] == "one two"
    expect(first.get_by_role("status").first).to_contain_text("submitted from somewhere else")
    expect(second.get_by_role("status").first).not_to_contain_text("somewhere else")


def test_a_tab_outlives_its_server_copies_all_that_was_typed_and_comes_back(command, visit, home):
    grid = {"id": "g", "type": "grid", "question": "Each?", "options": ["Fix", "Skip"], "rows": ["A", "B"]}
    rank = {"id": "r", "type": "rank", "question": "Order?", "options": ["X", "Y"]}
    asked = command("ask", [*FORM["questions"], multi("ticks"), grid, rank])
    page = visit(asked.url, **CLIPBOARD)
    name_field(page).fill("before")
    # The thumbnail can come before the upload's own reply, which a kill would then cut off.
    with page.expect_request_finished(lambda request: request.method == "PUT"):
        upload(group(page, "name"), "regretted.png", picture(colour="black"))
    until(lambda: page.get_by_role("img").evaluate("image => image.naturalWidth"))
    go_down(home, asked, page)
    name_field(page).fill("before and after")
    button(page, "Submit").click()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    group(page, "ticks").get_by_label("Write-in").fill("teal")
    page.get_by_role("radiogroup", name="A").get_by_label("Skip").click()
    press(page, "n", *"later", "Enter")
    page.get_by_role("listitem", name="X").press("2")
    page.get_by_label("Comment on the whole form").fill("Thanks")
    button(page, "Remove regretted.png").click()
    upload(group(page, "name"), "offline.png", picture())
    expect(page.get_by_role("alert")).to_contain_text(f"interview wait {asked.id}")
    words = copied(page)
    for part in (
        "before and after",
        "Red\n  (The default",
        "teal",
        "A: Skip",
        "A: later",
        "1: Y",
        "offline.png",
    ):
        assert part in words
    assert words.endswith("Comment: Thanks") and "were sent" not in page.locator("body").inner_text()

    waiting = command("wait", asked.id)
    expect(page.get_by_role("alert")).to_have_count(0)
    button(page, "Submit").click()
    expect(page.get_by_role("status").first).to_contain_text("were sent")
    result = waiting.result
    assert list(result["answers"].values()) == [
        *("before and after", "Red", ["teal"], {"A": "Skip", "B": None}, ["Y", "X"])
    ]
    assert [Path(path).read_bytes() for path in result["responses"][0]["attachments"]] == [picture()]


def test_the_same_questions_get_the_draft_but_never_from_an_open_interview(ask, visit):
    earlier = ask(FORM)
    Client(earlier.url).post("change", {"name": {"text": "yesterday"}, "colour": {"picks": ["Blue"]}})
    Client(earlier.url).upload("name", "a.png", picture())
    meanwhile = ask(FORM)
    assert Client(meanwhile.url).status["state"]["restored"] is None
    meanwhile.cancel()
    earlier.cancel()
    earlier.wait(30)

    handle = ask(FORM)
    page = visit(handle.url)
    expect(name_field(page)).to_have_value("yesterday")
    expect(page.get_by_role("status").first).to_contain_text("draft")
    page.get_by_label("Green").check()
    responses = submit(page, handle)
    assert handle.wait().answers == {"name": "yesterday", "colour": "Green"}
    assert Path(responses["name"]["attachments"][0]).read_bytes() == picture()
    assert Client(ask(FORM).url).status["state"]["restored"] is None


def test_a_snapshot_is_readable_without_script_and_opens_again_after_a_move(ask, visit, tmp_path):
    (tmp_path / "author.png").write_bytes(picture(colour="blue"))
    media = [
        {"type": "image", "src": str(tmp_path / "author.png")},
        {
            "type": "chart",
            "chart": {"type": "bar", "data": {"labels": ["May"], "datasets": [{"data": [4711]}]}},
        },
        {"type": "mermaid", "mermaid": "graph LR\n  Shop --> Depot"},
        {"type": "html", "html": "<b>Framed</b>"},
    ]
    handle = ask(
        [text("name"), single("colour", media=media), {"id": "shot", "type": "image", "question": "Shot"}]
    )
    page = visit(handle.url)
    typed = "</template><script>alert(1)</script> &amp;"
    name_field(page).fill(typed)
    page.get_by_label("Blue").check()
    upload(group(page, "Shot"), "mine.png", picture())
    expect(page.get_by_role("img", name="mine.png")).to_be_visible()
    from_menu(page, "Save")
    saved = Path(page.locator("#notices code").inner_text())
    handle.cancel()
    assert handle.wait().snapshot == str(saved)
    (tmp_path / "author.png").unlink()
    moved = saved.parent.rename(tmp_path / "moved") / "index.html"

    assert "<script" not in moved.read_text("utf-8")
    reader = visit(moved.as_uri(), java_script_enabled=False)
    for shown in (typed, "4711", "Shop --> Depot"):
        expect(reader.locator("main")).to_contain_text(shown)
    expect(reader.frame_locator("iframe").locator("b")).to_have_text("Framed")
    assert reader.locator("img").evaluate_all("all => all.map(image => image.naturalWidth)") == [8, 8]

    again = ask(moved)
    page = visit(again.url)
    until(
        lambda: page.locator("form img").evaluate_all("all => all.map(image => image.naturalWidth)") == [8, 8]
    )
    press(page, "!")
    responses = submit(page, again)
    assert [r["how"] for r in responses.values()] == ["answered", "default", "default"]
    assert (responses["name"]["value"], responses["colour"]["value"]) == (f"{typed}!", "Blue")
    assert Path(responses["shot"]["value"][0]).read_bytes() == picture()


def test_the_page_says_so_when_the_draft_cannot_be_written(ask, visit, home):
    handle = ask(FORM)
    page = visit(handle.url)
    folder = home / "interviews" / handle.id
    folder.rename(home / "elsewhere")
    folder.touch()  # A folder that is merely gone would be put back.
    name_field(page).fill("in memory")
    expect(page.get_by_text("can't be written to the agent's disk")).to_be_visible()
    assert submit(page, handle)["name"]["value"] == "in memory"
    expect(page.get_by_role("status").first).to_contain_text("no copy could be kept")
    assert "were sent" not in page.locator("body").inner_text()
