import re

import pytest
from playwright.sync_api import expect

from tests.page.helpers import button, group, multi, press, single, submit, text, tool
from tests.support import Client


def test_how_tells_a_choice_from_a_default_and_a_skip(ask, visit):
    handle = ask(
        [
            single("left", recommended="Red"),
            single("confirmed", recommended="Red"),
            single("slight", recommended="Red", conviction="slight"),
            multi("unticked", recommended=["Red"]),
            single("cleared", recommended="Red"),
            text("prefilled", default="as given"),
        ]
    )
    page = visit(handle.url)
    expect(page.get_by_role("status").first).to_have_text("1 unanswered · 5 preselected")
    expect(page.get_by_role("button", name="0 of 6")).to_be_visible()
    group(page, "confirmed").get_by_role("radio", name="Red", exact=True).click()
    for id, style in (("left", "dashed"), ("confirmed", "solid")):
        expect(group(page, id).locator(".option").first).to_have_css("border-top-style", style)
    group(page, "unticked").get_by_role("checkbox", name="Red").uncheck()
    button(group(page, "cleared"), "Clear").click()
    expect(page.locator("#progress")).to_have_text("2 of 6")
    assert {id: (r["value"], r["how"]) for id, r in submit(page, handle).items()} == {
        "left": ("Red", "default"),
        "confirmed": ("Red", "answered"),
        "slight": (None, "skipped"),
        "unticked": ([], "answered"),
        "cleared": (None, "answered"),
        "prefilled": ("as given", "default"),
    }
    expect(page.get_by_role("status").first).to_contain_text("were sent")


def test_text_past_the_limit_is_refused_and_kept(ask, visit):
    handle = ask([text("essay")])
    page = visit(handle.url)
    field = page.get_by_role("textbox", name="Which essay?")
    field.evaluate(
        "f => { f.hidden = true; f.value = '字'.repeat(7e5);"
        " f.dispatchEvent(new Event('input', {bubbles: true})) }"
    )
    expect(group(page, "essay").get_by_role("alert")).to_contain_text("limit of 2 MB")
    expect(page.get_by_role("status").first).to_have_text("1 unanswered")
    button(page, "Submit").click()
    expect(page.get_by_role("link", name="limit of 2 MB")).to_be_visible()
    assert handle.wait(0) is None
    assert page.locator("fieldset .typed").evaluate("f => f.value.length") == 700_000


def test_no_long_text_is_in_a_field_whose_direction_the_browser_must_work_out(ask, visit):
    """That takes Chromium quadratic time: minutes for an answer of 2 MB."""
    handle, latin, hebrew = ask([text("essay"), single("colour")]), "word " * 5000, "1. מילה " * 3000
    entries = {"essay": {"text": hebrew, "note": latin}, "colour": {"write_in": latin}, "": {"text": latin}}
    Client(handle.url).post("change", {id: entry | {"at": 1} for id, entry in entries.items()})
    assert not re.search(rb'dir="auto"[^>]*>\n[^<]{20000}', Client(handle.url).request("GET").body)
    page = visit(handle.url)
    tool(group(page, "colour"), "Add note")
    expect(page.locator(":focus")).to_have_attribute("dir", "auto")
    page.evaluate("addEventListener('input', ({target}) => { window.dirAtInput = target.dir }, true)")
    page.keyboard.insert_text(hebrew)
    assert page.evaluate("dirAtInput") == "rtl"
    directions = page.locator("form textarea").evaluate_all("all => all.map(field => field.dir)")
    assert directions == ["rtl", "ltr", "ltr", "rtl", "ltr"]


def test_cancel_gives_the_reason_and_only_what_was_touched(ask, visit):
    handle = ask([single("untouched", recommended="Red"), text("name")])
    page = visit(handle.url)
    page.get_by_role("textbox", name="Which name?").fill("half a")
    button(page, "Cancel").click()
    page.get_by_label("Reason").fill("Wrong branch")
    button(page, "Cancel interview").click()
    outcome = handle.wait(30)
    assert (outcome.status, outcome.answers, outcome.comment) == ("cancelled", None, "Wrong branch")
    assert [(r["id"], r["value"]) for r in outcome.draft] == [("name", "half a")]
    expect(page.get_by_role("status").first).to_contain_text("cancelled")


def test_a_far_question_of_a_very_long_form_is_reached_and_answered(ask, visit):
    done = [single(f"q{n}", recommended="Red") for n in range(200)]
    handle = ask([*done, single("far"), *({**one, "id": f"{one['id']}b"} for one in done[:30])])
    page = visit(handle.url)
    expect(page.locator("nav a")).to_have_count(231)
    press(page, "u")
    expect(page.locator("#q200 legend")).to_be_in_viewport()
    expect(page.locator(":focus")).to_be_in_viewport()
    expect(page.locator("nav [aria-current]")).to_be_in_viewport()
    press(page, "3", "Control+Enter")
    assert handle.wait(30).answers["far"] == "Blue"


def test_a_long_list_has_a_filter_that_the_digits_follow(ask, visit):
    long = single("long", [*(f"Item {n}" for n in range(14)), "São Paulo"])
    handle = ask([long, single("short", map(str, range(14)))])
    page = visit(handle.url)
    options = group(page, "long").get_by_role("radio").and_(page.locator("label input"))
    expect(page.get_by_role("searchbox")).to_have_count(1)
    press(page, "/", *"sao")
    expect(options).to_have_accessible_name("São Paulo")
    press(page, "z")
    expect(page.get_by_text("No option matches")).to_be_visible()
    press(page, "Escape")
    expect(options).to_have_count(15)
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.keyboard.type("item 1")
    expect(options).to_have_count(5)
    press(page, "Enter", "3")
    assert submit(page, handle)["long"]["value"] == "Item 11"


def test_a_long_form_in_a_wide_window_has_an_outline(ask, visit):
    questions = [single("q0"), single("q1", recommended="Red"), *(single(f"q{n}") for n in range(2, 8))]
    assert b"<nav" not in Client(ask(questions[:7]).url).request("GET").body
    page = visit(ask(questions).url)
    press(page, "1")
    links = page.get_by_role("navigation").get_by_role("link")
    expect(links).to_have_count(8)
    expect(links.first).to_have_accessible_name("1. Which q0? (answered)")
    expect(links.nth(1)).to_have_accessible_name("2. Which q1? (preselected)")
    expect(links.last).to_have_accessible_name("8. Which q7? (unanswered)")
    links.last.click()
    expect(group(page, "q7").get_by_label("Red")).to_be_focused()
    page.set_viewport_size({"width": 800, "height": 700})
    expect(links).to_have_count(0)


def test_a_double_click_stays_on_its_question_though_the_outline_scrolls(ask, visit):
    page = visit(ask([single(f"q{n}") for n in range(60)]).url, viewport={"width": 1500, "height": 800})
    outline = page.get_by_role("navigation")
    expect(outline.get_by_role("link")).to_have_count(60)
    box = outline.bounding_box()
    spot = [box["x"] + 40, box["y"] + box["height"] - 12]
    target = page.evaluate("spot => document.elementFromPoint(...spot).hash", spot)
    page.mouse.dblclick(*spot, delay=50)
    assert outline.evaluate("outline => outline.scrollTop") > 0
    expect(page.locator(target).get_by_label("Red")).to_be_focused()


@pytest.mark.parametrize(
    ("wish", "setting", "language", "word"),
    [("zh-TW", "", "zh-Hant", "取消"), ("de", "", "en", "Cancel"), ("zh-CN", "ja", "ja", "キャンセル")],
)
def test_our_words_follow_the_setting_or_the_browser(ask, monkeypatch, wish, setting, language, word):
    monkeypatch.setenv("INTERVIEW_LANGUAGE", setting)
    html = Client(ask([text("name")]).url).request("GET", headers={"accept-language": wish}).body.decode()
    assert f'<html lang="{language}"' in html and f">{word}</button>" in html


def test_the_scripts_speak_that_language_too_and_the_result_stays_english(ask, visit):
    handle = ask([{"question": "איזה צבע?"}])
    page = visit(handle.url, locale="ja")
    expect(page.get_by_role("status").first).to_contain_text("未回答")
    expect(page.get_by_text("איזה צבע?")).to_have_css("direction", "rtl")
    press(page, "a", "Control+Enter")
    assert handle.wait(30).text.startswith("The person submitted")
