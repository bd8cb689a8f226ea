"""The thread of an open interview, in which its event loop and its server run."""

import atexit
import os
import socket
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING

from interview.api.launching import Launcher
from interview.model.draft import Draft
from interview.model.outcome import Outcome
from interview.model.report import Ending
from interview.runtime import events
from interview.runtime.setup import Setup
from interview.system.errors import InterviewError

if TYPE_CHECKING:
    from interview.assistant.model import Model

ABORT_TIMEOUT = 15

_running: set["Runner"] = set()


class Runner:
    """`done` hands the loop's future over to other threads, once the port and the locks are free."""

    def __init__(
        self, setup: Setup, launcher: Launcher, listener: socket.socket, model: "Model | None"
    ) -> None:
        self.setup, self.launcher, self.listener = setup, launcher, listener
        self.model = model
        self.done: Future[Outcome] = Future()
        self.done.set_running_or_notify_cancel()  # So that one who gives up waiting can't cancel it for all.
        self.final_draft: Draft = {}
        self.connections: Callable[[], list[int]] = list
        """Lists the descriptors of the server's connections."""

    def start(self) -> None:
        """Serve the form until it ends."""
        _running.add(self)
        threading.Thread(target=self._work, name="interview", daemon=True).start()

    def abort(self) -> None:
        """End the interview unless it has ended, and wait until it is tidied up."""
        self.setup.channel.send(events.Ended(Ending("aborted")))
        with suppress(TimeoutError):
            self.done.exception(ABORT_TIMEOUT)

    def _work(self) -> None:
        try:
            with ExitStack() as last:
                last.callback(_running.discard, self)
                last.callback(self.setup.store.lock.release)
                last.callback(self.setup.queue.leave, self.setup.record.id)
                last.callback(self.launcher.finish)
                last.callback(self.listener.close)
                from interview.api.serving import serve

                outcome = serve(self)
            if self.launcher.failure and outcome.status == "aborted":
                raise self.launcher.failure
        except Exception as error:
            failure = InterviewError(f"The interview failed: {error!r}")
            failure.__cause__ = error
            self.done.set_exception(failure)
        else:
            self.done.set_result(outcome)


@atexit.register
def abort_all() -> None:
    """End this process's open interviews, so that each leaves a result and a recovery file."""
    for runner in list(_running):
        runner.abort()


def _disown_in_child() -> None:
    """A forked child has none of the threads. It must neither keep the port nor end the interviews."""
    for runner in _running:
        # Replaced and not closed, since the objects that own these numbers may yet close them.
        with suppress(OSError), open(os.devnull, "rb") as nothing:  # noqa: PTH123
            for descriptor in (runner.listener.fileno(), *runner.connections()):
                if descriptor >= 0:
                    os.dup2(nothing.fileno(), descriptor, inheritable=False)
    _disowned.extend(_running)
    _running.clear()


_disowned: list[Runner] = []
"""Kept from the garbage collector, which would tear down a loop whose poller the parent shares."""

if sys.platform != "win32":
    os.register_at_fork(after_in_child=_disown_in_child)
