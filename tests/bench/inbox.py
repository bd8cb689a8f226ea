"""What the inbox costs."""

import re
import time
from contextlib import ExitStack
from functools import partial
from itertools import count

from tests.bench.figures import amount, column, interleave, ratio
from tests.bench.serving import WAITING, peak_memory, processor_time
from tests.bench.tabs import headless
from tests.support import Client, until


def inbox(stage, rounds=15):
    """A form through the inbox against the direct one, and an open list of twenty interviews."""
    questions, state = stage.questions(10), stage.new_folder()
    texts = map("Answer {}".format, count())

    def load(url):
        with browser.tab() as tab:
            arrival = tab.visit(url)
        return arrival.since(arrival.asked)

    def save(url):
        began = time.perf_counter()
        assert Client(url).post("change", {"q2": {"text": next(texts)}}).json["problems"] == []
        return time.perf_counter() - began

    with headless(stage) as browser, ExitStack() as stack:
        direct = stack.enter_context(stage.ask(questions, state=state)).url()
        start = partial(stage.command, "inbox", "--port", 0, "--launcher", "none", state=state)
        with start() as program:  # To compile its bytecode.
            Client(program.url()).request("GET")
        program = stack.enter_context(start())
        url = program.url()
        urls = {"direct": direct, "inbox": re.sub(r"\w+/$", direct.split("/")[-2] + "/", url)}

        times = interleave({name: partial(load, each) for name, each in urls.items()}, rounds)
        ratio(
            "ready for keys, through the inbox / direct",
            *(column(times[n], "ready") for n in ("inbox", "direct")),
            1.2,
        )
        times = interleave({name: partial(save, each) for name, each in urls.items()}, 10 * rounds)
        ratio("saving a change, through the inbox / direct", times["inbox"], times["direct"])

        for _ in range(19):
            stack.enter_context(stage.ask(questions, state=state)).url()
        with browser.tab() as tab:
            tab.call("Page.navigate", url=url)
            until(lambda: tab.evaluate("document.title") == "(20) Inbox")
            time.sleep(5)
            before = processor_time(program)
            time.sleep(WAITING)
            amount(
                "idle, with twenty interviews listed",
                (processor_time(program) - before) / WAITING * 100,
                "%",
                1,
            )
        amount("peak memory", peak_memory(program), "MB", 60)
