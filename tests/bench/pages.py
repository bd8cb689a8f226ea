"""The page in a browser that is already running."""

import time
from contextlib import nullcontext
from functools import partial
from statistics import quantiles
from urllib.parse import urljoin

from tests.bench.figures import amount, column, duration, interleave, ratio
from tests.bench.tabs import headless
from tests.bench.tunnel import tunnel
from tests.support import Client, until

FRAME = 16.7
LATENCY = 0.1
_SENTENCE = "the quick brown fox jumps over it"


def first_keys(stage, rounds=11):
    """Start → first key in a browser that is open, against the minimal server and its static page."""
    stopped = stage.new_folder()

    def trial(start):
        with browser.tab() as tab, start() as program:
            seconds = first_key(tab, program.url()).ready - program.started
        stage.stop(stopped)
        return seconds

    with headless(stage) as browser:
        for count in (1, 10):
            questions = stage.questions(count)
            starts = {
                "running": partial(stage.ask, questions),
                "none": partial(stage.ask, questions, state=stopped),
                "baseline": partial(stage.baseline, questions),
            }
            times = interleave({name: partial(trial, start) for name, start in starts.items()}, rounds)
            ratio(f"{count} question(s), server running / baseline", times["running"], times["baseline"])
            ratio("the same with no server running", times["none"], times["baseline"])


def navigation(stage, rounds=7):
    """Navigation → first key, with the server running."""
    questions = stage.questions(10)

    def trial(start, query="", *, empty_cache=False, latency=None):
        with start(questions) as program:
            url = program.url()
            Client(url).request("GET")
            way = tunnel(url, latency) if latency else nullcontext(url)
            with browser.tab(empty_cache=empty_cache) as tab, way as address:
                arrival = first_key(tab, address + query)
        return arrival.since(arrival.asked)

    with headless(stage) as browser:
        trials = {
            "static": partial(trial, stage.baseline),
            "first": partial(trial, stage.ask, empty_cache=True),
            "ours": partial(trial, stage.ask),
            "guarded": partial(trial, stage.ask, "?viewer=other"),
            "far": partial(trial, stage.ask, latency=LATENCY),
        }
        times = interleave(trials, rounds)
    static = column(times["static"], "ready")
    ratio("ready for keys, 10 questions / static page", column(times["ours"], "ready"), static)
    ratio("the same with the pause for stray keys", column(times["guarded"], "heeding"), static)
    ratio("the same in a browser's first form", column(times["first"], "ready"), static)
    duration("a first form through a tunnel with 100 ms of latency", column(times["far"], "ready"))


def large(stage, rounds=5):
    """Start → first key in a long form."""

    def trial(questions):
        with browser.tab() as tab, stage.ask(questions) as program:
            return first_key(tab, program.url()).ready - program.started

    with headless(stage) as browser:
        times = interleave({count: partial(trial, stage.questions(count)) for count in (10, 1000)}, rounds)
    ratio("ready for keys, 1,000 questions / 10", times[1000], times[10], 3)


def typing(stage, rounds=2):
    """Key → paint while typing a text answer, at about 14 keys a second."""

    def trial(questions):
        with browser.tab() as tab, stage.ask(questions) as program:
            first_key(tab, program.url())
            tab.press("ArrowRight")
            time.sleep(0.5)
            tab.evaluate("probe.watchKeys()")
            for key in _SENTENCE:
                tab.press(key)
                time.sleep(0.06)
            assert tab.evaluate("document.activeElement.value") == _SENTENCE
            return tab.evaluate("probe.latencies")

    with headless(stage) as browser:
        times = interleave({count: partial(trial, stage.questions(count)) for count in (10, 1000)}, rounds)
    for count, runs in times.items():
        keys = [latency for run in runs for latency in run]
        duration(f"key → paint, {count:,} questions", keys, FRAME)
        amount("  19 keys in 20 within", quantiles(keys, n=20)[-1] * 1000, "ms")


def weight(stage, rounds=None):
    """What a plain page of ten questions loads."""
    with (
        headless(stage) as browser,
        browser.tab(empty_cache=True) as tab,
        stage.ask(stage.questions(10)) as program,
    ):
        url = program.url()
        tab.call("Network.enable")
        tab.visit(url)
        until(lambda: tab.evaluate("'connected' in document.documentElement.dataset"))
        time.sleep(1)  # For what is loaded late.
        tab.call("Network.disable")

    def told(method):
        return [event["params"] for event in tab.events if event["method"] == f"Network.{method}"]

    urls = [each["request"]["url"] for each in told("requestWillBeSent")]
    size = sum(each["encodedDataLength"] for each in told("loadingFinished"))
    amount("received, with headers", size / 1000, "KB", note=f"{len(urls)} requests")
    amount("outside requests", sum(not each.startswith(urljoin(url, "/")) for each in urls), "", 0)


def first_key(tab, url):
    """Go to a form, and see that it takes a key."""
    arrival = tab.visit(url)
    tab.press(" ")
    tab.check_picked()
    return arrival
