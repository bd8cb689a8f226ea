"""The terminal on Linux and macOS."""

import fcntl
import os
import sys
import termios
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING

from interview.system import processes
from interview.terminal import watchdog

if TYPE_CHECKING:
    from prompt_toolkit.input import Input
    from prompt_toolkit.output import Output

assert sys.platform != "win32"

PATH = "/dev/tty"


def why_unusable(descriptor: int) -> str | None:
    """Why this terminal won't do."""
    if os.environ.get("TERM") == "dumb":
        return "this one can't move its cursor (TERM is dumb)"
    if not is_connected(descriptor) or os.tcgetpgrp(descriptor) != os.getpgrp():
        # The system would stop the whole process, clock and all, at its first use of the terminal.
        return "this process runs in the background of one"
    return None


def is_connected(descriptor: int) -> bool:
    """False after a hang-up."""
    try:
        os.tcgetpgrp(descriptor)
    except OSError:
        return False
    return True


def lock(descriptor: int) -> bool:
    """Claim the terminal, unless another process has. Where devices can't be locked, it is ours."""
    try:
        # Every terminal is the same /dev/tty to a lock, so each session takes a byte of its own.
        fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, os.getsid(0))
    except OSError as error:
        return not isinstance(error, BlockingIOError)
    return True


def unlock(descriptor: int) -> None:
    """Give up the claim."""
    with suppress(OSError):
        fcntl.lockf(descriptor, fcntl.LOCK_UN, 1, os.getsid(0))


@contextmanager
def streams(descriptor: int) -> Iterator[tuple["Input", "Output"]]:
    """The terminal as prompt_toolkit's input and output."""
    from prompt_toolkit.input.vt100 import Vt100Input
    from prompt_toolkit.output.vt100 import Vt100_Output

    with (
        _reset_if_killed(descriptor),
        open(descriptor, encoding="utf-8", closefd=False) as keys,
        open(descriptor, "w", encoding="utf-8", closefd=False) as screen,
    ):
        with suppress(termios.error):
            termios.tcflush(descriptor, termios.TCIFLUSH)
        yield Vt100Input(keys), Vt100_Output.from_pty(screen, term=os.environ.get("TERM"))


@contextmanager
def _reset_if_killed(descriptor: int) -> Iterator[None]:
    with ExitStack() as stack:
        # Where no process can be started, the picker is still of use.
        with suppress(OSError, termios.error):
            child = processes.start_module(
                watchdog.__name__,
                *watchdog.arguments(descriptor),
                stdin=processes.PIPE,
                stdout=descriptor,
                keep_terminal=True,
            )
            stack.callback(child.stop)
        yield
