"""What the calling process spends on an open form."""

import json
import os
import re
import time
from contextlib import ExitStack
from functools import partial
from itertools import count
from pathlib import Path

from tests.bench.figures import amount, duration, interleave, ratio
from tests.bench.tabs import headless
from tests.support import Client, picture

CONTROL = 2
"""The debugging protocol's bit for the Ctrl key."""
WAITING = 10


def submit(stage, rounds=7):
    """Submit → the result on the command's stdout, after it has been synced to disk."""
    questions = stage.questions(10)

    def trial(send):
        with browser.tab() as tab, stage.ask(questions) as program:
            url = program.url()
            tab.visit(url)
            tab.press(" ")
            time.sleep(0.3)
            began = time.perf_counter()
            send(tab, url)
            first = program.process.stdout.readline()
            seconds = time.perf_counter() - began
            assert json.loads(first + program.process.stdout.read())["answers"]["q1"] == "PostgreSQL"
        return seconds

    def by_key(tab, url):
        tab.call("Input.dispatchKeyEvent", type="keyDown", key="Enter", modifiers=CONTROL)

    def by_request(tab, url):
        Client(url).submit()

    with headless(stage) as browser:
        times = interleave({send: partial(trial, send) for send in (by_key, by_request)}, rounds)
    duration("from Ctrl+Enter in the page", times[by_key], 20)
    duration("from the request", times[by_request], 20)


def saving(stage, rounds=200):
    """Saving one change, in a form whose every question has a draft."""
    texts = map("Answer {}".format, count())

    def trial(client):
        began = time.perf_counter()
        reply = client.post("change", {"q2": {"text": next(texts)}})
        seconds = time.perf_counter() - began
        assert reply.json["problems"] == []
        return seconds

    with ExitStack() as stack:
        trials = {}
        for size in (10, 1000):
            path = stage.questions(size)
            client = Client(stack.enter_context(stage.ask(path)).url())
            entries = {
                each["id"]: {"write_in": "Mine", "write_in_picked": True}
                if "options" in each
                else {"text": "A"}
                for each in json.loads(path.read_text())["questions"]
            }
            assert client.post("change", entries).json["problems"] == []
            trials[size] = partial(trial, client)
        times = interleave(trials, rounds)
    ratio("a change with 1,000 questions / with 10", times[1000], times[10])


def memory(stage, rounds=None):
    """The calling process's peak resident memory."""
    questions, size = stage.questions(10), 50 * 2**20
    with stage.baseline(questions) as program:
        Client(program.url()).request("GET")
        amount("the baseline", peak_memory(program), "MB")
    with stage.ask(questions) as program:  # Compiling to bytecode takes memory, and happens only once.
        client = Client(program.url())
        client.request("GET")
        client.upload("q1", "small.png", picture())
    with headless(stage) as browser, browser.tab() as tab, stage.ask(questions) as program:
        url = program.url()
        tab.visit(url)
        amount("with the form open", peak_memory(program), "MB", 45)
        assert Client(url).upload("q1", "data.bin", os.urandom(size)).status == 200
        amount("after a 50 MB file", peak_memory(program), "MB", 45)
        assert Client(url).upload("q1", "photo.png", picture().ljust(size, b"\0")).status == 200
        amount("after a PNG padded to 50 MB as well", peak_memory(program), "MB", 45)


def idle(stage, rounds=None):
    """Processor use while an open form waits, as a share of one core."""
    with headless(stage) as browser, browser.tab() as tab, stage.ask(stage.questions(10)) as program:

        def used():
            metrics = {each["name"]: each["value"] for each in tab.call("Performance.getMetrics")["metrics"]}
            return processor_time(program), metrics["ProcessTime"]

        tab.visit(program.url())
        tab.call("Performance.enable")
        time.sleep(2)
        before = used()
        time.sleep(WAITING)
        for name, first, last in zip(
            ("the calling process", "the page's process"), before, used(), strict=True
        ):
            amount(name, (last - first) / WAITING * 100, "%", 1)


def processor_time(program):
    """In seconds, by the process's own clock, which is exact and counts threads that have ended too."""
    return time.clock_gettime(~program.process.pid << 3 | 2)  # As clock_getcpuclockid makes it.


def peak_memory(program):
    """Resident, in MB."""
    status = Path(f"/proc/{program.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024
