"""Syntax colours in bounded time.

Lexers are regular expressions. On the wrong input one match takes minutes, and holds the GIL, so that no
thread or signal handler runs. Only a process can be stopped then, and so the lexers run in a child.
"""

import json
import os
import sys
import threading
import time
from queue import Empty, SimpleQueue

from interview.system import processes

LEXER_TIMEOUT = 2.0
"""Seconds for one piece of code."""
BUDGET = 4.0
"""Seconds for all code in one `BUDGET_PERIOD`, so that many slow pieces don't add up."""
BUDGET_PERIOD = 15.0
START_TIMEOUT = 5.0
IDLE_TIMEOUT = 15.0
"""A child that has been idle this long is replaced. It ends by itself a little later."""


class Highlighter:
    """Starts the child on demand, and asks it. Any thread may call it."""

    def __init__(self, lexer_timeout: float = LEXER_TIMEOUT, budget: float = BUDGET) -> None:
        self._lexer_timeout, self._budget = lexer_timeout, budget
        self._failed: set[int] = set()
        self.reset()

    def reset(self) -> None:
        """Start afresh, with no child. A forked process must not share its parent's."""
        self._lock = threading.Lock()
        self._child: processes.Child | None = None
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        self._spent = self._period_end = self._last_used = 0.0

    def tokens(self, source: str, lang: str | None, file: str | None) -> list[tuple[str, str]]:
        """The source's pieces, each after its colour. Empty if it has to be shown plain."""
        request = json.dumps([source, lang, file]).encode() + b"\n"
        with self._lock:
            started = time.monotonic()
            if started >= self._period_end:
                self._spent, self._period_end = 0.0, started + BUDGET_PERIOD
            if self._spent >= self._budget or hash(request) in self._failed:
                return []
            reply = self._ask(request)
            self._last_used = time.monotonic()
            self._spent += self._last_used - started
            if not reply:
                self._failed.add(hash(request))
                return []
        pieces, start = [], 0
        for colour, length in json.loads(reply):
            if text := source[start : start + length]:
                pieces.append((colour, text))
            start += length
        return pieces

    def _ask(self, request: bytes) -> bytes | None:
        if self._child and (self._child.ended or time.monotonic() - self._last_used > IDLE_TIMEOUT):
            self._stop()
        try:
            self._child = self._child or self._start()
            self._child.send(request)
            reply = self._replies.get(timeout=START_TIMEOUT + self._lexer_timeout)
        except (processes.StartError, Empty):
            reply = b""
        if reply.startswith(b"[") and reply.endswith(b"\n"):
            return reply
        self._stop()
        return None

    def _start(self) -> processes.Child:
        replies = self._replies = SimpleQueue()
        return processes.start_module(
            "interview.markup.lexing",
            str(self._lexer_timeout),
            str(IDLE_TIMEOUT + START_TIMEOUT),
            stdin=processes.PIPE,
            on_line=replies.put,
            on_exit=lambda: replies.put(b""),
        )

    def _stop(self) -> None:
        if self._child:
            self._child.stop()
        self._child = None


highlighter = Highlighter()
"""The one that this process uses."""

if sys.platform != "win32":
    os.register_at_fork(after_in_child=highlighter.reset)
