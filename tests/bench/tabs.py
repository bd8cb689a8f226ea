"""A browser, and what its tabs can be asked."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.bench.devtools import Session, free_port, listing
from tests.support import until

_PROBE = Path(__file__).with_name("probe.js").read_text()
_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


class Arrival(NamedTuple):
    """When a page was asked for, when it was ready for keys, and when its pause for stray keys ended too."""

    asked: float
    ready: float
    heeding: float

    def since(self, start):
        """The same, as seconds since `start`."""
        return Arrival(*(moment - start for moment in self))


class Tab(Session):
    """One page."""

    def evaluate(self, expression):
        """The value of JavaScript, awaited if it is a promise."""
        found = self.call("Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True)
        if "exceptionDetails" in found:
            raise RuntimeError(found["result"].get("description"))
        return found["result"].get("value")

    def visit(self, url):
        """Go to a page, and wait until it is ready for keys."""
        self.call("Page.navigate", url=url)
        return self.arrival()

    def arrival(self):
        """The times of the page that is loading or has loaded."""
        return Arrival(*self.evaluate(f"{_PROBE} probe.arrival()"))

    def press(self, key, modifiers=0):
        """Press a key that has a name or types a character."""
        text = {"text": key} if len(key) == 1 else {}
        for kind in ("keyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=kind, key=key, modifiers=modifiers, **text)

    def check_picked(self):
        """Fail unless a key has picked the first option, so that no broken page is ever timed."""
        until(lambda: self.evaluate("document.querySelector('fieldset [type=radio]').checked"), 10)


class Browser:
    """A headless Chromium that is already running."""

    def __init__(self, session, port):
        self._session, self._port = session, port

    @contextmanager
    def tab(self, *, empty_cache=False):
        """A blank tab. Its cache has the scripts from earlier forms, since the server's origin lasts."""
        target = self._session.call("Target.createTarget", url="about:blank")["targetId"]
        try:
            with Tab(f"ws://127.0.0.1:{self._port}/devtools/page/{target}") as tab:
                if empty_cache:
                    tab.call("Network.clearBrowserCache")
                time.sleep(0.4)  # The browser is still busy with the tab, and with a spare process.
                yield tab
        finally:
            self._session.call("Target.closeTarget", targetId=target)


def chromium_command(profile, port):
    """Chromium with a profile of its own, doing nothing in the background."""
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    assert program, "Install Chromium, or name it in $CHROMIUM."
    return [
        program,
        f"--user-data-dir={profile}",
        f"--remote-debugging-port={port}",
        "--window-size=1280,800",
        "--no-first-run",
        "--no-default-browser-check",
        "--hide-crash-restore-bubble",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-extensions",
        "--disable-gpu",
        "--password-store=basic",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        *(["--no-sandbox"] if os.geteuid() == 0 else []),
    ]


@contextmanager
def headless(stage):
    """Start a `Browser`."""
    port = free_port()
    command = chromium_command(stage.new_folder(), port)
    with (
        stage.run(*command, "--headless", "about:blank", stderr=subprocess.DEVNULL),
        Session(listing(port, "version")["webSocketDebuggerUrl"]) as session,
    ):
        yield Browser(session, port)
