"""Starts other programs so that they neither disturb the caller nor leave anything behind."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import IO

from interview.launchers.base import LaunchError


class Child:
    """A program with no share in the caller's terminal or streams, reaped by a thread when it ends."""

    def __init__(
        self,
        command: Sequence[str],
        *,
        env: Mapping[str, str] | None = None,
        listens: bool = False,
        on_line: Callable[[bytes], None] | None = None,
        errors: IO[bytes] | None = None,
    ) -> None:
        """Start it. If it `listens` it takes `send`; its output goes to `on_line`, its stderr to `errors`."""
        self.name = Path(command[0]).name
        self._sending = threading.Lock()
        self._reaped = threading.Event()
        # A session or a console of its own keeps the terminal's Ctrl+C and hang-up away from it.
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
        try:
            self._process = subprocess.Popen(
                command,
                env=env,
                stdin=subprocess.PIPE if listens else subprocess.DEVNULL,
                stdout=subprocess.PIPE if on_line else subprocess.DEVNULL,
                stderr=errors or subprocess.DEVNULL,
                start_new_session=True,
                creationflags=flags,
            )
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise LaunchError(f"{self.name} could not be started ({reason})") from error
        threading.Thread(target=self._reap, args=(on_line,), name="interview-child", daemon=True).start()

    @property
    def ended(self) -> bool:
        """True once it has exited and all of its output has been read."""
        return self._reaped.is_set()

    @property
    def status(self) -> int | None:
        """Its exit status, or None while it runs."""
        return self._process.poll()

    def ending(self) -> str:
        """How it ended, in words."""
        status = self.status or 0
        return f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"

    def send(self, line: str) -> None:
        """Write a line to its stdin. A program that has gone is noticed by its exit, not here."""
        with self._sending, contextlib.suppress(OSError, ValueError):
            if stdin := self._process.stdin:
                stdin.write(line.encode() + b"\n")
                stdin.flush()

    def hang_up(self) -> None:
        """Close its stdin."""
        with self._sending, contextlib.suppress(OSError):
            if self._process.stdin:
                self._process.stdin.close()

    def stop(self, grace: float = 0) -> None:
        """Give it `grace` seconds to end by itself, then kill it and whatever it started."""
        if self._reaped.wait(grace):
            return
        with contextlib.suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        self._reaped.wait(1)

    def _reap(self, on_line: Callable[[bytes], None] | None) -> None:
        try:
            if on_line and self._process.stdout:
                with self._process.stdout as lines:
                    for line in lines:
                        on_line(line)
        finally:
            self._process.wait()
            self.hang_up()
            self._reaped.set()


def wait_until(condition: Callable[[], object], seconds: float) -> bool:
    """Wait for something that can only be polled. False if the time ran out."""
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() >= deadline:
            return False
        time.sleep(0.01)
    return True


def output_of(command: Sequence[str], seconds: float = 1) -> str:
    """What a quick command prints: nothing if it is missing, and what it had printed if it hangs."""
    lines: list[bytes] = []
    with contextlib.suppress(LaunchError):
        Child(command, on_line=lines.append).stop(grace=seconds)
    return b"".join(lines).decode(errors="replace")
