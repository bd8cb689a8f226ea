import re

import pytest
from playwright.sync_api import expect

from tests.page.helpers import button, group, multi, press, single, submit, text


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
    group(page, "confirmed").get_by_role("radio", name="Red", exact=True).click()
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


def test_a_write_in_is_selected_by_typing_and_outlives_another_pick(ask, visit):
    handle = ask([single("typed", recommended="Red"), single("changed"), multi("both")])
    page = visit(handle.url)
    for name in ("typed", "changed", "both"):
        group(page, name).get_by_role("textbox", name="Write-in").fill("teal")
    group(page, "changed").get_by_label("Blue").check()
    group(page, "both").get_by_label("Blue").check()
    group(page, "both").get_by_label("Red").check()
    responses = submit(page, handle)
    assert [(r["value"], r["write_in"]) for r in responses.values()] == [
        ("teal", "teal"),
        ("Blue", "teal"),
        (["Red", "Blue", "teal"], "teal"),
    ]


def test_a_note_stays_with_its_option(ask, visit):
    handle = ask([single("colour", ["constructor", "__proto__"])])
    page = visit(handle.url)
    page.get_by_label("__proto__").check()
    button(page, "Add note").click()
    page.keyboard.type("darker")
    page.get_by_role("radio", name="constructor").check()
    expect(page.get_by_role("textbox", name="Note on __proto__")).to_have_value("darker")
    page.get_by_role("radio", name="__proto__").check()
    page.get_by_label("Comment on the whole form").fill("Thanks")
    assert submit(page, handle)["colour"]["notes"] == {"__proto__": "darker"}
    assert handle.wait().comment == "Thanks"


def test_a_refused_submit_lists_each_problem_and_leads_to_it(ask, visit):
    number = {"id": "size", "type": "number", "question": "Which size?", "min": 1, "max": 9, "step": 1}
    handle = ask([text("name", required=True), number, multi("colours", max=1)])
    page = visit(handle.url)
    page.get_by_role("spinbutton").fill("12")
    page.get_by_label("Red").check()
    page.get_by_label("Blue").check()
    button(page, "Submit").click()
    summary = page.get_by_role("alert").filter(has_text="Not submitted yet")
    expect(summary).to_be_focused()
    expect(summary.get_by_role("link")).to_have_text(
        [re.compile("name.*needs an answer"), re.compile("size.*9 or less"), re.compile("no more than 1")]
    )
    summary.get_by_role("link", name="size").click()
    expect(page.get_by_role("spinbutton")).to_be_focused()
    press(page, "Control+a", "1", "e")
    button(page, "Submit").click()
    expect(summary).to_contain_text("Enter a number")
    assert handle.wait(0) is None
    page.get_by_role("spinbutton").fill("7")
    page.get_by_role("textbox", name="Which name?").fill("Ada")
    page.get_by_label("Blue").uncheck()
    submit(page, handle)
    assert handle.wait().answers == {"name": "Ada", "size": 7, "colours": ["Red"]}


def test_text_past_the_limit_is_refused_and_kept(ask, visit):
    handle = ask([text("essay")])
    page = visit(handle.url)
    field = page.get_by_role("textbox", name="Which essay?")
    field.evaluate(
        "f => { f.hidden = true; f.value = '字'.repeat(7e5);"
        " f.dispatchEvent(new Event('input', {bubbles: true})) }"
    )
    expect(group(page, "essay").get_by_role("alert")).to_contain_text("limit of 2 MB")
    button(page, "Submit").click()
    expect(page.get_by_role("link", name="limit of 2 MB")).to_be_visible()
    assert handle.wait(0) is None
    assert page.locator("fieldset .typed").evaluate("f => f.value.length") == 700_000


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


def test_a_long_list_has_a_filter_that_the_digits_follow(ask, visit):
    handle = ask([single("long", [f"Item {n}" for n in range(15)]), single("short", map(str, range(14)))])
    page = visit(handle.url)
    expect(page.get_by_role("searchbox")).to_have_count(1)
    press(page, "/")
    page.keyboard.type("item 1")
    expect(group(page, "long").get_by_role("radio", name="Item")).to_have_count(6)
    press(page, "Enter", "3")
    assert submit(page, handle)["long"]["value"] == "Item 11"


@pytest.mark.parametrize(("count", "width", "shown"), [(8, 1280, 8), (7, 1280, 0), (8, 800, 0)])
def test_a_long_form_in_a_wide_window_has_an_outline(ask, visit, count, width, shown):
    page = visit(ask([single(f"q{n}") for n in range(count)]).url, viewport={"width": width, "height": 700})
    press(page, "1")
    expect(page.locator("nav a")).to_have_count(count if count >= 8 else 0)
    links = page.get_by_role("navigation").get_by_role("link")
    expect(links).to_have_count(shown)
    if shown:
        expect(links.first).to_have_accessible_name("1. Which q0? (answered)")
        expect(links.last).to_have_accessible_name("8. Which q7? (unanswered)")
        links.last.click()
        expect(group(page, "q7").get_by_label("Red")).to_be_focused()


@pytest.mark.parametrize(
    ("locale", "setting", "language", "word"),
    [("zh-TW", "", "zh-Hant", "取消"), ("de", "", "en", "Cancel"), ("zh-CN", "ja", "ja", "キャンセル")],
)
def test_our_words_follow_the_setting_or_the_browser(
    ask, visit, monkeypatch, locale, setting, language, word
):
    monkeypatch.setenv("INTERVIEW_LANGUAGE", setting)
    handle = ask([{"question": "איזה צבע?"}])
    page = visit(handle.url, locale=locale)
    expect(page.locator("html")).to_have_attribute("lang", language)
    expect(button(page, word)).to_be_visible()
    expect(page.get_by_text("איזה צבע?")).to_have_css("direction", "rtl")
    press(page, "a", "Control+Enter")
    assert handle.wait(30).text.startswith("The person submitted")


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
