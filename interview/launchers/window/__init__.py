"""Opens the form in a pywebview window.

The window is a process of its own (`child.py`): a GUI toolkit wants a main thread, and aborts when it
can't start. It reads one line of JSON from its stdin.
"""

import contextlib
import importlib.util
import json
import os
import sys
import tempfile
from typing import IO

from interview.launchers import machine
from interview.launchers.base import LaunchError, Target, Viewer
from interview.system.installation import install_command
from interview.system.processes import DEVNULL, PIPE, Child, can_start_modules, start_module, wait_until

START_TIMEOUT = 15
"""Seconds that a window has to reach the server. One is usual, but a cold start can take many."""

CLOSED_STATUS = 10
"""The child's exit status when the person closed the window."""


class Window:
    """The window's process."""

    follows_page = True

    def __init__(self, child: Child) -> None:
        self._child = child

    def close(self) -> None:
        """End the process. That doesn't count as the person closing it."""
        self._child.stop()


def toolkits() -> list[str]:
    """The toolkits that pywebview could use here, found without importing any."""
    native = {"linux": ("GTK", "gi"), "macos": ("Cocoa", "WebKit"), "windows": ("WebView2", "clr")}
    name, module = native[machine.system()]
    found = [name] if _installed(module) else []
    if _installed("qtpy") and any(map(_installed, ("PySide6", "PyQt6", "PyQt5"))):
        found.append("Qt")
    return found if _installed("webview") else []


def missing_toolkit() -> str:
    """Says that there is no toolkit, with the command that installs one."""
    return f"no GUI toolkit is installed; to add one, run: {install_command('qt')}"


def why_unavailable(browser: str | None) -> str | None:
    """Why no window can open, or None."""
    if not machine.has_display():
        return "there is no display"
    if not can_start_modules():
        return "there is no Python to run it in"
    return None if toolkits() else "no GUI toolkit is installed (`interview doctor` says how to add one)"


def show(target: Target) -> Viewer:
    """Start the window, and wait until its page has reached the server."""
    key = target.viewer_key()
    with contextlib.ExitStack() as stack:
        errors = None
        with contextlib.suppress(OSError):  # With nowhere to write, a failure is only less well explained.
            errors = stack.enter_context(tempfile.TemporaryFile())
        child = start_module(f"{__name__}.child", env=_environment(), stdin=PIPE, stderr=errors or DEVNULL)
        options = {
            "url": f"{target.url}?viewer=window-{child.pid:08x}&key={key}",
            "title": target.title,
            "storage": target.storage and str(target.storage.absolute()),
            "floating": target.floating,
            "compact": target.compact,
            "browser": target.browser,
        }
        child.send(json.dumps(options).encode() + b"\n")
        child.close_stdin()
        if not wait_until(lambda: child.ended or target.page_arrived(), START_TIMEOUT):
            child.stop()
            raise LaunchError(f"it showed nothing within {START_TIMEOUT} s")
        if target.page_arrived():
            return Window(child)
        if child.status == CLOSED_STATUS:
            target.on_closed()
        else:
            raise LaunchError(f"it {child.describe_exit()}{_error_line(errors)}")
        return Window(child)


def _installed(module: str) -> bool:
    try:
        return importlib.util.find_spec(module) is not None
    except (ImportError, ValueError):
        return False


def _environment() -> dict[str, str]:
    env = dict(os.environ)
    for name in ("no_proxy", "NO_PROXY"):
        env[name] = ",".join(filter(None, [env.get(name) or env.get(name.swapcase()), "127.0.0.1"]))
    # Chromium holds localStorage back for 5 s, which a window that is closed doesn't have.
    flags = env.get("QTWEBENGINE_CHROMIUM_FLAGS", "")
    env["QTWEBENGINE_CHROMIUM_FLAGS"] = f"{flags} --enable-aggressive-domstorage-flushing".strip()
    if sys.platform != "win32" and os.geteuid() == 0:
        env["QTWEBENGINE_DISABLE_SANDBOX"] = "1"  # Chromium's sandbox refuses to run as root.
    return env


def _error_line(errors: IO[bytes] | None) -> str:
    """The line of the child's stderr that best explains its end."""
    if errors is None:
        return ""
    errors.seek(0)
    lines = [
        line.strip() for line in errors.read(65536).decode(errors="replace").splitlines() if line.strip()
    ]
    # Qt gives the cause first and then general advice; Python gives the cause last.
    chosen = [line for line in lines if line.startswith("qt.qpa")][:1] or lines[-1:]
    return f" ({chosen[0]})" if chosen else ""
