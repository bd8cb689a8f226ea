"""From the ask to the first key, in a window that waits for a thread's next round."""

import itertools
import time

import psutil

from tests.bench.devtools import free_port, listing
from tests.bench.figures import amount, interleave, ratio
from tests.bench.launching import UNDISTURBED, screen
from tests.bench.mcp import mcp_server
from tests.bench.tabs import Tab
from tests.support import until

READING = 1.5
"""Seconds that the agent takes over the answers. A fraction is added, so that no poll is always just due."""
WAITING = 15
"""Seconds over which a waiting window's processor use is measured."""


def rounds(stage, rounds=7):
    """Ask → first key in a waiting window, against a cold start in a new one."""
    questions, state, port, trials = stage.questions(10), stage.new_folder(), free_port(), itertools.count()
    with screen(stage) as desktop:
        env = {"DISPLAY": desktop.display, "PYWEBVIEW_GUI": "qt", "QTWEBENGINE_REMOTE_DEBUGGING": str(port)}
        server_env = {**env, "XDG_STATE_HOME": str(state), "INTERVIEW_LAUNCHER": "window"}

        where = {"state": state, "env": env, "cwd": stage.folder}

        def answer(name, started):
            """Seconds until the page heeded keys, with any pause for stray ones. Then it is submitted."""
            time.sleep(UNDISTURBED)
            tab = until(lambda: next((tab for tab in listing(port, "list") if name in tab["title"]), None))
            desktop.window()
            with Tab(tab["webSocketDebuggerUrl"]) as tab:
                seconds = tab.arrival().since(started).heeding
                desktop.press("1")
                tab.check_picked()
            desktop.press("ctrl+Return")
            return seconds

        def conversation():
            number = next(trials)
            thread, pause = f"trial-{number}", READING + number * 0.037 % 0.1
            until(lambda: not desktop.windows())
            with stage.ask(questions, "window", "--thread", thread, **where) as first:
                cold = answer("Plan", first.started)
                first.process.wait(30)
                time.sleep(pause)
                with stage.ask(questions, "window", "--thread", thread, **where) as second:
                    command = answer("Round 2", second.started)
                    second.process.wait(30)
            time.sleep(pause)
            started = time.time()
            server.ask(questions=str(questions), thread=thread, last=True)
            call = answer("Round 3", started)
            assert server.result()["structuredContent"]["round"] == 3
            return cold, command, call

        with mcp_server(stage, server_env) as server:
            cold, command, call = zip(*interleave({"all": conversation}, rounds)["all"], strict=True)
        until(lambda: not desktop.windows())
        with stage.ask(questions, "window", "--thread", "idle", state=state, env=env) as asker:
            answer("Plan", asker.started)
            asker.process.wait(30)
            time.sleep(3)
            used = _processor_use(psutil.Process(desktop.pid()))
            desktop.close_window()
    ratio("a round from a new process / a cold start", command, cold, 0.6)
    ratio("a round from a running MCP server / a cold start", call, cold, 0.3)
    amount("a waiting window's share of a core", used, "%", 1)


def _processor_use(window):
    """In percent of one core, with the toolkit's helper processes."""
    processes = [window, *window.children(recursive=True)]
    for each in processes:
        each.cpu_percent()
    time.sleep(WAITING)
    return sum(each.cpu_percent() for each in processes)
