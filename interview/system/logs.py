"""The private logger, for notices and warnings on stderr.

It stands outside logging's tree, so the calling program's configuration neither silences nor records it:
a notice holds the form's secret URL.
"""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from interview.system import console
from interview.system.text import printable

recipient: ContextVar[Callable[[str], object] | None] = ContextVar("recipient", default=None)
"""In the server: takes the messages that are meant for a caller's stderr. Any thread may call it."""


class _Stderr(logging.Handler):
    captured: list[str] | None = None

    def emit(self, record: logging.LogRecord) -> None:
        message = printable(self.format(record))
        if take := recipient.get():
            take(message)
        elif self.captured is None:
            console.write(sys.stderr, message)
        else:
            self.captured.append(message)


_handler = _Stderr()
log = logging.Logger("interview", logging.INFO)
log.manager = logging.Manager(logging.RootLogger(logging.INFO))  # Out of `logging.disable`'s reach.
log.addHandler(_handler)


@contextmanager
def captured() -> Iterator[list[str]]:
    """Collect the messages of every thread in a list, in place of writing them."""
    messages: list[str] = []
    before, _handler.captured = _handler.captured, messages
    try:
        yield messages
    finally:
        _handler.captured = before
