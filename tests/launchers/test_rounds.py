"""A thread's rounds, through each launcher."""

import subprocess
import sys

import pytest

from tests.launchers.support import running
from tests.page.helpers import single
from tests.rounds.support import answer, earlier, form
from tests.support import until

pytestmark = pytest.mark.slow

OTHER_WORK = "from PySide6.QtWidgets import *; app = QApplication(); (w := QWidget()).show(); app.exec()"


@pytest.mark.full
def test_three_processes_ask_in_one_window_which_takes_no_focus(desktop, command, pick):
    def start(title, *flags):
        return command(
            "ask", form(title, questions=[single("part", [title, "No"])]), "--launcher", "window", *flags
        )

    def submit(asker, title):
        pick("1", title)
        assert (desktop.window(), desktop.pid()) == (window, pid)
        desktop.press("ctrl+Return")
        assert asker.result["answers"] == {"part": title}

    def title():
        return desktop.xdotool("getwindowname", window)

    first = start("Walls")
    window, pid = desktop.window(), desktop.pid()
    submit(first, "Walls")
    until(lambda: title() == "Submitted · Walls")

    with subprocess.Popen([sys.executable, "-c", OTHER_WORK], stderr=subprocess.DEVNULL) as other:
        try:
            focused = until(lambda: {desktop.xdotool("getactivewindow")} - {window, ""})
            second = start("Doors")
            until(lambda: title() == "● Round 2 · Doors")
            assert {desktop.xdotool("getactivewindow")} == focused
        finally:
            other.kill()
    submit(second, "Doors")

    third = start("Roof", "--last")
    until(lambda: "Roof" in title())
    submit(third, "Roof")
    assert [asker.result["round"] for asker in (first, second, third)] == [1, 2, 3]
    until(lambda: not (running(pid) or desktop.windows()))


def test_a_round_comes_in_each_engine_and_a_closed_window_delays_none(toolkit, desktop, ask, pick, opened):
    first = ask(form("Walls"), launcher="window")
    pick("1", "Red")
    desktop.press("ctrl+Return")
    first.wait(30)
    pid = desktop.pid()
    # The later questions have too few options for the first one's key, so it may be repeated.
    questions = [single("letter", "ABCDE"), single("colour"), single("shade")]
    second = ask(form("Doors", questions=questions), launcher="window")
    until(lambda: "Doors" in desktop.property("_NET_WM_NAME"))
    pick("5", "E")
    desktop.press("m", "Up", "Return", "m", "Up", "Up", "Return", "h", "i", "ctrl+Return")
    letter, colour, shade = second.wait(30).responses
    assert (letter["value"], colour["delegated"], shade["asked_back"]) == ("E", True, "hi")
    assert desktop.pid() == pid

    desktop.close_window()
    until(lambda: not running(pid))

    # Not a window, which could appear only once the next test has begun.
    ask(form("Roof"), launcher="browser")
    until(opened)


def test_glimpse_promises_no_round_and_opens_again_for_one(ask, visit, glimpse):
    first = ask(form("Walls"), launcher="glimpse")
    page = visit(glimpse.first("reached"))
    answer(page, "Red")
    page.get_by_text("You can close").wait_for()
    first.wait(30)
    until(lambda: not running(glimpse.first("pid")))

    second = ask(form("Doors"), launcher="glimpse")

    until(lambda: len(glimpse.seen("reached")) == 2)
    assert "Red" in earlier(visit(second.url)).inner_text()
