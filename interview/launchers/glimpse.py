"""Opens the form in Glimpse, a native window that is driven by JSON lines."""

import base64
import json
import os
from pathlib import Path

from interview.launchers import machine
from interview.launchers.base import LaunchError, Target, Viewer
from interview.system.processes import PIPE, Child, wait_until

START_TIMEOUT = 3
"""Seconds that the host has to say that it is ready."""
CLOSE_TIMEOUT = 0.5
"""Seconds that it has to close before it is killed."""


class Glimpse:
    """A running Glimpse host. It goes when its stdin closes, so it never outlives the caller."""

    follows_page = False

    def __init__(self, host: str, target: Target) -> None:
        self.ready = False
        self.closed = False
        self._target = target
        # The host takes the word after `--title` whatever it is; an argument can't hold a NUL.
        flags = ["--width", "900", "--height", "900", "--title", target.title.replace("\0", "").lstrip("-")]
        if target.floating:
            flags.append("--floating")
        self.child = Child([host, *flags], stdin=PIPE, on_line=self._on_line)

    def go_to(self, url: str) -> None:
        """Load a page that goes on to the URL, since the host only takes HTML."""
        page = f"<!doctype html><script>location.replace({json.dumps(url)})</script>"
        self._send(type="html", html=base64.b64encode(page.encode()).decode())

    def close(self) -> None:
        """Ask the host to close, and kill it if it doesn't."""
        self.closed = True
        self._send(type="close")
        self.child.close_stdin()
        self.child.stop(grace=CLOSE_TIMEOUT if self.ready else 0)

    def _send(self, **message: str) -> None:
        self.child.send(json.dumps(message).encode() + b"\n")

    def _on_line(self, line: bytes) -> None:
        try:
            message = json.loads(line)
        except ValueError:
            return
        match message:
            case {"type": "ready"}:
                self.ready = True
            case {"type": "closed"} if self.ready and not self.closed:
                self.closed = True
                self._target.on_closed()


def find_host() -> str | None:
    """The host binary. The `glimpseui` command is not it, but leads to the package that holds it."""
    if named := os.environ.get("GLIMPSE_BINARY_PATH"):
        return machine.find_program(named)
    prefixes = [os.environ.get("NPM_CONFIG_PREFIX"), "/opt/homebrew", "/usr/local"]
    if node := machine.find_program("node"):
        prefixes.append(str(Path(node).parent.parent))
    packages = [Path(prefix, "lib/node_modules/glimpseui") for prefix in prefixes if prefix]
    if command := machine.find_program("glimpseui"):
        packages[:0] = [each for each in Path(command).resolve().parents if each.name == "glimpseui"]
    hosts = (machine.find_program(str(package / "src/glimpse")) for package in packages)
    return next(filter(None, hosts), None)


def why_unavailable(browser: str | None) -> str | None:
    """Why Glimpse can't be used, or None."""
    if find_host():
        return None
    if named := os.environ.get("GLIMPSE_BINARY_PATH"):
        return f"GLIMPSE_BINARY_PATH names {named}, which is not a program"
    return "Glimpse was not found (npm install -g glimpseui, or set GLIMPSE_BINARY_PATH)"


def show(target: Target) -> Viewer:
    """Start the host, and send it to the form."""
    glimpse = Glimpse(find_host() or "glimpse", target)

    def over() -> bool:
        return glimpse.child.ended or target.page_arrived()

    if not wait_until(lambda: glimpse.ready or over(), START_TIMEOUT):
        glimpse.close()
        raise LaunchError(f"Glimpse was not ready after {START_TIMEOUT} s")
    if not glimpse.ready and target.page_arrived():
        glimpse.close()
        return glimpse
    glimpse.go_to(f"{target.url}?viewer=other&key={target.viewer_key()}")
    wait_until(over, START_TIMEOUT)
    if glimpse.child.ended and not glimpse.closed and not target.page_arrived():
        raise LaunchError(f"Glimpse {glimpse.child.describe_exit()}")
    return glimpse
