"""Whole interviews, through each launcher."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import psutil
import pytest

import interview
from tests.launchers.support import running
from tests.support import helpers_of, kill_server, picture, server_pid, until

pytestmark = pytest.mark.slow

# The second question has too few options for the first one's keys, so a key that is repeated does no harm.
QUESTIONS = [
    {"id": "letter", "type": "single", "question": "Which letter?", "options": list("ABCDE")},
    {"id": "go", "type": "single", "question": "Go ahead?", "options": ["Yes", "No"]},
]


def test_every_type_is_answered_in_each_engine_across_a_reload(toolkit, desktop, ask, pick, tmp_path):
    (tmp_path / "shot.png").write_bytes(picture())
    rest = [
        {"id": "sure", "type": "single", "question": "Sure?", "options": ["Quite", "Hardly"]},
        {
            "id": "ticks",
            "type": "multi",
            "question": "Which?",
            "options": ["P", "Q"],
            "when": {"letter": "D"},
        },
        {"id": "count", "type": "number", "question": "How many?"},
        {"id": "order", "type": "rank", "question": "In which order?", "options": ["X", "Y", "Z"]},
        {"id": "marks", "type": "grid", "question": "Each?", "options": ["Fix", "Skip"], "rows": list("STU")},
        {"id": "key", "type": "secret", "question": "The key?"},
        {"id": "shot", "type": "image", "question": "A picture?"},
        {"id": "words", "type": "text", "question": "Anything else?"},
    ]
    handle = ask([*QUESTIONS, *rest], launcher="window")
    pick("5", "E")
    pick("2", "No")
    pid = desktop.pid()

    desktop.press("F5")
    pick("4", "D")  # Only a reload brings the focus back to the first question.
    desktop.press("Return", "1", "space", "3", "r", "Return", "7", "Return")
    desktop.press("3", "Down", "shift+Down", "Return", "2", "r", "1", "k", "9", "Return", "Tab", "Tab")
    desktop.xdotool("type", str(tmp_path / "shot.png"))
    desktop.press("Tab", "Right", "h", "Return", "i", "ctrl+Return")

    answers = handle.wait(30).answers
    assert [Path(path).read_bytes() for path in answers.pop("shot")] == [picture()]
    assert Path(answers.pop("key")).read_text() == "k9"
    assert answers == {
        "letter": "D",
        "go": "No",
        "sure": "Quite",
        "ticks": ["P", "r"],
        "count": 7,
        "order": ["Z", "Y", "X"],
        "marks": {"S": "Skip", "T": "Fix", "U": "Fix"},
        "words": "h\ni",
    }
    until(lambda: not psutil.pid_exists(pid))


def test_a_class_objects_in_a_small_card_in_each_engine(toolkit, desktop, pick):
    @dataclass
    class Choice:
        letter: Literal["A", "B"]

        def __post_init__(self):
            if self.letter == "A":
                heights.append(desktop.geometry()[3])
                raise ValueError("That letter is taken.")

    heights = []
    with ThreadPoolExecutor() as pool:
        asked = pool.submit(interview.ask, Choice, launcher="window", timeout=60)
        pick("1", "A")
        desktop.press("ctrl+Return")
        # The window fits its card, so it grows once the page shows the message.
        until(lambda: heights and desktop.geometry()[3] > heights[0])
        assert desktop.geometry()[2] < 600
        pick("2", "B")
        desktop.press("ctrl+Return")
        assert asked.result(30) == Choice("B")


def test_the_window_follows_the_queue_and_closing_it_cancels(desktop, ask, pick):
    first = ask(QUESTIONS, launcher="auto")
    second = ask(QUESTIONS, launcher="auto")
    pick("4", "D")
    window = desktop.window()
    desktop.press("ctrl+Return")
    assert first.wait(30).answers["letter"] == "D"

    pick("5", "E")
    assert desktop.windows() == [window]
    desktop.close_window()

    outcome = second.wait(30)
    assert (outcome.status, outcome.to_dict()["draft"][0]["value"]) == ("cancelled", "E")


def test_the_window_outlives_a_caller_that_is_killed(desktop, command, pick):
    caller = command("ask", QUESTIONS, "--launcher", "window")
    pick("4", "D")
    pid = desktop.pid()

    caller.kill()

    pick("2", "No")
    assert desktop.pid() == pid
    desktop.press("ctrl+Return")
    assert command("wait", caller.id).result["answers"] == {"letter": "D", "go": "No"}


@pytest.mark.detached
def test_the_window_goes_on_through_a_kill_of_the_server(desktop, command, pick, home):
    caller = command("ask", QUESTIONS, "--launcher", "window")
    pick("4", "D")
    pid = desktop.pid()

    kill_server(home)

    pick("2", "No")
    assert desktop.pid() == pid
    desktop.press("ctrl+Return")
    assert caller.result["answers"] == {"letter": "D", "go": "No"}
    until(lambda: not (running(pid) or desktop.windows()))


def test_the_browser_takes_over_from_a_window_that_cannot_start(ask, visit, install, monkeypatch, capfd):
    browser = install("mine", "exits")
    for variable in {"DISPLAY": "unused", "QT_QPA_PLATFORM": "none", "BROWSER": "mine"}.items():
        monkeypatch.setenv(*variable)
    monkeypatch.setenv("PYWEBVIEW_GUI", "qt")
    handle = ask(QUESTIONS, launcher="auto")

    [link] = browser.first("arguments")
    assert handle.url.split("/")[-2] not in link
    answer(visit(link))

    assert handle.wait(30).answers["letter"] == "B"
    assert "The window launcher failed" in capfd.readouterr().err


def test_glimpse_shows_the_form_and_goes_with_it(ask, visit, glimpse, monkeypatch):
    monkeypatch.setenv("INTERVIEW_FLOATING", "true")
    handle = ask(QUESTIONS, launcher="glimpse")
    answer(visit(glimpse.first("reached")))

    assert handle.wait(30).answers["letter"] == "B"
    until(lambda: not running(glimpse.first("pid")))
    assert glimpse.seen("message") == ["html", "close"]
    assert "--floating" in glimpse.first("arguments")


@pytest.mark.detached
@pytest.mark.parametrize("status", ["completed", "cancelled"])
@pytest.mark.full
def test_glimpse_outlasts_async_and_a_kill_of_the_server(command, visit, glimpse, home, status):
    id = command("ask", QUESTIONS, "--launcher", "glimpse", "--async").result["id"]
    page = visit(glimpse.first("reached"))

    kill_server(home)

    server_pid(home)
    assert helpers_of(id)
    answer(page) if status == "completed" else os.kill(glimpse.first("pid"), signal.SIGUSR1)
    assert command("wait", id).result["status"] == status
    until(lambda: not (running(glimpse.first("pid")) or helpers_of(id)))
    assert len(glimpse.seen("arguments")) == 1


def test_closing_glimpse_cancels(ask, glimpse):
    handle = ask(QUESTIONS, launcher="glimpse")
    glimpse.first("reached")
    os.kill(glimpse.first("pid"), signal.SIGUSR1)
    assert handle.wait(30).status == "cancelled"


def test_inside_orca_the_form_gets_a_tab_that_closes_with_it(ask, visit, install, monkeypatch):
    orca = install("orca-ide", "works", "orca")
    monkeypatch.setenv("TERM_PROGRAM", "Orca")
    handle = ask(QUESTIONS, launcher="auto")
    answer(visit(orca.first("reached")))

    assert handle.wait(30).answers["letter"] == "B"
    until(lambda: orca.seen("arguments")[-1][:2] == ["tab", "close"])
    assert handle.url.split("/")[-2] not in str(orca.seen("arguments"))


def answer(page):
    page.keyboard.press("2")
    page.get_by_role("button", name="Submit").click()
