"""What the server and a waiting caller spend."""

import json
import os
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import count
from pathlib import Path

from interview.runtime.step import UNLOAD_DELAY
from tests.bench.figures import amount, duration, interleave, ratio
from tests.bench.reviews import diff
from tests.bench.tabs import headless
from tests.support import Client, picture, until

CONTROL = 2
"""The debugging protocol's bit for the Ctrl key."""
WAITING = 30
WARM_UP = 4
"""Seconds by which a new server has compiled its templates and cleaned up."""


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
    """Resident memory."""
    questions, size = stage.questions(10), 50 * 2**20
    with stage.baseline(questions) as program:
        Client(program.url()).request("GET")
        amount("the minimal server", resident(program.process), "MB")
    with stage.ask(questions) as program:  # Compiling to bytecode takes memory, and happens only once.
        client = Client(program.url())
        client.request("GET")
        client.upload("q1", "small.png", picture())
    stage.stop()
    with headless(stage) as browser, browser.tab() as tab, stage.ask(questions) as program:
        url = program.url()
        tab.visit(url)
        time.sleep(WARM_UP)
        amount("a waiting caller, at its peak", resident(program.process, peak=True), "MB", 30)
        amount("the server, with the form open", resident(stage.server()), "MB", 60)
        assert Client(url).upload("q1", "data.bin", os.urandom(size)).status == 200
        assert Client(url).upload("q1", "photo.png", picture().ljust(size, b"\0")).status == 200
        amount("its peak, after two uploads of 50 MB", resident(stage.server(), peak=True), "MB", 60)


def idle(stage, rounds=None):
    """Processor use, as a share of one core."""
    with headless(stage) as browser, browser.tab() as tab, stage.ask(stage.questions(10)) as program:

        def used():
            metrics = {each["name"]: each["value"] for each in tab.call("Performance.getMetrics")["metrics"]}
            return processor_time(server), processor_time(program.process), metrics["ProcessTime"]

        tab.visit(program.url())
        tab.call("Performance.enable")
        server = stage.server()
        time.sleep(WARM_UP)
        before = used()
        time.sleep(WAITING)
        names = {"the server, while a form waits": 0.2, "its caller": 1, "its page's process": 1}
        for (name, target), first, last in zip(names.items(), before, used(), strict=True):
            amount(name, (last - first) / WAITING * 100, "%", target)
    time.sleep(WARM_UP)
    before = processor_time(server)
    time.sleep(WAITING)
    amount("the server, with nothing open", (processor_time(server) - before) / WAITING * 100, "%", 0.2)


_MANY = """
import sys, interview
from tests.support import Client
for number in range(int(sys.argv[2])):
    handle = interview.start(sys.argv[1], launcher="none", on_url=lambda url: None)
    client = Client(handle.url)
    assert client.request("GET").status == 200
    client.submit({"q2": {"text": f"Answer {number}"}})
    assert handle.wait(30).status == "completed"
"""


def growth(stage, rounds=1000):
    """The idle server's memory after each of three batches of interviews."""
    questions = stage.questions(10)
    for batch in (1, 2, 3):
        with stage.python("-c", _MANY, questions, rounds) as program:
            assert program.process.wait() == 0, program.process.stderr.read()
        time.sleep(UNLOAD_DELAY + 2)
        server = stage.server()
        amount(f"after {batch * rounds:,}", resident(server), "MB", 60, f"{server.num_fds()} descriptors")


def isolation(stage, rounds=3):
    """One form's saves while another's diff of 8 MB is asked and rendered, and the memory afterwards."""
    texts, path = map("Answer {}".format, count()), stage.new_folder() / "changes.diff"
    text = diff(220_000)
    path.write_text(text[: text.rindex("diff --git", 0, 8_000_000)])

    def saves(is_done):
        times = []
        while not is_done(times):
            began = time.perf_counter()
            assert client.post("change", {"q2": {"text": next(texts)}}).json["problems"] == []
            times.append(time.perf_counter() - began)
            time.sleep(0.05)
        return times

    def open_large():
        with stage.command("review", path, "--launcher", "none") as large:
            assert len(Client(large.url()).request("GET").body) > 8_000_000

    with stage.ask(stage.questions(10)) as program, ThreadPoolExecutor(1) as pool:
        client, usual, busy = Client(program.url()), [], []
        client.request("GET")
        time.sleep(WARM_UP)
        server = stage.server()
        before = resident(server)
        for _ in range(rounds):
            usual += saves(lambda times: len(times) >= 60)
            opening = pool.submit(open_large)
            busy += saves(lambda times, opening=opening: opening.done())
            opening.result()
        ratio("a save meanwhile / its usual time", busy, usual, 2)
        amount("the slowest save meanwhile", max(busy) * 1000, "ms", note=f"usually {max(usual) * 1000:.0f}")
        time.sleep(UNLOAD_DELAY + 2)
        until(lambda: not server.children())
        amount("the server afterwards", resident(server), "MB", 60, f"{before:.1f} before")


def processor_time(process):
    """In seconds, by the process's own clock, which is exact and counts threads that have ended too."""
    return time.clock_gettime(~process.pid << 3 | 2)  # As clock_getcpuclockid makes it.


def resident(process, *, peak=False):
    """Its memory in MB."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(rf"{'VmHWM' if peak else 'VmRSS'}:\s+(\d+)", status)[1]) / 1024
