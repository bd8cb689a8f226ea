"""Writing to a terminal or a pipe: always UTF-8, and never raising."""

import os
import sys
from contextlib import suppress
from typing import TextIO

from interview.system.text import well_formed


def write(stream: TextIO | None, text: str) -> OSError | None:
    """Write one line, whatever the console's code page is. Returns the error, if the system refused it."""
    if stream is None:
        return None
    line = well_formed(f"{text}\n")
    try:
        stream.flush()
        if hasattr(stream, "buffer"):
            stream.buffer.write(line.encode())
        else:
            stream.write(line)
        stream.flush()
    except ValueError:  # It has been closed.
        pass
    except OSError as error:
        # What is left in the buffer would fail again as Python exits, and turn its status into 120.
        with suppress(OSError, ValueError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), stream.fileno())
        return error
    return None


def ring() -> None:
    """Ring the bell, if stderr is a terminal."""
    with suppress(OSError, ValueError):
        if sys.stderr and sys.stderr.isatty():
            sys.stderr.write("\a")
            sys.stderr.flush()
