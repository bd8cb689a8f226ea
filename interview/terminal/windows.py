"""The console on Windows."""

import ctypes
import msvcrt
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes.wintypes import HANDLE
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from prompt_toolkit.input import Input
    from prompt_toolkit.output import Output

assert sys.platform == "win32"

PATH = "CONIN$"

_STD_INPUT, _STD_OUTPUT = -10, -11
_kernel = ctypes.WinDLL("kernel32")
_kernel.GetStdHandle.restype = HANDLE


def why_unusable(descriptor: int) -> str | None:
    """Any console will do."""
    return None


def is_connected(descriptor: int) -> bool:
    """A console that closes takes its processes with it."""
    return True


def lock(descriptor: int) -> bool:
    """A console can't be locked against other processes, so it is ours."""
    return True


def unlock(descriptor: int) -> None:
    """There is no lock to give up."""


@contextmanager
def streams(descriptor: int) -> Iterator[tuple["Input", "Output"]]:
    """The console as prompt_toolkit's input and output."""
    from prompt_toolkit.input.win32 import Win32Input
    from prompt_toolkit.output import create_output

    with (
        # Python opens a console for reading or for writing, never both. Its handle can still be queried.
        Path("CONOUT$").open("w", encoding="utf-8") as screen,
        _as_standard(_STD_INPUT, descriptor),
        _as_standard(_STD_OUTPUT, screen.fileno()),
    ):
        _kernel.FlushConsoleInputBuffer(HANDLE(msvcrt.get_osfhandle(descriptor)))
        keys = Win32Input()
        try:
            yield keys, create_output(screen)
        finally:
            keys.close()


@contextmanager
def _as_standard(which: int, descriptor: int) -> Iterator[None]:
    """prompt_toolkit finds the console by the standard handles, which may be pipes.

    `sys.stdin` and `sys.stdout` have handles of their own, and don't notice.
    """
    before = _kernel.GetStdHandle(which)
    _kernel.SetStdHandle(which, HANDLE(msvcrt.get_osfhandle(descriptor)))
    try:
        yield
    finally:
        _kernel.SetStdHandle(which, HANDLE(before))
