"""What the inbox costs."""

import time
from contextlib import ExitStack

from tests.bench.figures import amount
from tests.bench.serving import WAITING, WARM_UP, processor_time, resident
from tests.bench.tabs import headless
from tests.support import until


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
