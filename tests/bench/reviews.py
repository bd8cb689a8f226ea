"""A long diff under review."""

import json
import time
from functools import partial

from tests.bench.figures import duration, interleave, ratio
from tests.bench.pages import FRAME
from tests.bench.tabs import headless
from tests.support import until

_HUNK = """\
@@ -{start},16 +{start},16 @@ class Service:
     def step_{n}(self, order, retries=3):
         \"\"\"Charge order {n}, and note the attempt.\"\"\"
         total = sum(line.price * line.count for line in order.lines)
-        if total > {n} and not order.is_trusted:
-            raise LimitError(f"order {{order.id}} is over the limit")
+        if total > {n} and not order.customer.is_trusted:
+            raise LimitError(f"order {{order.id}} is over its limit", total)
         for attempt in range(retries):
             try:
-                return self.gateway.charge(order.id, total)
+                return self.gateway.charge(order.id, total, key=order.key)
             except GatewayError as error:
                 log.warning("attempt %d failed: %s", attempt, error)
                 time.sleep(2**attempt)
         self.failed.append(order)
         self.metrics.count("failed")
         return None
\x20
     # Step {n} ends here.
"""


def diff(lines):
    """A diff of Python with about this many lines, in files of 200."""
    files = []
    for file in range(lines // 200):
        name = f"src/part{file // 10}/module{file}.py"
        hunks = "".join(_HUNK.format(start=30 * n + 1, n=10 * file + n) for n in range(10))
        files.append(f"diff --git a/{name} b/{name}\n--- a/{name}\n+++ b/{name}\n{hunks}")
    return "".join(files)


def review(stage, rounds=5):
    """Start → first key in a long diff, and key → paint in a comment on it."""
    latencies = {}

    def questions(lines):
        path = stage.new_folder() / "questions.json"
        (path.parent / "changes.diff").write_text(diff(lines))
        path.write_text(
            json.dumps([{"type": "review", "question": "Right?", "content": {"file": "changes.diff"}}])
        )
        return path

    def trial(path, lines=None):
        with browser.tab() as tab, stage.ask(path) as program:
            seconds = tab.visit(program.url()).ready - program.started
            if lines is None:
                tab.press(" ")
                tab.check_picked()
                return seconds
            tab.press("c")
            until(lambda: tab.evaluate("document.activeElement.ariaLabel") == "Comment", 10)
            assert tab.evaluate("document.querySelector('.diff-row .new').textContent") == "1"
            time.sleep(1)  # For the colours.
            tab.evaluate("probe.watchKeys()")
            for key in "too few retries":
                tab.press(key)
                time.sleep(0.06)
            latencies.setdefault(lines, []).extend(tab.evaluate("probe.latencies"))
        return seconds

    with headless(stage) as browser:
        trials = {lines: partial(trial, questions(lines), lines) for lines in (5000, 50_000)}
        times = interleave({"form": partial(trial, stage.questions(10)), **trials}, rounds)
    ratio("ready for keys, a 5,000-line diff / 10 questions", times[5000], times["form"], 2)
    ratio("ready for keys, 50,000 lines / 5,000", times[50_000], times[5000], 12)
    for lines, keys in latencies.items():
        duration(f"key → paint in a comment, {lines:,} lines", keys, FRAME)
