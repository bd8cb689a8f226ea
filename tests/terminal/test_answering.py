"""What the keys do to the draft and the result."""

import pytest

from interview.question_types.choice import ChoiceEntry
from interview.runtime.clock import Clock
from interview.store.interviews import InterviewStore
from tests.support import picture
from tests.terminal.support import EVERYTHING, TWO

PRESELECTED = {"id": "a", "question": "Go?", "options": ["Yes", "No"], "recommended": "No"}
CHECKS = {"id": "a", "type": "multi", "question": "Which?", "options": ["One", "Two", "Three"]}
PREFILLED = {"id": "a", "question": "Name?", "default": "Ann"}
NUMBER = {"id": "a", "type": "number", "question": "How many?", "min": 1, "max": 9, "step": 1}
LAST = {"id": "z", "question": "Anything else?"}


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
        (NUMBER, ["７", "enter"], 7, "answered"),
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
    assert form.interview.outcome.answers == {"a": "Yes"}


@pytest.mark.parametrize("keys", [["1"], ["escape"]])
def test_a_write_in_outlasts_another_pick_and_a_skip(bench, keys):
    form = bench([PRESELECTED, LAST])
    form.press("3", *"maybe", "escape", *keys)
    response = form.submit()["a"]
    assert (response.write_in, response.value) == ("maybe", "Yes" if keys == ["1"] else None)


def test_each_key_is_on_disk(bench):
    form = bench(TWO)
    form.press("n", *"warm", "enter", "enter", *"so", "c-t", *"hi")
    saved = InterviewStore.find(form.interview.record.id).draft(pytest.fail)
    assert saved["colour"].entry.notes == {"Red": "warm"}
    assert (saved["why"].entry.text, saved[""].entry.text) == ("so", "hi")
    form.press("enter")
    assert form.submit()["colour"].notes == {"Red": "warm"}


@pytest.mark.parametrize(
    ("question", "keys", "message"),
    [
        (NUMBER, "10", "Enter 9 or less."),
        (NUMBER, "1.5", "Enter a whole number."),
        (NUMBER, "few", "Enter a number."),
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
    assert form.interview.status == "open"


def test_text_past_the_limit_is_refused_and_the_rest_stays(bench):
    form = bench([PREFILLED])
    assert "over the limit of 2 MB" in form.paste("x" * 2**21)
    form.paste("\x1b[31m\r\n\tb\udcff")
    assert form.submit()["a"].value == "Ann\n\tb?"


def test_branches_come_and_go_and_keep_their_drafts(bench):
    form = bench(EVERYTHING)
    assert "Question 2/5: How large a pool?" in form.press("enter", "enter", "2")
    assert "Question 2/4: Which checks" in form.press("s-tab", "1")
    form.press("tab", "v", "c-s", "home", "enter")
    assert "> 42" in form.press("2")
    assert "Review your answers" in form.press("enter")
    form.press("home", "enter", "1")
    assert form.submit()["pool"].how == "hidden"


def test_a_question_that_a_page_hides_gives_way(bench):
    form = bench(EVERYTHING)
    assert "How large a pool?" in form.press("enter", "enter")
    form.interview.draft.enter("database", ChoiceEntry(picks=("SQLite",)), by="page")
    assert "Which checks should run?" in form.screen


def test_a_key_finds_the_next_unanswered_question(bench):
    form = bench(EVERYTHING)
    assert "What is the release called?" in form.press("u")
    assert "Is there a logo?" in form.press("c-n")
    assert "What is the release called?" in form.press("c-n")
    form = bench(TWO)
    assert "Review your answers" in form.press("1", "a", "c-n")


def test_the_filter_begins_at_fifteen_options_and_keeps_ticks(bench):
    options = [
        {"label": f"Item {number}", "description": "Ｅven" * (number % 2 == 0)} for number in range(15)
    ]
    assert "Filter" not in bench([CHECKS | {"options": options[:14]}]).press("/")
    form = bench([CHECKS | {"options": options}])
    screen = form.press("2", *"/even 1")
    assert "3 options match." in screen and "Item 11" not in screen
    assert ">    [x] Item 12" in form.press("down", "enter", "escape")
    assert "0 options match." in form.type("/nothing")
    form.press("enter", *"mine", "enter")
    assert form.interview.outcome.answers == {"a": ["Item 1", "Item 12", "mine"]}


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


def test_the_clock_shows_when_it_runs_low_and_each_key_resets_it(bench):
    form, now = bench(TWO), [0.0]
    form.interview.clock = Clock(600, lambda: now[0])
    assert "s left" not in form.press("down")
    now[0] = 570
    assert "30 s left" in form.screen
    now[0] = 610
    assert "The form times out in 20 s." in form.screen
    assert "> 2. Green\n" in form.press("1")
    assert form.interview.clock.remaining() == 600


def test_where_no_browser_opens_the_way_to_the_form_is_shown(bench):
    form = bench(TWO)
    screen = form.press("o")
    assert form.interview.record.url in screen and "ssh -L" in screen
    assert "Which colour?" in form.press("escape")
