"""This checkout against the last release, which is installed from the repository's history."""

from functools import partial

from tests.bench.figures import interleave, ratio
from tests.bench.pages import first_key
from tests.bench.starting import first_page
from tests.bench.tabs import headless
from tests.bench.tunnel import tunnel
from tests.support import Client

LATENCY = 0.1


def release(stage, rounds=11):
    """Start → first page, and → first key in a browser that is open, against the last release."""
    stages = {"ours": stage, "released": stage.released}

    def compare(label, trial, questions, target, rounds=rounds):
        times = interleave({name: partial(trial, each, questions) for name, each in stages.items()}, rounds)
        ratio(f"{label} / the release's", times["ours"], times["released"], target)

    def page(stage, questions):
        return first_page(stage.ask(questions))

    def key(stage, questions):
        with browser.tab() as tab, stage.ask(questions) as program:
            return first_key(tab, program.url()).ready - program.started

    def far_key(stage, questions):
        with stage.ask(questions) as program:
            url = program.url()
            Client(url).request("GET")
            with browser.tab() as tab, tunnel(url, LATENCY) as far:
                arrival = first_key(tab, far)
        return arrival.ready - arrival.asked

    compare("first page, 10 questions", page, stage.questions(10), 1)
    with headless(stage) as browser:
        compare("first key, 1 question", key, stage.questions(1), 0.8)
        compare("first key, 10 questions", key, stage.questions(10), 0.8)
        compare("first key, 1,000 questions", key, stage.questions(1000), 1, rounds // 2 + 1)
        compare("navigation → first key, 100 ms away", far_key, stage.questions(10), 0.6, rounds // 2 + 1)
