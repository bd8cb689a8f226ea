"""Interviews by their id, whichever process asked them."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import partial
from typing import Any

from interview import launchers
from interview.api import addresses, launching
from interview.model import report
from interview.model.outcome import Outcome
from interview.runtime import lookup
from interview.store.interviews import InterviewStore, Record
from interview.store.project import project_folder
from interview.store.queue import stopped_process
from interview.system.errors import InterviewError, UsageError
from interview.system.locks import Lock
from interview.system.logs import log
from interview.system.settings import Settings

POLL = 0.1


class StoredInterview:
    """An interview on disk, which may be open in this process or another, or have ended."""

    def __init__(self, id: str) -> None:
        """Raises `UsageError` if there is none with this id."""
        self._store = InterviewStore.find(id)
        self.id = id

    @property
    def url(self) -> str:
        """Where its latest attempt is, or was, served."""
        return addresses.url_of(self._store.record())

    @property
    def approval(self) -> object:
        """The value that approves, if it asks for a verdict."""
        return self._store.record().approval

    def result(self) -> Outcome | None:
        """How it ended, or None while it is open."""
        return lookup.result_of(self._store)

    @contextmanager
    def awaited(self) -> Iterator[Callable[[], None]]:
        """Let the page say that somebody receives the answers. Call what this gives at each look."""
        waiter, held = Lock(self._store.waiter.path), False

        def renew() -> None:
            nonlocal held
            with suppress(OSError):
                held = held or waiter.acquire()

        try:
            yield renew
        finally:
            waiter.release()

    def wait(self, timeout: float | None, stop: Callable[[], object] = bool) -> Outcome | None:
        """The result, or None if it is still open after `timeout` seconds, or once `stop()` is true."""
        deadline = time.monotonic() + (math.inf if timeout is None else timeout)
        with self.awaited() as renew:
            while (outcome := self.result()) is None and time.monotonic() < deadline and not stop():
                renew()
                time.sleep(max(0, min(POLL, deadline - time.monotonic())))
        return outcome

    def cancel(self) -> Outcome:
        """Abort it if it is open, and return its result."""
        if self.result() is None:
            self._check_running()
            with suppress(InterviewError):  # It may have ended this instant.
                self._request("POST", "abort")
        outcome = self.wait(5)
        if outcome is None:
            raise InterviewError(f"The process that serves interview {self.id} doesn't respond.")
        return outcome

    def unseen_notice(self) -> str | None:
        """The URL and how to reach it, if nothing has opened and no page has come."""
        with suppress(InterviewError):
            status = self._request("GET", "status", timeout=1)
            if status["launcher"] in ("none", "inbox") and not (status["visits"] or status["pages"]):
                record = self._store.record()
                return "\n".join(
                    [*addresses.announcement(record), *addresses.hints(record, can_add_flags=False)]
                )
        return None

    def show(self, settings: Settings, stop: Callable[[], object] = bool) -> None:
        """Open a window, a tab or the picker on it. That gives up once `stop()` is true."""
        if outcome := self.result():
            command = "wait" if outcome.status == "completed" else "resume"
            raise UsageError(
                f"Interview {self.id} has ended ({outcome.status}). Try `interview {command} {self.id}`."
            )
        self._check_running()
        if settings.launcher == "terminal":
            return self.pick(settings, stop)
        record = self._store.record()
        log.info("\n".join(addresses.announcement(record)))
        viewer = launchers.launch(launching.plan(settings), self._target(record, settings, stop))
        if viewer is None:
            for hint in addresses.hints(record, can_add_flags=True):
                log.info(hint)
        elif not viewer.follows_page:
            # Such a viewer lives only as long as the process that opened it.
            try:
                while self.result() is None and not stop():
                    time.sleep(POLL)
            finally:
                viewer.close()
        return None

    def pick(self, settings: Settings, stop: Callable[[], object], *, can_leave: bool = False) -> None:
        """Block while the picker shows it. With `can_leave`, a key leaves it open."""
        from interview import terminal

        terminal.check()
        record = self._store.record()
        with stopping_when(stop) as stopping:
            target = partial(self._target, record, settings, stop)
            launching.run_picker(record, settings, target, stopping, can_leave=can_leave)

    def _check_running(self) -> None:
        """A stopped process takes requests and answers none, so they would only time out."""
        if pid := stopped_process(self._store.home, self.id):
            raise InterviewError(
                f"The process of interview {self.id} is stopped, as by Ctrl+Z. "
                f"`fg` in its terminal, or `kill -CONT {pid}`, lets it go on."
            )

    def _target(self, record: Record, settings: Settings, stop: Callable[[], object]) -> launchers.Target:
        visits = self._request("GET", "status")["visits"]

        def page_arrived() -> bool:
            try:
                return bool(stop() or self._request("GET", "status")["visits"] > visits)
            except InterviewError:
                return True

        def on_closed() -> None:
            with suppress(InterviewError):
                self._request("POST", "closed?viewer=other")

        return launching.target(
            self._store,
            record,
            self._store.form(),
            settings,
            one_time_link=lambda: str(self._request("POST", "link")["link"]),
            page_arrived=page_arrived,
            on_closed=on_closed,
        )

    def _request(self, method: str, action: str, timeout: float = 10) -> Any:
        from interview.system import loopback

        return loopback.request(method, self._store.record().local_url + action, timeout=timeout)


@contextmanager
def stopping_when(stop: Callable[[], object]) -> Iterator[threading.Event]:
    """An event that is set once `stop()` is true."""
    stopping = threading.Event()

    def watch() -> None:
        while not stopping.wait(POLL) and not stop():
            pass
        stopping.set()

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield stopping
    finally:
        stopping.set()


def still_open(id: str, url: str) -> dict[str, Any]:
    """The result that a command or a host gives before the end."""
    return report.still_open(id, url)


def listing() -> list[dict[str, Any]]:
    """The open and the unfinished interviews, oldest first."""
    return [
        {
            "id": record.id,
            "status": outcome.status if outcome else "open",
            "title": record.title,
            "project": record.project,
            "branch": record.branch,
            "created": datetime.fromtimestamp(record.created).astimezone().isoformat(timespec="seconds"),
            "url": None if outcome else addresses.url_of(record),
            "recovery": outcome and outcome.recovery,
        }
        for record, outcome in lookup.open_and_unfinished()
    ]


def this_project() -> str:
    """The project of the working folder, as `listing` names it."""
    return project_folder()


def latest(*, is_open: bool) -> str:
    """The id of this project's latest open interview, or of its latest unfinished one."""
    project = project_folder()
    for record, outcome in reversed(lookup.open_and_unfinished()):
        if record.project == project and (outcome is None) == is_open:
            return record.id
    kind = "open" if is_open else "unfinished"
    raise UsageError(f"{project} has no {kind} interview. `interview list` shows those of every project.")
