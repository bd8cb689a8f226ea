"""Writing to a terminal or a pipe: always UTF-8, never raising, and with no control sequences."""

import re
import sys
from contextlib import suppress
from typing import TextIO

_CONTROL = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]"  # colours and cursor moves
    r"|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)"  # titles, links and the clipboard
    r"|[\x00-\x08\x0b-\x1f\x7f-\x9f]"
)


def plain(text: str) -> str:
    """The text without anything that a terminal would obey. Tabs and line feeds stay."""
    return _CONTROL.sub("", text)


def write(stream: TextIO | None, text: str) -> None:
    """Write one line, whatever the console's code page is, and even if nobody is reading any more."""
    if stream is None:
        return
    with suppress(OSError, ValueError):
        stream.flush()
        if hasattr(stream, "buffer"):
            stream.buffer.write(f"{text}\n".encode(errors="replace"))
        else:
            stream.write(f"{text}\n")
        stream.flush()


def say(text: str) -> None:
    """Tell whoever is watching, on stderr."""
    write(sys.stderr, plain(text))


def ring() -> None:
    """Ring the bell, if stderr is a terminal."""
    with suppress(OSError, ValueError):
        if sys.stderr and sys.stderr.isatty():
            sys.stderr.write("\a")
            sys.stderr.flush()
