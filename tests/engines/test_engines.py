"""The page's main paths in Firefox and in WebKit. All its other tests run in Chromium."""

import os
from contextlib import closing
from pathlib import Path

import pytest

import interview
from interview.client.inbox import Inbox
from interview.system import settings
from tests.inbox.machines import other_machines
from tests.inbox.support import titled
from tests.page.helpers import multi, number, single, text
from tests.review.support import PLAN, review
from tests.support import kill_server, picture, until

pytestmark = pytest.mark.full


def test_every_kind_of_question_is_answered_by_keyboard(ask, browser):
    grid = single("rows", type="grid", rows=["One", "Two"])
    handle = ask(
        [
            single("digit"),
            single("kept", recommended="Green"),
            single("arrows"),
            multi("ticks"),
            single("own"),
            number("count"),
            text("lines"),
            grid,
            single("order", type="rank"),
        ]
    )
    browser.visit(handle.url)
    assert browser.focused == browser.find("radio", "Red", browser.find("group", "Which digit?"))
    browser.press("3", "ENTER", "DOWN", "DOWN", "UP", "n", *"why", "ESCAPE", "ENTER")
    browser.press("x", "2", "3", "SPACE", "ENTER", "4", *"a1", "ENTER", *"1,5", "ENTER")
    browser.press(*"u?", "ENTER", "1", "TAB", "2", "3", "3", "1", "CONTROL+ENTER")
    outcome = handle.wait(30)
    assert outcome.answers == {
        "digit": "Blue",
        "kept": "Green",
        "arrows": "Green",
        "ticks": ["Red", "Green"],
        "own": "a1",
        "count": 1.5,
        "lines": "u?\n1",
        "rows": {"One": "Green", "Two": "Blue"},
        "order": ["Blue", "Red", "Green"],
    }
    assert "why" in outcome.text and {each["how"] for each in outcome.responses} == {"answered"}


def test_keys_go_on_from_a_click_and_escape_twice_cancels(ask, browser):
    handle = ask([single("first"), multi("second"), single("third")])
    browser.visit(handle.url)
    browser.click("checkbox", "Green")
    browser.press("3", "?")
    browser.find("dialog", "Keys")
    browser.press("ESCAPE", "ESCAPE")
    browser.find("button", "Keep answering")
    assert handle.wait(0) is None
    browser.press("ESCAPE")
    outcome = handle.wait(30)
    assert (outcome.status, [each["value"] for each in outcome.draft]) == ("cancelled", [["Green", "Blue"]])


def test_uploads_show_outlast_a_reload_and_arrive_whole(ask, browser, tmp_path):
    files = {
        "red.png": picture(),
        "大 photo.jpg": picture("JPEG") + os.urandom(5_000_000),
        "no.png": picture(),
    }
    for name, data in {**files, "log.txt": b"trace"}.items():
        (tmp_path / name).write_bytes(data)
    handle = ask([{"id": "shot", "type": "image", "question": "Which shot?"}, single("colour")])
    browser.visit(handle.url)
    for question, names in (("Which shot?", files), ("Which colour?", ["log.txt"])):
        for name in names:
            browser.select("input[type=file]", browser.find("group", question))[0].send_keys(
                str(tmp_path / name)
            )
            browser.find("button", f"Remove {name}")
    browser.click("button", "Remove no.png")
    until(lambda: not browser.find_all("button", "Remove no.png") and not browser.select("html[data-saving]"))
    browser.reload()
    question = browser.find("group", "Which shot?")
    until(lambda: [each.get_property("naturalWidth") for each in browser.select("img", question)] == [8, 8])
    browser.click("button", "Submit")
    shot, colour = handle.wait(30).responses
    assert [Path(path).read_bytes() for path in shot["value"]] == [*files.values()][:2]
    assert [Path(path).read_bytes() for path in colour["attachments"]] == [b"trace"]


@pytest.mark.detached
def test_what_is_typed_outlasts_a_reload_and_the_server(ask, browser, home):
    handle = ask([single("colour"), multi("ticks"), text("why")])
    browser.visit(handle.url)
    browser.press("2", "1", "3", "ENTER")
    browser.type("Just typed")
    browser.reload()
    assert browser.find("radio", "Green").is_selected()
    assert browser.find("textbox", "Which why?").get_property("value") == "Just typed"
    browser.click("textbox", "Which why?")
    kill_server(home)
    browser.press("END")
    browser.type(", and more")
    until(lambda: browser.select("html[data-connected]:not([data-saving])"), 60)
    browser.reload()
    browser.click("button", "Submit")
    assert handle.wait(30).answers == {
        "colour": "Green",
        "ticks": ["Red", "Blue"],
        "why": "Just typed, and more",
    }


def test_a_selection_in_a_document_is_commented_on(ask, browser):
    handle = ask([review(PLAN, file="PLAN.md"), single("next")])
    browser.visit(handle.url)
    browser.drag_over("old table", "every 200")
    browser.click("button", "Add comment")
    until(lambda: browser.focused.accessible_name == "Comment")
    browser.type("Why poll?")
    browser.press("ESCAPE")
    browser.drag_over("Backfill", "Backfill")
    browser.press("c")
    browser.type("First")
    browser.reload()
    browser.click("radio", "Request changes")
    browser.click("button", "Submit")
    response = handle.wait(30).responses[0]
    assert response["value"] == "changes"
    assert [(each["quote"], list(each["lines"]), each["text"]) for each in response["comments"]] == [
        ("old table while this runs, and\nthey poll **every 200 ms**", [5, 6], "Why poll?"),
        ("Backfill", [25, 25], "First"),
    ]


def test_a_selection_in_a_diff_is_commented_on_and_approved(ask, browser):
    handle = ask([review()])
    browser.visit(handle.url)
    browser.drag_over("pause", "Pool")
    browser.press("c")
    browser.type("Too short")
    browser.click("button", "Approve")
    response = handle.wait(30).responses[0]
    [comment] = response["comments"]
    assert (response["value"], comment["file"], list(comment["lines"])) == ("approve", "src/db.py", [15, 16])
    assert (comment["quote"], comment["text"]) == ("pause = 1\n    return Pool", "Too short")


def test_the_inbox_is_live_and_each_submit_goes_on(ask, browser, monkeypatch):
    monkeypatch.setenv("INTERVIEW_INBOX_PORT", "0")
    with closing(Inbox(settings.load(), new_link=False)) as inbox:
        browser.visit(inbox.status.url)
        browser.shows("Nothing is waiting.")
        handles = {title: ask(titled(title)) for title in ("Storage", "Naming")}
        until(lambda: browser.driver.title == "(2) Inbox")
        browser.click("link", "Naming")
        for title in ("Naming", "Storage"):
            until(lambda title=title: title in browser.driver.title)
            browser.wait_until_ready()
            browser.click("textbox", "Which why?")
            browser.type(f"For {title}")
            browser.press("CONTROL+ENTER")
            assert handles[title].wait(30).answers == {"why": f"For {title}"}
        browser.shows("Nothing is waiting.")
        browser.wait_until_ready()
        interview.tell("The **build** is green.")
        browser.shows("The build is green.")
        browser.click("button", "Dismiss")
        browser.shows("Nothing is waiting.")


def test_a_chart_and_a_diagram_are_drawn(ask, browser):
    chart = {"type": "bar", "data": {"labels": ["A", "B"], "datasets": [{"data": [1, 2]}]}}
    media = [{"type": "chart", "chart": chart}, {"type": "mermaid", "mermaid": "graph LR\nShop --> Depot"}]
    browser.visit(ask([single("a", media=media)]).url)
    bars = "return window.Chart?.getChart(document.querySelector('canvas'))?.getDatasetMeta(0).data.length"
    until(lambda: browser.driver.execute_script(bars) == 2)
    until(
        lambda: [
            each for each in browser.select(".diagram svg") if "Depot" in each.get_property("textContent")
        ]
    )


def test_a_question_stands_clear_of_what_follows_it(ask, browser):
    browser.visit(ask([single("a", context="Why."), single("b")]).url)
    legend, context = (browser.select(selector)[0].rect for selector in ("legend", ".context"))
    assert context["y"] - legend["y"] - legend["height"] == pytest.approx(3, abs=1)


def test_a_joined_machine_s_form_works_in_its_sandbox(ask, browser, home, tmp_path_factory, tmp_path):
    def enter_frame():
        until(lambda: browser.driver.title == "Far · devbox")  # WebKit's driver loses a frame that navigates.
        browser.driver.switch_to.frame(browser.select("iframe")[0])
        until(lambda: browser.select("html[data-connected]:not([data-guarded])"))

    (tmp_path / "shot.png").write_bytes(picture())
    inbox = Inbox(settings.load(inbox_port=0))
    with closing(inbox), other_machines(tmp_path_factory, home) as other:
        devbox = other().join()
        with devbox.here():
            handle = ask(titled("Far", text("why"), text("shot", type="image")))
        browser.visit(inbox.status.url)
        browser.click("link", "Far")
        enter_frame()
        assert browser.driver.execute_script("return origin") == "null"
        with devbox.cut_off():
            browser.type("typed offline")
            assert browser.select("textarea")[0].get_property("value") == "typed offline"
            browser.driver.switch_to.default_content()
            browser.driver.refresh()
            browser.shows("devbox is down")
        enter_frame()
        browser.select("input[type=file]")[0].send_keys(str(tmp_path / "shot.png"))
        until(
            lambda: browser.driver.execute_script("return document.querySelector('main img')?.naturalWidth")
        )
        browser.select("[data-do=submit]")[0].click()
        assert handle.wait(30).answers["why"] == "typed offline"
        browser.driver.switch_to.default_content()
        browser.shows("History")
