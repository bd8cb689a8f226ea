"""What the inbox costs."""

import json
import subprocess
import time
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

from interview.client.alerts import new_message
from interview.store.alerts import AlertStore
from interview.store.state_folder import StateFolder
from interview.system.settings import Settings
from tests.bench.figures import amount, column, interleave, ratio
from tests.bench.serving import WAITING, WARM_UP, processor_time, resident
from tests.bench.tabs import headless
from tests.inbox.support import finished, permission
from tests.support import until

# Gives the wall clock's time at which the selector first matches.
_WATCH = """window.seen = new Promise((resolve) => new MutationObserver(
    () => document.querySelector(SELECTOR) && resolve((performance.timeOrigin + performance.now()) / 1000),
).observe(document.body, {childList: true, subtree: true})); 0"""


def inbox(stage, rounds=None):
    """The server with an open list of twenty interviews."""
    questions = stage.questions(10)
    with headless(stage) as browser, browser.tab() as tab, ExitStack() as stack:
        url = stack.enter_context(stage.command("inbox", "--port", 0, "--launcher", "none")).url()
        for _ in range(20):
            stack.enter_context(stage.ask(questions)).url()
        tab.call("Page.navigate", url=url)
        until(lambda: tab.evaluate("document.title") == "(20) Inbox")
        time.sleep(WARM_UP)
        before = processor_time(server := stage.server())
        time.sleep(WAITING)
        amount("its share of a core", (processor_time(server) - before) / WAITING * 100, "%", 1)
        amount("its memory", resident(server), "MB", 60)


def permissions(stage, rounds=15):
    """Hook's start → its row in an open list, with 10 rows and with 500; and answering it."""
    states = {count: _with_messages(stage, count - 1) for count in (10, 500)}
    with headless(stage) as browser, ExitStack() as stack:
        flags = ("inbox", "--port", 0, "--launcher", "none")
        urls = {n: stack.enter_context(stage.command(*flags, state=states[n])).url() for n in states}
        time.sleep(WARM_UP)

        def trial(count):
            with browser.tab() as tab:
                started = time.time()
                tab.call("Page.navigate", url=urls[count])
                until(lambda: tab.evaluate("'connected' in (document.documentElement?.dataset ?? {})"))
                painted = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
                tab.evaluate(painted)
                loaded = time.time() - started
                assert tab.evaluate("document.querySelectorAll('.rows > li').length") == count - 1
                time.sleep(0.3)
                version = _version(stage)  # Here, where the browser is as idle as it is for the hook.
                tab.evaluate(_WATCH.replace("SELECTOR", "'[data-kind=permission]'"))
                with _hook(stage, permission(), states[count]) as hook:
                    listed = tab.evaluate("seen") - hook.started
                    until(lambda: tab.evaluate("!!document.querySelector('.approval[aria-disabled=false]')"))
                    tab.press("a")
                    tab.call("Input.dispatchKeyEvent", type="keyDown", key="Enter", text="\r")
                    assert '"allow"' in hook.process.stdout.read()
            return _Listed(loaded, listed, version)

        times = interleave({count: partial(trial, count) for count in states}, rounds)
    listed, version = column(times[10], "listed"), column(times[10], "version")
    ratio("a permission in an open list / --version", listed, version, 1.5)
    amount("keys to allow it", 2, "", 2, "a, Enter: each round fails unless they do")
    for field, label in (("listed", "the same with 500 rows"), ("loaded", "opening the list, 500 rows")):
        ratio(f"{label} / ten", column(times[500], field), column(times[10], field), 3)


def hooks(stage, rounds=21):
    """A hook's whole run with nobody watching."""
    stage.command("away", "on").process.communicate()
    stage.command("away", "off").process.communicate()
    time.sleep(WARM_UP)
    events = {"a permission": permission(), "a finished turn": finished()}
    states = {"a server": stage.state, "no server": stage.new_folder()}

    def trial(event, state):
        with _hook(stage, event, state) as hook:
            assert hook.process.stdout.read() == "" and hook.process.wait() == 0
            return hook.age()

    trials = {f"{x}, {y}": partial(trial, events[x], states[y]) for x in events for y in states}
    times = interleave({**trials, "version": partial(_version, stage)}, rounds)
    for name in trials:
        ratio(f"{name} / --version", times[name], times["version"], 1)


class _Listed(NamedTuple):
    loaded: float
    listed: float
    version: float


def _hook(stage, event, state):
    hook = stage.command("hook", "claude", state=state, stdin=subprocess.PIPE)
    with hook.process.stdin as stdin:
        stdin.write(json.dumps(event))
    return hook


def _version(stage):
    with stage.command("--version") as program:
        assert program.process.stdout.read() and program.process.wait() == 0
        return program.age()


def _with_messages(stage, count):
    state = stage.new_folder()
    store = AlertStore(StateFolder(state / "agent-interview"))
    for number in range(count):
        store.add(new_message(f"Job {number} is done.\n\nAll tests pass.", Settings(), asker="codex"))
    return state
