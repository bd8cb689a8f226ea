"""Putting the form in front of the person, when it is this interview's turn."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from interview import launchers
from interview.api.picking import Picking
from interview.runtime.access import Access
from interview.runtime.interview import Interview
from interview.store import files
from interview.store.home import Home
from interview.store.queue import Place

HANDOVER = 3.0
"""How long an interview whose turn has come waits for the last one's page, before it opens its own."""

_PICKER = launchers.Plan((), "The launcher `terminal` was asked for.")


class Showing:
    """One interview's launcher, and its place in the queue."""

    def __init__(
        self, interview: Interview, access: Access, home: Home, say: Callable[[str], None], *, patient: bool
    ) -> None:
        """A `patient` one waits for a page even if it is first: a resumed one's tab may still be open."""
        settings = interview.settings
        picks = settings.launcher == "terminal"
        self.plan = _PICKER if picks else launchers.plan(settings.launcher, settings.browser)
        self.place = Place(home, interview.record, screen=self.plan.local)
        self.queued = False
        """Whether another interview had the screen at the last tick."""
        self.failed = threading.Event()
        """Set once it is clear that nothing opens, so that only the URL leads to the form."""
        self._interview, self._access, self._home, self._say = interview, access, home, say
        self._viewer: launchers.Viewer | None = None
        self._thread: threading.Thread | None = None
        self._due: float | None = None
        self._patient = patient
        self._opened = False
        interview.hands_on = self.place.screen
        self._picking = Picking(interview, self._target, say, self.failed) if picks else None
        if not self.plan.launchers and not picks:
            self.failed.set()
        self.tick()

    def served(self) -> None:
        """The notice is out and the server is up, so the picker may take the terminal."""
        if self._picking:
            self._picking.start()

    def tick(self) -> None:
        """Look at the queue, and open the form if the time has come."""
        interview, place = self._interview, self.place
        if self._picking:
            self._picking.check()
        if self.failed.is_set() and place.screen:
            place.give_up_screen()
        place.look()
        interview.see_others(place.others)
        self.queued = place.screen and not place.take_turn()
        if self.queued:
            self._patient = True
            return
        interview.clock.start()
        if interview.pages.connections:
            self._opened, self._due = True, None
        elif self._needs_opening():
            self._due = self._due or time.monotonic() + (HANDOVER if self._patient else 0)
            if time.monotonic() >= self._due:
                self._opened, self._patient, self._due, interview.pages.left_for = True, True, None, None
                self._thread = threading.Thread(target=self._launch, name="interview-launcher", daemon=True)
                self._thread.start()
        else:
            self._due = None

    def finish(self) -> None:
        """Close what no page will close, and make way for the next interview."""
        if self._picking:
            self._picking.finish()
        if self._thread:
            self._thread.join(5)
        if self._viewer and not (self._viewer.follows_page and self._interview.shown_at_end):
            self._viewer.close()
        self.place.leave()

    def _needs_opening(self) -> bool:
        if self.failed.is_set() or self._picking:
            return False
        if left_for := self._interview.pages.left_for:
            # The person switched to another interview. If that one is over, nothing shows this one.
            return all(other.id != left_for for other in self.place.others)
        return not self._opened

    def _target(self) -> launchers.Target:
        interview = self._interview
        visits = interview.visits
        return launchers.Target(
            url=interview.record.local_url,
            one_time_link=self._access.one_time_link,
            title=interview.record.title,
            storage=window_storage(self._home),
            page_arrived=lambda: interview.visits > visits or interview.ended.is_set(),
            on_closed=lambda: interview.viewer_closed("other"),
            browser=interview.settings.browser,
            floating=interview.settings.floating,
        )

    def _launch(self) -> None:
        interview, target = self._interview, self._target()
        if self._viewer and not self._viewer.follows_page:
            self._viewer.close()
        self._viewer = launchers.launch(self.plan, target)
        if self._viewer:
            interview.hands_on = self._viewer.follows_page and self.place.screen
        elif not interview.ended.is_set():
            self.failed.set()
            hints = launchers.hints(interview.record.port)
            self._say("\n".join([f"Nothing could be opened. Answer at {interview.record.url} ", *hints]))


def window_storage(home: Home) -> Path | None:
    """The window's own folder, if it can be made."""
    with suppress(OSError):
        return files.make_folder(home.window)
    return None
