from playwright.sync_api import expect

from tests.page.helpers import button, group, multi, number, press, single, submit, text, tool


def test_ten_single_choices_take_eleven_presses(ask, visit):
    handle = ask([single(f"q{n}") for n in range(10)])
    press(visit(handle.url), *"1231231231", "Control+Enter")
    assert list(handle.wait(30).answers.values()) == ["Red", "Green", "Blue"] * 3 + ["Red"]


def test_arrows_and_tab_move_and_never_select(ask, visit):
    handle = ask([single("first"), {"type": "info", "question": "A panel"}, multi("second"), text("third")])
    page = visit(handle.url)
    expect(group(page, "first").get_by_label("Red")).to_be_focused()
    press(page, "ArrowDown")
    expect(group(page, "first").get_by_label("Green")).to_be_focused()
    press(page, "ArrowUp", "ArrowUp")
    expect(group(page, "first").get_by_label("Write-in")).to_be_focused()
    press(page, "ArrowUp", "ArrowRight", "Tab")
    expect(group(page, "second").get_by_label("Green")).to_be_focused()
    press(page, "ArrowLeft")
    expect(group(page, "first").get_by_label("Red")).to_be_focused()
    press(page, "ArrowRight", "ArrowRight", "ArrowLeft")
    expect(page.get_by_role("textbox", name="third")).to_be_focused()
    assert {r["how"] for r in submit(page, handle, empty=True).values()} == {"skipped"}


def test_space_x_digits_and_enter(ask, visit):
    handle = ask(
        [
            single("kept", recommended="Green"),
            single("cleared", recommended="Green"),
            multi("ticks", recommended=["Red"]),
            single("own"),
            text("lines"),
        ]
    )
    page = visit(handle.url)
    press(page, "Enter", "Space", "ArrowRight", "x", "2", "3", "Space", "Enter", "4", "a", "1", "Enter")
    press(page, "u", "?", "Enter", "1")
    assert {id: (r["value"], r["how"]) for id, r in submit(page, handle).items()} == {
        "kept": ("Green", "answered"),
        "cleared": (None, "answered"),
        "ticks": (["Green"], "answered"),
        "own": ("a1", "answered"),
        "lines": ("u?\n1", "answered"),
    }


def test_no_single_key_submits_or_discards(ask, visit):
    handle = ask([single("only")])
    page = visit(handle.url)
    press(page, "Enter")
    expect(page.get_by_role("status").first).to_be_focused()
    press(page, "Enter", "Space", "Escape")
    expect(page.get_by_role("dialog")).to_be_visible()
    press(page, "Enter", "Control+Enter")
    button(page, "Keep answering").click()
    assert handle.wait(0) is None
    assert submit(page, handle)["only"]["value"] == "Red"


def test_escape_twice_cancels_but_not_one_that_closes_something(ask, visit):
    handle = ask([single("only")])
    page = visit(handle.url)
    press(page, "?")
    expect(page.get_by_role("dialog", name="Keys")).to_contain_text("next unanswered")
    press(page, "Escape")
    tool(page, "Attach")
    press(page, "Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.get_by_label("File path")).to_be_hidden()
    press(page, "Escape")
    assert handle.wait(0) is None
    press(page, "Escape")
    assert handle.wait(30).status == "cancelled"
    expect(page.get_by_text("Interview cancelled")).to_be_visible()
    press(page, "Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_held_key_acts_once(ask, visit):
    handle = ask([single("first"), text("second")])
    page = visit(handle.url)
    for key in ("2", "Escape"):
        for _ in range(4):
            page.keyboard.down(key)
        page.keyboard.up(key)
    button(page, "Keep answering").click()
    submit(page, handle)
    assert handle.wait().answers == {"first": "Green", "second": None}


def test_a_form_that_comes_up_by_itself_waits_for_a_pause(ask, visit):
    handle = ask([single("first"), single("second")])
    page = visit(handle.url)
    page.clock.install()
    # Somebody is typing as the page comes up: a key reaches it every few milliseconds.
    page.add_init_script(
        """window.typed = 0;
        window.typing = setInterval(() => {
          typed += document.documentElement?.dataset.connected !== undefined;
          document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", {key: "1", bubbles: true}));
        }, 5);"""
    )
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.goto(f"{handle.url}?viewer=other")
    page.wait_for_selector("html[data-connected]", state="attached")
    page.clock.run_for(1000)
    assert page.evaluate("clearInterval(typing), typed") >= 199
    expect(page.get_by_role("radio", checked=True)).to_have_count(0)
    page.clock.run_for(301)
    page.clock.resume()
    page.wait_for_selector("html:not([data-guarded])", state="attached")
    press(page, "3")
    submit(page, handle)
    assert handle.wait().answers == {"first": "Blue", "second": None}


def test_the_demo_branches_and_is_finished_by_keyboard_alone(command, visit):
    demo = command("demo")
    page = visit(demo.url)
    press(page, "Enter", "2", "ArrowUp", "Enter", "1", "3", "Enter", *"1000", "n", "k", "Enter", "Enter", "2")
    press(page, "/", "t", "o", "k", "Enter", "Enter", *"1231", "2", "Enter", "Enter")
    press(page, "ArrowRight", "!", "Control+Enter")
    assert demo.status == 0
    expect(group(page, "How should the old orders get into PostgreSQL?")).to_be_visible()
    page.wait_for_selector("html[data-connected]:not([data-guarded])", state="attached")
    press(page, "1", "Control+Enter")
    expect(page.get_by_text("end of the demo")).to_be_visible()
    answers = demo.result["answers"]
    assert (answers["hosting"], answers["replicas"], answers["outbox"]) == ("Our own cluster", 3, True)
    assert (answers["region"], answers["risks"]) == ("Tokyo", "!")


def test_u_leads_to_a_field_that_takes_all_that_is_typed_and_tab_reaches_the_next_question_first(ask, visit):
    handle = ask([single("a"), text("b"), single("c", recommended="Red"), number("d"), text("e")])
    page = visit(handle.url)
    b, e = (group(page, f"Which {id}?").locator(".typed") for id in "be")
    press(page, "u")
    expect(b).to_be_focused()
    press(page, *"use it", "Tab")
    expect(group(page, "Which c?").get_by_label("Red")).to_be_focused()
    press(page, "Shift+Tab")
    expect(button(group(page, "Which c?"), "More")).to_be_focused()
    press(page, "Enter", "ArrowDown")
    expect(button(page, "Attach")).to_be_focused()
    press(page, "Escape", "u", "7", "Tab")
    expect(e).to_be_focused()
    expect(page.get_by_role("dialog")).to_have_count(0)
    submit(page, handle)
    assert handle.wait().answers == {"a": None, "b": "use it", "c": "Red", "d": 7, "e": None}
