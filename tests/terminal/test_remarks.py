"""Notes and attachments beside an answer, and what a round offers in its place."""

from contextlib import closing

import pytest

from interview.client import asking
from interview.forms import loading
from interview.system import settings
from tests.terminal.support import CHECKS, LAST, PREFILLED, PRESELECTED, TWO, Bench


def in_thread(*questions):
    return {"thread": "plan", "from": "codex: billing", "questions": list(questions)}


def test_a_note_never_picks_and_outlasts_another_pick(bench):
    form = bench(TWO)
    screen = form.press("n", *"not this", "enter")
    assert "✎ not this" in screen and "✓" not in screen
    form.press("down", "n", *"calm", "enter", "enter")
    assert "Note on Red, which is not picked: not this" in form.press("c-s")
    response = form.submit()["colour"]
    assert (response.value, response.notes) == ("Green", {"Green": "calm"})
    assert response.other_notes == {"Red": "not this"}


@pytest.mark.parametrize(
    ("question", "keys", "value", "how"),
    [
        (PRESELECTED, ["N"], "No", "default"),
        (PRESELECTED, ["end", "n"], "No", "default"),
        (PRESELECTED | {"write_in": False}, ["x", "N"], None, "answered"),
        (PREFILLED, ["c-x", "enter"], "Ann", "default"),
    ],
)
def test_a_question_takes_a_note(bench, question, keys, value, how):
    form = bench([question, LAST])
    assert "✎ neither" in form.press(*keys, *"neither", "enter")
    response = form.submit()["a"]
    assert (response.note, response.value, response.how) == ("neither", value, how)


def test_a_note_outlasts_typing_and_a_skip(bench):
    form = bench([PREFILLED, PRESELECTED | {"id": "b"}])
    form.press("c-x", "N", "1", "enter", "a", "enter", "N", "2", "enter", "escape")
    responses = form.submit()
    assert [(each.value, each.note) for each in responses.values()] == [("Anna", "1"), (None, "2")]


def test_an_attachment_and_a_note_on_an_option_leave_a_default_a_default(bench, tmp_path):
    (tmp_path / "log.txt").write_text("text")
    form = bench([PRESELECTED, LAST])
    form.press("n", "x", "enter", "a")
    form.paste(str(tmp_path / "log.txt"))
    assert "(default)" in form.press("enter", "enter")
    response = form.submit()["a"]
    assert (response.how, response.notes, len(response.attachments)) == ("default", {"No": "x"}, 1)


@pytest.mark.parametrize(("question", "keys"), [(PRESELECTED, ["A"]), (PREFILLED, ["c-x", "A"])])
def test_a_question_for_the_agent_takes_the_place_of_the_answer(bench, question, keys):
    form = bench(in_thread(question | {"required": True}, LAST))
    screen = form.press(*keys, *"Why so", "enter")
    assert "Question for the agent\n  Why so" in screen and "Yes" not in screen
    assert "Anything else?" in form.press("A", "?", "enter", "enter")
    response = form.submit()["a"]
    assert (response.asked_back, response.value, response.how) == ("Why so?", None, "skipped")


def test_a_decision_is_left_to_the_agent_and_can_be_taken_back(bench):
    form = bench(in_thread(CHECKS, PRESELECTED | {"id": "b"}))
    assert form.press("1", "D", "D").count("Left to the agent to decide") == 2
    assert "[x] One" in form.press("home", "enter", "x")
    first, second = form.submit().values()
    assert first.value == ["One"] and "delegated" not in first
    assert (second.value, second.delegated, second.how) == (None, True, "skipped")


@pytest.mark.parametrize(("keys", "enough"), [(["E"], True), (["s", "down"], True), (["s"], False)])
def test_enough_submits_and_says_so(bench, keys, enough):
    form = bench(in_thread(PRESELECTED))
    assert "Enough" in form.press(*keys)
    form.press("enter")
    assert (form.outcome.status, form.outcome.enough) == ("completed", enough)


def test_outside_a_thread_none_of_that_is_offered(bench):
    form = bench([PRESELECTED])
    screens = form.press("m") + form.press("escape", "A", "D", "E", "s")
    assert not any(text in screens for text in ("Ask the agent", "You decide", "Enough", "Round"))
    assert form.submit()["a"].how == "default"


def test_a_hosts_form_offers_it_on_optional_questions_only(request):
    questionnaire = loading.load([PRESELECTED | {"required": True}, LAST])
    session = asking.ask(questionnaire, settings.load(), asking.Options(hosted=True))
    request.addfinalizer(session.abort)
    with closing(Bench(session.status.url)) as form:
        assert "You decide" not in form.press("m")
        screen = form.press("tab", "c-x")
    assert "Ask the agent" in screen and "You decide" in screen and "Enough" not in screen


@pytest.mark.parametrize(("columns", "line"), [(80, 0), (40, 1)])
def test_the_header_says_who_is_asking(bench, columns, line):
    assert "codex: billing · Round 1" in bench(in_thread(*TWO), columns=columns).lines[line]
