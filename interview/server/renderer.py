"""Rendering off the event loop: in a thread, or for a large form in a process of its own.

A thread shares the interpreter with every other form's requests, and the memory that it took stays ours.
"""

import faulthandler
import pickle
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec, TypeVar

from anyio import CapacityLimiter, to_thread

from interview.model.form import Form
from interview.system import processes

LARGE_FROM = 400_000
"""Bytes of JSON, in the form and its earlier rounds."""
IDLE_TIMEOUT = 60
"""Seconds after which the process ends by itself."""

P = ParamSpec("P")
T = TypeVar("T")


class RenderingError(Exception):
    """The process failed. The message is its traceback."""


class Renderer:
    """Calls functions of one form."""

    def __init__(self, form: Form, size: int) -> None:
        self.is_large = size >= LARGE_FROM and processes.can_start_modules()
        self._form = form
        self._child: processes.Child | None = None
        self._lock = threading.Lock()

    async def run(self, function: Callable[Concatenate[Form, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a module's function with the form, and arguments that can be pickled."""

        def job() -> T:
            if not self.is_large:
                return function(self._form, *args, **kwargs)
            result: T = self._in_child(function, args, kwargs)
            return result

        # Outside the shared limit on threads, which every save needs.
        return await to_thread.run_sync(job, limiter=CapacityLimiter(1))

    def release(self) -> None:
        """End the process, once it is idle. The next call starts another."""

        def stop_when_idle() -> None:
            with self._lock:
                self._stop()

        if self._child:
            threading.Thread(target=stop_when_idle, daemon=True).start()

    def _in_child(self, *job: object) -> Any:
        with self._lock:
            reply = self._ask(job)
            if reply is None:  # There was none, or it has ended by itself.
                self._child = processes.start_module(__name__, stdin=processes.PIPE, stdout=processes.PIPE)
                self._child.send(pickle.dumps(self._form))
                reply = self._ask(job)
        succeeded, result = reply or (False, "Its process ended unexpectedly.")
        if not succeeded:
            raise RenderingError(result)
        return result

    def _ask(self, job: object) -> tuple[bool, Any] | None:
        if self._child and self._child.stdout:
            self._child.send(pickle.dumps(job))
            with suppress(EOFError, pickle.UnpicklingError):
                reply: tuple[bool, Any] = pickle.load(self._child.stdout)
                return reply
        self._stop()
        return None

    def _stop(self) -> None:
        if self._child and self._child.stdout:
            self._child.stop()
            self._child.stdout.close()
        self._child = None


def _serve() -> None:
    form = pickle.load(sys.stdin.buffer)
    while True:
        faulthandler.dump_traceback_later(IDLE_TIMEOUT, exit=True)
        function, args, kwargs = pickle.load(sys.stdin.buffer)
        faulthandler.cancel_dump_traceback_later()
        try:
            reply = True, function(form, *args, **kwargs)
        except Exception:
            reply = False, traceback.format_exc()
        pickle.dump(reply, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    with suppress(EOFError):
        _serve()
