"""An open interview, as the page and the picker work on it. Safe to use from any thread."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal

from interview.errors import Refusal
from interview.model.draft import Draft, normalize_text
from interview.model.evaluation import problems
from interview.model.outcome import Outcome
from interview.runtime.clock import Clock
from interview.runtime.editing import Editing
from interview.runtime.keeper import Keeper
from interview.runtime.pages import Connection, Pages
from interview.runtime.states import TRANSITIONS, Event, Status
from interview.store.queue import Ticket
from interview.store.recovery import Offer

Caller = Literal["waiting", "collecting", "gone"]
"""Whether whoever asked is blocked on the result, will fetch it by id, or has stopped waiting."""
Delivery = Literal["sent", "handed", "saved", "undelivered", "unsaved"]
Listener = Callable[[str | None, str | None], None]
"""Told the id of the question that changed (None for anything else) and the page that changed it."""


class Interview:
    """One attempt at an interview, from its opening to its first ending."""

    def __init__(
        self, keeper: Keeper, items: Draft, caller: Caller, now: Callable[[], float] = time.monotonic
    ) -> None:
        self._lock = threading.RLock()
        self._keeper = keeper
        self._caller = caller
        self._listeners: list[Listener] = []
        self.record = keeper.record
        self.form = keeper.form
        self.settings = keeper.settings
        self.draft = Editing(keeper, items, self._lock, self._announce)
        self.clock = Clock(keeper.settings.timeout, now)
        self.pages = Pages(now)
        self.status: Status = "open"
        self.outcome: Outcome | None = None
        self.delivery: Delivery | None = None
        self.ended = threading.Event()
        self.visits = 0
        """How often the page has been served, by which a launcher knows that it worked."""
        self.shown_at_end = False
        self.language = "en"
        """That of the latest page, for a snapshot's own words."""
        self.offer: Offer | None = None
        self.others: list[Ticket] = []
        self.hands_on = False
        """Whether the page goes on to the next queued interview after a submit."""

    @property
    def behind(self) -> bool:
        """Whether some of the draft couldn't be written to disk."""
        return self._keeper.behind

    @contextmanager
    def listen(self, listener: Listener) -> Iterator[None]:
        """Call `listener` at every change, in the thread that made it. It must not block."""
        with self._lock:
            self._listeners.append(listener)
        try:
            yield
        finally:
            with self._lock:
                self._listeners.remove(listener)

    @contextmanager
    def connected(self, page: str, viewer: str) -> Iterator[None]:
        """Count a page, or the picker, as showing this interview."""
        connection = Connection(page, viewer)
        with self._changing():
            if self.pages.connect(connection):
                self.clock.reset()
        try:
            yield
        finally:
            with self._changing():
                self.pages.drop(lambda other: other is connection)

    @contextmanager
    def busy(self) -> Iterator[None]:
        """Hold the clock while the person waits for something."""
        with self._changing():
            self.clock.holds += 1
        try:
            yield
        finally:
            with self._changing():
                self.clock.holds -= 1
                self.clock.reset()

    def active(self) -> None:
        """The person did something."""
        with self._changing():
            self.clock.reset()

    def claim(self, page: str) -> None:
        """Make a page the one that edits."""
        with self._changing():
            if any(connection.page == page for connection in self.pages.connections):
                self.pages.editor = page

    def goodbye(self, page: str, to: str | None = None) -> None:
        """A page is going away, perhaps `to` another interview."""
        with self._changing():
            self.pages.goodbye(page, to)

    def viewer_closed(self, viewer: str) -> None:
        """The person closed a window. That cancels, unless the form is showing somewhere else."""
        with self._changing():
            self.pages.drop(lambda connection: connection.viewer == viewer)
            if not self.pages.connections:
                self._end("leave")

    def see_others(self, others: list[Ticket]) -> None:
        """Note which other interviews are open."""
        if others != self.others:
            with self._changing():
                self.others = others

    def restore(self) -> None:
        """Accept the offer of an earlier draft."""
        with self._changing():
            offer, self.offer = self.offer, None
        if offer:
            self.draft.adopt(offer.draft)

    def save_snapshot(self) -> str:
        """Write a snapshot, and return the path of its page."""
        with self._lock:
            return self._keeper.snapshot(self.draft.items(), self.language)

    def submit(self) -> dict[str, Refusal]:
        """Complete the interview, or return what stands in the way, by question id."""
        with self._lock:
            found = problems(self.form, self.draft.items()) if self.status == "open" else {}
            if not found:
                self._end("submit")
            return found

    def cancel(self, reason: str = "") -> None:
        """The person doesn't want to answer."""
        self._end("cancel", normalize_text(reason))

    def abort(self) -> None:
        """The caller no longer wants the answers."""
        self._end("abort")

    def tick(self) -> None:
        """End the interview if its time is up, or if its last page has left for good."""
        with self._lock:
            if self.pages.abandoned():
                self._end("leave")
            elif self.clock.expired(watched=bool(self.pages.connections)):
                self._end("expire")

    def _end(self, event: Event, reason: str = "") -> None:
        with self._lock:
            ending = TRANSITIONS.get((self.status, event))
            if ending is None:
                return
            # Asked first, since a waiter leaves as soon as the result is there.
            awaited = self._caller == "waiting" or self._keeper.folder.waiter.is_held()
            self.outcome = self._keeper.finish(ending, self.draft.items(), reason, self.language)
            if ending == "completed":
                self.delivery = self._delivery(awaited=awaited)
            self.draft.closed = True
            self.shown_at_end = bool(self.pages.connections or self.pages.left_for)
            self.status = ending
            self._announce()
            self.ended.set()

    def _delivery(self, *, awaited: bool) -> Delivery:
        if not self._keeper.result_stored:
            return "handed" if self._caller == "waiting" else "unsaved"
        if awaited:
            return "sent"
        return "saved" if self._caller == "collecting" else "undelivered"

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            yield
            self._announce()

    def _announce(self, id: str | None = None, by: str | None = None) -> None:
        if by is not None:
            self.clock.reset()
        for listener in self._listeners:
            listener(id, by)
