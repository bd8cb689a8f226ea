"""The controlling terminal, which is still there when stdin and stdout are pipes."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from interview.errors import UsageError

if sys.platform == "win32":
    from interview.terminal import windows as system
else:
    from interview.terminal import posix as system

if TYPE_CHECKING:
    from prompt_toolkit.input import Input
    from prompt_toolkit.output import Output

_in_use = threading.Lock()


def check() -> None:
    """Raise `UsageError` unless the picker can run here."""
    Device().close()


class Device:
    """An open terminal."""

    def __init__(self) -> None:
        try:
            self._descriptor = os.open(system.PATH, os.O_RDWR)
        except OSError:
            raise _unusable("this process has none") from None
        if obstacle := system.obstacle(self._descriptor):
            self.close()
            raise _unusable(obstacle)

    def close(self) -> None:
        """Let go of it."""
        os.close(self._descriptor)

    def is_there(self) -> bool:
        """False after a hang-up."""
        return system.is_there(self._descriptor)

    @contextmanager
    def turn(self, give_up: Callable[[float], bool]) -> Iterator[None]:
        """Wait until no other picker has the terminal, or until `give_up(seconds)`, which waits, is true."""
        while not self._take():
            if give_up(0.1):
                yield
                return
        try:
            yield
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
