"""The controlling terminal, which is still there when stdin and stdout are pipes."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from interview.system.errors import UsageError

if sys.platform == "win32":
    from interview.terminal import windows as system
else:
    from interview.terminal import posix as system

if TYPE_CHECKING:
    from prompt_toolkit.input import Input
    from prompt_toolkit.output import Output

_in_use = threading.Lock()


class Device:
    """An open terminal. Raises `UsageError` if there is none that the picker can use."""

    def __init__(self) -> None:
        try:
            self._descriptor = os.open(system.PATH, os.O_RDWR)
        except OSError:
            raise _unusable("this process has none") from None
        if reason := system.why_unusable(self._descriptor):
            self.close()
            raise _unusable(reason)

    def close(self) -> None:
        """Let go of it."""
        os.close(self._descriptor)

    def is_connected(self) -> bool:
        """False after a hang-up."""
        return system.is_connected(self._descriptor)

    @contextmanager
    def exclusive(self, stop: threading.Event) -> Iterator[bool]:
        """Wait until no other picker has the terminal, or until `stop`. Yields whether it had to wait."""
        waited = False
        while not self._take():
            waited = True
            if stop.wait(0.1):
                yield waited
                return
        try:
            yield waited
        finally:
            system.unlock(self._descriptor)
            _in_use.release()

    @contextmanager
    def streams(self) -> Iterator[tuple["Input", "Output"]]:
        """Its keys and its screen. Whatever was typed before is dropped: it was meant for something else."""
        with system.streams(self._descriptor) as opened:
            yield opened

    def _take(self) -> bool:
        if not _in_use.acquire(blocking=False):
            return False
        if system.lock(self._descriptor):
            return True
        _in_use.release()
        return False


def _unusable(reason: str) -> UsageError:
    return UsageError(
        f"The terminal launcher needs a terminal, and {reason}. "
        "Use another launcher: auto, window, browser, glimpse, orca, or none, which only prints the URL."
    )
