"""Opens the form in a tab of the Orca IDE, through its command line."""

import contextlib
import json
import os
from collections.abc import Callable

from interview.launchers import machine
from interview.launchers.base import LaunchError, Target, Viewer
from interview.system.processes import Child, wait_until

COMMAND_TIMEOUT = 65
"""Seconds that each command has to answer: Orca's own limit of 60, and time to say that it has passed."""
STOP_TIMEOUT = 1.5
"""Seconds that a command still has once its result is no longer needed."""


class Tab:
    """A browser tab in Orca."""

    follows_page = False

    def __init__(self, page: str) -> None:
        self._page = page

    def close(self) -> None:
        """Close the tab, once."""
        page, self._page = self._page, ""
        if page:
            with contextlib.suppress(LaunchError, OSError):
                _run("tab", "close", "--page", page, stop_waiting=lambda: True)


def is_our_terminal() -> bool:
    """Whether this process was started from a terminal inside Orca."""
    marks = ("ORCA_WORKTREE_ID", "ORCA_TERMINAL_HANDLE", "ORCA_PANE_KEY")
    return os.environ.get("TERM_PROGRAM", "").lower() == "orca" or any(map(os.environ.get, marks))


def command_name() -> str:
    """Orca's command, by name or path. On Linux `orca` is the screen reader, which must not be started."""
    if named := os.environ.get("ORCA_CLI_COMMAND"):
        return named
    return "orca-ide" if machine.system() == "linux" else "orca"


def why_unavailable(browser: str | None) -> str | None:
    """Why Orca can't be used, or None."""
    return None if machine.find_program(command_name()) else f"{command_name()} is not on the PATH"


def show(target: Target) -> Viewer:
    """Make a tab, send it to the form and bring it forward."""
    match _run("tab", "create", "--url", "about:blank", stop_waiting=target.page_arrived):
        case {"browserPageId": str() | int() as found}:
            page = str(found)
        case _:
            raise LaunchError("Orca did not say which tab it had made")
    tab = Tab(page)
    try:
        if target.page_arrived():
            tab.close()
            return tab
        _run("goto", "--page", page, "--url", target.one_time_link(), stop_waiting=target.page_arrived)
    except (LaunchError, OSError):
        # `goto` waits for all that the page loads, so it can give up on a form that is showing.
        if not target.page_arrived():
            tab.close()
            raise
    # The form is open by now: a tab left in the background is better than a second form.
    with contextlib.suppress(LaunchError, OSError):
        _run("tab", "switch", "--page", page, "--focus", stop_waiting=target.page_arrived)
    return tab


def _run(*arguments: str, stop_waiting: Callable[[], bool]) -> object:
    """Run one command and give its result. Once `stop_waiting()` is true it has `STOP_TIMEOUT` left."""
    program = machine.find_program(command_name())
    if not program:
        raise LaunchError(f"{command_name()} is not on the PATH")
    lines: list[bytes] = []
    child = Child([program, *arguments, "--json"], on_line=lines.append)
    in_time = wait_until(lambda: child.ended or stop_waiting(), COMMAND_TIMEOUT)
    in_time = in_time and wait_until(lambda: child.ended, STOP_TIMEOUT)
    child.stop()
    try:
        reply = json.loads(b"".join(lines))
    except ValueError:
        reply = None
    match reply:
        case {"ok": True}:
            return reply.get("result")
        case {"error": {"message": str() as message} | (str() as message)}:
            raise LaunchError(f"Orca said: {message}")
    raise LaunchError(
        f"{child.name} {child.describe_exit() + ' and no result' if in_time else 'did not answer'}"
    )
