"""From the command's start to the first key, in a window or a browser on a real X display."""

import os
import shlex
import subprocess
import time
from contextlib import contextmanager

from tests.bench.devtools import free_port, listing
from tests.bench.figures import column, interleave, ratio
from tests.bench.stage import BASELINES
from tests.bench.tabs import Tab, chromium_command
from tests.launchers.desktop import Desktop
from tests.support import until

UNDISTURBED = 2.2
"""Seconds for which a launcher is left alone. The page notes its own times, so looking late costs nothing."""


def window(stage, rounds=5):
    """Start → first key in our Qt window, against a bare pywebview window on the static page."""
    questions, storage, state, port = stage.questions(10), stage.new_folder(), stage.new_folder(), free_port()
    with screen(stage) as desktop, stage.baseline(questions) as server:
        url = server.url()
        env = {"DISPLAY": desktop.display, "PYWEBVIEW_GUI": "qt", "QTWEBENGINE_REMOTE_DEBUGGING": str(port)}
        bare = {**env, "QTWEBENGINE_DISABLE_SANDBOX": "1"} if os.geteuid() == 0 else env
        _compare(
            lambda: stage.ask(questions, "window", state=state, env=env),
            lambda: stage.python(BASELINES / "window.py", url, storage, env=bare, stderr=subprocess.DEVNULL),
            desktop,
            port,
            rounds,
        )


def browser(stage, rounds=5):
    """Start → first key in a Chromium that we start, against that Chromium on the static page."""
    questions, port = stage.questions(10), free_port()
    command = chromium_command(stage.new_folder(), port)
    with screen(stage) as desktop, stage.baseline(questions) as server:
        url, env = server.url(), {"DISPLAY": desktop.display}
        _compare(
            lambda: stage.ask(questions, "browser", env={**env, "INTERVIEW_BROWSER": shlex.join(command)}),
            lambda: stage.run(*command, url, env=env, stderr=subprocess.DEVNULL),
            desktop,
            port,
            rounds,
        )


@contextmanager
def screen(stage):
    """An X display."""
    desktop = Desktop(stage.folder)
    try:
        yield desktop
    finally:
        desktop.end()


def _compare(start_ours, start_bare, desktop, port, rounds):
    def shown():
        tabs = (tab for tab in listing(port, "list") if tab["type"] == "page")
        return next((tab for tab in tabs if tab["url"].startswith("http:") and "Plan" in tab["title"]), None)

    def trial(start):
        until(lambda: not desktop.windows())
        with start() as program:
            time.sleep(UNDISTURBED)
            with Tab(until(shown)["webSocketDebuggerUrl"]) as tab:
                arrival = tab.arrival()
                desktop.press("space")
                tab.check_picked()
        return arrival.since(program.started)

    times = interleave({"ours": lambda: trial(start_ours), "bare": lambda: trial(start_bare)}, rounds)
    bare = column(times["bare"], "ready")
    ratio("page asked for / static page asked for", *(column(times[name], "asked") for name in times))
    ratio("ready for keys / static page", column(times["ours"], "ready"), bare, 1.15)
    ratio("the same with the pause for stray keys", column(times["ours"], "heeding"), bare, 1.15)
