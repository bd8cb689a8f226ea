"""Rounds in a browser's tab."""

import re

import pytest
from playwright.sync_api import expect

import interview
from tests.page.helpers import button, from_menu, group, on_disk, press, reload, single, text, tool
from tests.page.test_accessibility import in_every_look
from tests.rounds.support import WAITING, answer, arrive, earlier, form
from tests.support import Client, kill_server, until


def test_three_processes_ask_in_one_tab(command, opened, visit):
    def start(title, *flags):
        return command("ask", form(title, None), "--thread", "plan", "--from", "codex: billing", *flags)

    first = start("Walls")
    page = visit(until(opened, 60)[0])
    expect(page.get_by_role("banner")).to_contain_text("codex: billing")
    answer(page, "Red")
    expect(page.get_by_text(WAITING)).to_be_visible()
    assert (first.result["round"], first.result["answers"]) == (1, {"colour": "Red"})
    expect(earlier(page)).to_contain_text("Which colour? Red")
    in_every_look(page)

    second = start("Doors")
    arrive(page, "Doors")
    expect(page).to_have_title(re.compile("Round 2 · Doors"))
    expect(page.get_by_role("radio", checked=True)).to_have_count(0)
    tool(group(page, "colour"), "Ask the agent")
    page.keyboard.insert_text("Indoors?")
    in_every_look(page)
    answer(page, "Green")
    assert (second.result["round"], second.result["answers"]) == (2, {"colour": "Green"})

    from_menu(page, "Theme")
    third = start("Roof", "--last")
    arrive(page, "Roof")
    expect(page.locator("html")).to_have_attribute("data-scheme", "dark")
    expect(earlier(page).locator("summary")).to_have_text(
        ["Which colour? Red", "Which colour? Green · Note: Indoors?"]
    )
    answer(page, "Blue")
    expect(page.get_by_text("You can close")).to_be_visible()
    expect(page.get_by_text(WAITING)).to_have_count(0)
    assert (third.result["round"], third.result["answers"]) == (3, {"colour": "Blue"})
    assert first.url == second.url == third.url
    assert len({first.id, second.id, third.id}) == 3
    assert len(opened()) == 1


def test_a_kill_in_round_two_loses_nothing(ask, command, visit, home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = visit(ask(form("Walls")).url)
    answer(page, "Red")
    expect(page.get_by_text(WAITING)).to_be_visible()
    second = command("ask", form("Doors", questions=[single("colour"), text("name")]))
    arrive(page, "Doors")
    page.get_by_role("radio", name="Green").check()
    until(lambda: on_disk(home, second.id).get("colour"))
    second.kill()
    page.get_by_role("textbox", name="Which name?").fill("Typed after the kill")

    resumed = command("resume", second.id)
    assert resumed.url == second.url
    until(lambda: on_disk(home, second.id).get("name"))
    page = visit(resumed.url)
    expect(earlier(page)).to_contain_text("Which colour? Red")
    button(page, "Submit").click()

    assert resumed.result["round"] == 2
    assert resumed.result["answers"] == {"colour": "Green", "name": "Typed after the kill"}


def test_a_page_that_was_left_behind_keeps_its_work_to_itself(ask, visit, home):
    first = ask(form("Walls"))
    page = visit(first.url)
    first.cancel()
    page.get_by_role("radio", name="Red").check()

    second = ask(form("Doors"))
    expect(page.get_by_text("The agent has asked another round.")).to_be_visible()
    until(lambda: on_disk(home, first.id).get("colour"))
    expect(page.get_by_role("radio", name="Red")).to_be_checked()

    button(page, "Show it").click()
    arrive(page, "Doors")
    expect(earlier(page)).to_contain_text("Not submitted")
    expect(page.get_by_role("radio", checked=True)).to_have_count(0)
    answer(page, "Blue", by="Enough")
    expect(page.get_by_text("You can close")).to_be_visible()
    in_every_look(page)
    assert (second.wait(30).enough, second.wait().answers) == (True, {"colour": "Blue"})


def test_keys_that_were_meant_for_the_last_round_answer_nothing(ask, visit):
    first = ask(form("Walls"))
    page = visit(first.url)
    answer(page, "Red")
    first.wait(30)
    # Typed by the page itself, since a busy machine can't keep up a rhythm from outside.
    typing = """setInterval(() => document.activeElement.dispatchEvent(
        new KeyboardEvent("keydown", {key: "1", code: "Digit1", bubbles: true, cancelable: true})), 20)"""
    page.evaluate(typing)
    page.add_init_script(f"window.typing = {typing}")

    second = ask(form("Doors", questions=[single("colour", recommended="Blue")]))
    expect(page.get_by_role("heading", name="Doors")).to_be_visible()
    page.wait_for_selector("html[data-connected]", state="attached")
    page.evaluate("clearInterval(typing)")

    expect(page.get_by_role("radio", name="Blue")).to_be_checked()
    assert second.wait(0) is None


def test_a_hidden_tab_whose_timers_stand_still_finds_the_round_and_marks_its_title(ask, visit):
    first = ask(form("Walls"))
    page = visit(first.url)
    page.get_by_role("radio", name="Red").check()
    page.evaluate("window.setTimeout = () => 0")
    page.add_init_script("Object.defineProperty(document, 'hidden', {value: true})")
    press(page, "Control+Enter")
    first.wait(30)

    ask(form("Doors"))

    expect(page).to_have_title("● Round 2 · Doors")


def test_the_waiting_ends_at_the_timeout(ask, visit, clock):
    page = visit(f"{ask(form('Walls'), timeout=600).url}?viewer=window-1")
    with page.expect_request("**/submit") as submit:
        answer(page, "Red")
    assert submit.value.post_data_json["viewer"] == "window-1"
    expect(page.get_by_text(WAITING)).to_be_visible()

    clock.ahead += 600

    expect(page.get_by_text("No further round came")).to_be_visible()
    expect(page.get_by_text(WAITING)).to_have_count(0)
    expect(page).to_have_url(re.compile("#finished$"))


def test_a_page_that_is_reloaded_between_rounds_goes_on_waiting(ask, visit, opened):
    ask(form("Walls"))
    page = visit(until(opened)[0])
    answer(page, "Red")
    expect(page.get_by_text(WAITING)).to_be_visible()

    reload(page)

    expect(page.get_by_text(WAITING)).to_be_visible()
    expect(earlier(page)).to_contain_text("Which colour? Red")
    ask(form("Doors"))
    arrive(page, "Doors")
    assert len(opened()) == 1


@pytest.mark.detached
def test_a_waiting_page_gets_a_round_that_was_asked_after_a_kill_of_the_server(ask, visit, opened, home):
    first = ask(form("Walls"))
    page = visit(until(opened)[0])
    answer(page, "Red")
    expect(page.get_by_text(WAITING)).to_be_visible()
    first.wait(30)

    kill_server(home)
    second = ask(form("Doors"))

    arrive(page, "Doors")
    expect(earlier(page)).to_contain_text("Which colour? Red")
    answer(page, "Green")
    assert (second.wait(30).round, second.wait().answers) == (2, {"colour": "Green"})


def test_a_late_submit_promises_no_round_until_the_agent_has_collected_it(ask, visit):
    first = ask(form("Walls"))
    page = visit(first.url)
    first.cancel()
    answer(page, "Red")
    expect(page.get_by_text("nobody received them")).to_be_visible()
    reload(page)
    expect(page.get_by_text("nobody received them")).to_be_visible()
    expect(page.get_by_text(WAITING)).to_have_count(0)

    assert interview.wait(first.id).answers == {"colour": "Red"}

    expect(page.get_by_text("were sent")).to_be_visible()
    expect(page.get_by_text(WAITING)).to_be_visible()


def test_a_page_stops_waiting_once_the_thread_has_ended_in_another_page(ask, visit):
    other, page = ask(form("Walls")), visit(ask(form("Doors")).url)
    answer(page, "Red")
    expect(page.get_by_text(WAITING)).to_be_visible()
    Client(other.url).post("submit", enough=True)
    expect(page.get_by_text(WAITING)).to_have_count(0)


def test_many_earlier_answers_are_a_line_each_and_leave_the_question_in_view(ask, visit):
    first = ask(form("Walls", questions=[text(f"part{number}") for number in range(40)]))
    Client(first.url).submit(
        {"part0": {"text": "<b>long</b>\nand so on " * 20}, "part1": {"text": "Oak", "asked_back": "Why?"}}
    )
    first.wait(30)

    page = visit(ask(form("Doors")).url, viewport={"width": 375, "height": 667})

    expect(page.get_by_role("radio", name="Red")).to_be_in_viewport()
    lines = earlier(page).locator("summary")
    assert len(set(lines.evaluate_all("all => all.map(line => line.offsetHeight)"))) == 1
    expect(lines.first).to_contain_text("<b>long</b>")
    expect(lines.nth(1)).to_contain_text("Which part1? Question for the agent: Why? · Typed")
    expect(lines.nth(2)).to_contain_text("No answer")
    lines.first.click()
    assert lines.first.bounding_box()["height"] > 200
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
