"""A long diff under review, and git's changes beside difit."""

import json
import os
import re
import subprocess
import time
from functools import partial

from tests.bench.figures import duration, interleave, ratio
from tests.bench.pages import FRAME
from tests.bench.tabs import headless
from tests.hosts.support import NODE
from tests.review.repositories import WorkTree
from tests.support import ROOT, until

DIFIT = "difit@2.2.7"
# The time of the first frame that has a changed line, in either tool's page.
_READABLE = """
const isThere = () => document.querySelector(".diff-row.added, tr")?.checkVisibility({opacityProperty: true});
globalThis.readable = new Promise(function look(resolve) {
  requestAnimationFrame(() => (isThere() ? setTimeout(() => resolve(Date.now() / 1000)) : look(resolve)));
});
"""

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


def git(stage, rounds=5):
    """Start → a readable diff of all that is uncommitted, beside difit."""
    folder = ROOT / ".tools" / DIFIT
    program = folder / "node_modules" / "difit" / "dist" / "cli" / "index.js"
    if not program.exists():
        subprocess.run(
            ["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder, DIFIT], check=True
        )

    def ours(repository, *, is_cold=False):
        if is_cold:
            stage.stop()
        with browser.tab() as tab, stage.command("review", "--launcher", "none", cwd=repository) as running:
            return _readable(tab, running.url()) - running.started

    def theirs(repository):
        command = (NODE, program, ".", "--no-open")
        # Without a terminal it would read a diff from stdin.
        with browser.tab() as tab, stage.run(*command, cwd=repository, stdin=terminal) as running:
            url = next(filter(None, (re.search(r"http://\S+:(\d+)", x) for x in running.process.stdout)))
            return _readable(tab, f"http://127.0.0.1:{url[1]}/") - running.started

    _, terminal = os.openpty()
    trials = {}
    for count in (13, 15, 130):
        repository = _work(stage.new_folder(), count)
        trials[count, "ours"] = partial(ours, repository)
        if count != 13:
            trials[count, "difit"] = partial(theirs, repository)
    with headless(stage) as browser:
        times = interleave(trials, rounds)
        cold = interleave({n: partial(trials[n, "ours"], is_cold=True) for n in (15, 130)}, min(rounds, 3))
    for count in (15, 130):
        ratio(f"readable, {count} files / difit", times[count, "ours"], times[count, "difit"], 0.5)
        ratio("the same, with no server running", cold[count], times[count, "difit"])
    ratio("readable, 130 files / 13", times[130, "ours"], times[13, "ours"], 10)


def _readable(tab, url):
    tab.call("Page.enable")
    tab.call("Page.addScriptToEvaluateOnNewDocument", source=_READABLE)
    tab.call("Page.navigate", url=url)
    return tab.evaluate("readable")


def _work(folder, count):
    """A repository with so many changed files. Each has 320 lines, and changes in three places."""

    def module(file, edited):
        steps = (_HUNK.format(start=0, n=20 * file + n).splitlines(True)[1:] for n in range(20))
        return "".join(
            line[1:]
            for n, step in enumerate(steps)
            for line in step
            if line[0] != "+-"[edited and n % 7 == 3]
        )

    names = [f"src/part{file // 10}/module{file}.py" for file in range(count)]
    tree = WorkTree(folder, {name: module(file, False) for file, name in enumerate(names)})
    tree.write({name: module(file, True) for file, name in enumerate(names)})
    return folder
