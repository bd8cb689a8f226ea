"""What the keys do to the draft and the result."""

import os
from contextlib import closing

import pytest
from msgspec.structs import replace

from interview.client import asking
from interview.forms.loading import load
from interview.model.draft import WHOLE_FORM
from interview.system import settings
from interview.terminal import questions
from tests.support import picture
from tests.terminal.support import CHECKS, EVERYTHING, LAST, PREFILLED, PRESELECTED, TWO, Bench

NUMBER = {"id": "a", "type": "number", "question": "How many?", "min": 1, "max": 9, "step": 1}
AMOUNT = {"id": "a", "type": "number", "question": "How much?"}
NAMED = {"write_in": "Something else"}


@pytest.mark.parametrize(
    ("question", "keys", "value", "how"),
    [
        (PRESELECTED, ["enter"], "No", "answered"),
        (PRESELECTED, ["c-j"], "No", "answered"),
        (PRESELECTED, ["right"], "No", "default"),
        (PRESELECTED, ["up", "tab"], "No", "default"),
        (PRESELECTED, ["escape"], None, "skipped"),
        (PRESELECTED, ["escape", "left", "right"], None, "skipped"),
        (PRESELECTED, ["escape", "left", "1"], "Yes", "answered"),
        (PRESELECTED, ["x"], None, "answered"),
        (PRESELECTED, ["7", "down", "down", "enter"], "Yes", "answered"),
        (PRESELECTED, ["3", "enter", "right"], "No", "default"),
        (PRESELECTED, ["3", "h", "m", "enter"], "hm", "answered"),
        (CHECKS, ["enter"], [], "skipped"),
        (CHECKS, ["3", "1", "j", " ", "x", "enter"], ["One", "Three"], "answered"),
        (CHECKS, ["4", "h", "m", "escape", "1", "enter"], ["One", "hm"], "answered"),
        (CHECKS, ["4", "h", "m", "escape", "x"], [], "answered"),
        (CHECKS | {"recommended": ["Two"]}, ["enter"], ["Two"], "answered"),
        (CHECKS | {"recommended": ["Two"]}, ["escape"], [], "skipped"),
        (CHECKS | {"write_in": False}, ["4", "end", "x"], ["Three"], "answered"),
        (PREFILLED, ["enter"], "Ann", "answered"),
        (PREFILLED, ["tab"], "Ann", "default"),
        (PREFILLED, ["escape"], None, "skipped"),
        (PREFILLED, ["a", "escape"], "Anna", "answered"),
        (PREFILLED, [" ", "L", "c-w", "home", "c-y", "right", "delete", "c-k"], "LA", "answered"),
        (PREFILLED, [" ", "B", "c-_"], "Ann", "answered"),
        (PREFILLED, ["c-j", "B", "left", "left", "e", "alt-b", "alt-d", "alt-f", "!"], "\nB!", "answered"),
        (NUMBER, ["７", "enter"], 7, "answered"),
        (AMOUNT, [*"1,5", "enter"], 1.5, "answered"),
        (AMOUNT, [*"−1 000", "enter"], -1000, "answered"),
        (PRESELECTED, ["3", "h", "c-j", "m", "enter"], "h\nm", "answered"),
        (PRESELECTED | NAMED, ["3", "enter"], "Something else", "answered"),
        (CHECKS | NAMED, ["1", "4", "enter"], ["One", "Something else"], "answered"),
        (CHECKS | NAMED, ["4", "enter", "left", "4"], [], "answered"),
    ],
)
def test_keys_give_an_answer(bench, question, keys, value, how):
    form = bench([question, LAST])
    form.press(*keys)
    response = form.submit()["a"]
    assert (response.value, response.how) == (value, how)


def test_a_lone_question_is_submitted_by_its_answer_but_never_by_esc(bench):
    form = bench([PRESELECTED])
    assert "Review your answers" in form.press("escape")
    form.press("left", "1")
    assert form.outcome.answers == {"a": "Yes"}


@pytest.mark.parametrize("keys", [["1"], ["escape"]])
def test_a_write_in_outlasts_another_pick_and_a_skip(bench, keys):
    form = bench([PRESELECTED, LAST])
    form.press("3", *"maybe", "escape", *keys)
    response = form.submit()["a"]
    assert (response.write_in, response.value) == ("maybe", "Yes" if keys == ["1"] else None)


@pytest.mark.parametrize(
    ("question", "keys", "message"),
    [
        (NUMBER, "10", "Enter 9 or less."),
        (NUMBER, "1.5", "Enter a whole number."),
        (NUMBER, "few", "Enter a number"),
        (AMOUNT, "10²", "Enter a number"),
        (AMOUNT, "1,500", "That could be 1500 or 1.5"),
        (NUMBER | {"required": True}, "", "This question needs an answer."),
        (CHECKS | {"min": 2}, "1", "Pick at least 2."),
        (CHECKS | {"max": 1}, "12", "Pick no more than 1."),
    ],
)
def test_a_wrong_answer_stops_enter_and_then_the_submit(bench, question, keys, message):
    form = bench([question, LAST])
    screen = form.press(*keys, "enter")
    assert message in screen and "Question 1/2" in screen
    screen = form.press("tab", "tab", "enter")
    assert "Not submitted yet" in screen and message in screen and "> 1. " in screen
    assert "Question 1/2" in form.press("enter")
    assert form.handle.wait(0) is None


def test_the_callers_objection_stays_on_its_question_until_that_is_changed():
    def validate(answers):
        return {"a": "Not one.", WHOLE_FORM: "Not today."} if answers["a"].value() == 1 else {}

    session = asking.ask(replace(load([AMOUNT, LAST]), validate=validate), settings.load())
    with closing(Bench(session.status.url, session)) as form:
        screen = form.press("1", "enter", "enter", "enter")
        assert all(text in screen for text in ("Not submitted yet", "> 1. ", "! Not one.", "! Not today."))
        screen = form.press("enter")
        assert "Question 1/2" in screen and "! Not one." in screen
        assert "Not one." not in form.press("2")
        assert form.submit()["a"].value == 12


def test_text_past_the_limit_is_refused_and_the_rest_stays(bench):
    form = bench([PREFILLED])
    assert "over the limit of 2 MB" in form.paste("x" * 2**21)
    form.paste("\x1b[31m\r\n\tb\udcff")
    assert form.submit()["a"].value == "Ann\n\tb\ufffd"


def test_branches_come_and_go_and_keep_their_drafts(bench):
    form = bench(EVERYTHING)
    assert "Question 2/5: How large a pool?" in form.press("enter", "enter", "2")
    assert "Question 2/4: Which checks" in form.press("s-tab", "1")
    form.press("tab", "v", "c-s", "home", "enter")
    assert "> 42" in form.press("2")
    assert "Review your answers" in form.press("enter")
    form.press("home", "enter", "1")
    assert form.submit()["pool"].how == "hidden"


def test_a_key_finds_the_next_unanswered_question(bench):
    form = bench(EVERYTHING)
    assert "What is the release called?" in form.press("u")
    assert "Is there a logo?" in form.press("c-n")
    assert "What is the release called?" in form.press("c-n")
    form = bench(TWO)
    assert "Review your answers" in form.press("1", "a", "c-n")


def test_u_leads_to_a_field_that_takes_all_that_is_typed(bench):
    form = bench([PRESELECTED, {"id": "b", "question": "Second?"}, LAST])
    form.press("u", *"use it")
    responses = form.submit()
    assert (responses["b"].value, responses["z"].how) == ("use it", "skipped")


def test_space_pages_through_a_long_plan_and_picks_nothing(bench):
    plan = {"source": "\n".join(f"step {at}" for at in range(40))}
    question = {"id": "a", "question": "Go?", "content": plan, "options": ["Approve", "Reject"]}
    form = bench([question])
    screen = form.press(*" " * 9)
    assert "step 39" in screen and "✓" not in screen
    assert "Reject ✓" in form.press("down", " ")


def test_a_default_looks_different_from_an_answer_and_is_counted_apart(bench):
    form = bench([PRESELECTED, CHECKS | {"id": "b", "recommended": ["Two"]}, PREFILLED | {"id": "c"}])
    assert "3 at default" in form.lines[0] and "No  (Recommended)  (default)" in form.screen
    assert "✓" not in form.screen
    assert "2 at default" in form.press("enter") and "green" not in form.style_of("[x]")
    assert "Your answer: (default)" in form.press("tab")
    assert "(default)  Ann" in form.press("tab")
    assert "green" in form.style_of("No") and "green" not in form.style_of("Ann")
    assert "No ✓" in form.press("home", "enter")


def test_what_is_open_is_what_the_page_counts(bench):
    form = bench([CHECKS, NUMBER | {"id": "b"}])
    assert "2 unanswered" in form.lines[0]
    assert "1 unanswered" in form.press("1", "1"), "a cleared multi is an answer"
    assert "1 unanswered" in form.press("enter", *"10"), "a number that would be refused is none"
    screen = form.press("backspace", "enter")
    assert "All answered" in screen and "None of these" in screen


@pytest.mark.parametrize(("form", "keys"), [([LAST], ["enter"]), (TWO, ["c-s", "enter"])])
def test_a_form_with_nothing_in_it_asks_once(bench, form, keys):
    form = bench(form)
    assert "Nothing is answered" in form.press(*keys)
    assert form.handle.wait(0) is None
    form.press("enter")
    assert form.outcome.status == "completed"


@pytest.mark.parametrize("keys", [["c", "x", "enter"], ["n", "x", "enter"]])
def test_a_comment_or_a_note_is_something(bench, keys):
    form = bench(TWO)
    form.press(*keys, "s", "enter")
    assert form.outcome.status == "completed"


def test_a_second_enter_that_was_meant_for_the_last_form_answers_nothing(bench):
    form = bench([PRESELECTED], follows=True)
    assert "This is a new form" in form.press("enter", "enter")
    assert form.handle.wait(0) is None
    form.now = 2
    form.press("enter")
    assert form.outcome.answers == {"a": "No"}
    form = bench([PRESELECTED], follows=True)
    form.press("up", "enter")
    assert form.outcome.answers == {"a": "Yes"}


def test_a_type_with_no_screen_leads_to_the_browser_and_accepts_nothing(bench, monkeypatch):
    monkeypatch.setattr(questions, "find_spec", lambda name: None)
    form = bench([PRESELECTED])
    assert "answered in the browser" in form.screen and "o Open in the browser" in form.screen
    assert "Review your answers" in form.press("1", "enter")
    assert form.submit()["a"].how == "default"


def test_the_filter_ignores_accents_and_esc_only_clears_it(bench):
    cities = ["São Paulo", "Łódź", "Næstved", *(f"Town {at}" for at in range(12))]
    form = bench([{"id": "a", "question": "Where?", "options": cities, "recommended": "Town 1"}])
    assert "1 option matches." in form.type("/sao") and "São Paulo" in form.screen
    assert "1 option matches." in form.press("c-u", *"naest")
    assert "> 2. Łódź" in form.press("c-u", *"LODZ", "escape")
    assert form.submit()["a"].how == "default"


def test_the_filter_begins_at_fifteen_options_and_keeps_ticks(bench):
    options = [
        {"label": f"Item {number}", "description": "Ｅven" * (number % 2 == 0)} for number in range(15)
    ]
    assert "Filter" not in bench([CHECKS | {"options": options[:14]}]).press("/")
    form = bench([CHECKS | {"options": options}])
    screen = form.press("2", *"/even 1")
    assert "3 options match." in screen and "Item 11" not in screen
    assert ">    [x] Item 12" in form.press("down", "enter", "escape")
    assert "No option matches." in form.type("/nothing")
    form.press("enter", *"mine", "enter")
    assert form.outcome.answers == {"a": ["Item 1", "Item 12", "mine"]}


def test_files_are_attached_by_path_and_removed(bench, tmp_path):
    (tmp_path / "shot one.png").write_bytes(picture())
    (tmp_path / "log.txt").write_text("text")
    form = bench([CHECKS, {"id": "b", "type": "image", "question": "Picture?"}], columns=120)
    form.press("a")
    form.paste(f"{tmp_path}/lo")
    assert "There is no readable file" in form.press("enter")
    assert "+ log.txt 4 B" in form.press("tab", "enter", "escape")
    form.press("enter")
    form.paste(f"{tmp_path}/log.txt")
    assert "goes along as an attachment" in form.press("enter")
    form.paste(f"'{tmp_path}/shot one.png' ")
    assert "log.txt" not in form.press("enter", "up", "up", "backspace")
    responses = form.submit()
    assert [len(responses["a"].attachments), len(responses["b"].attachments), len(responses["b"].value)] == [
        1,
        0,
        1,
    ]


def test_tab_completes_a_folder_and_lists_the_files_that_differ(bench, tmp_path):
    (tmp_path / "logs").mkdir()
    for name in ("run-1.txt", "run-2.txt"):
        (tmp_path / "logs" / name).touch()
    form = bench([PRESELECTED], columns=200)
    form.press("a")
    form.paste(str(tmp_path / "lo"))
    screen = form.press("tab", "tab")
    assert f"logs{os.sep}run- " in screen and "run-1.txt  run-2.txt" in screen


def test_where_no_browser_opens_the_way_to_the_form_is_shown(bench):
    form = bench(TWO)
    form.press("o")
    screen = form.sees("No browser could be opened")
    assert form.handle.url in screen and "ssh -L" in screen
    assert "Which colour?" in form.press("escape")


def test_a_date_is_typed_freely(bench):
    form = bench([{"id": "day", "question": "When?", "format": "date"}])
    assert "could be 2030-03-04 or 2030-04-03" in form.press(*"3/4/2030", "enter")
    assert "Read as 2030-04-03" in form.press("c-u", *"3 apr 2030")
    form.press("enter")
    assert form.outcome.answers == {"day": "2030-04-03"}
