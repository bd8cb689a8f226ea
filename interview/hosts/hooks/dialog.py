"""Noticing that Claude Code's own dialog has been answered, after which it leaves the hook running.

The next event comes only when the command has ended. The status file of its session changes at once, but
isn't documented, so this is no more than a shortcut.
"""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path


def answer_watcher() -> Callable[[], bool]:
    """A function to poll. It is true once the session has been seen waiting, and waits no longer."""
    folder = os.environ.get("CLAUDE_CONFIG_DIR") or os.path.expanduser("~/.claude")  # noqa: PTH111
    file = Path(folder, "sessions", f"{os.environ.get('CLAUDE_PID', os.getppid())}.json")
    has_waited = False

    def is_answered() -> bool:
        nonlocal has_waited
        with suppress(OSError, ValueError, LookupError, TypeError):
            is_waiting: bool = json.loads(file.read_bytes())["status"] == "waiting"
            has_waited |= is_waiting
            return has_waited and not is_waiting
        return False

    return is_answered
