"""Putting a form in front of the person: the launchers or the picker, each in a thread of its own."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from interview import launchers
from interview.api import addresses
from interview.model.form import Form
from interview.model.report import Ending
from interview.question_types.compact import is_compact
from interview.runtime import clock, events
from interview.runtime.access import Access
from interview.runtime.setup import Setup
from interview.runtime.state import Launcher as LauncherState
from interview.store import files
from interview.store.inbox import InboxStore
from interview.store.interviews import InterviewStore, Record
from interview.store.state_folder import StateFolder
from interview.system.logs import log
from interview.system.settings import Settings

INBOX_POLL = 1.0
INBOX_TIMEOUT = 15.0
"""How long a form waits for somebody to come back to the inbox. A tab tries again within ten seconds."""


def plan(settings: Settings) -> launchers.Plan:
    """The launchers to try, and why. The picker is none of them."""
    if settings.launcher == "terminal":
        return launchers.Plan((), "The launcher `terminal` was asked for.")
    return launchers.plan(settings.launcher, settings.browser)


def plan_for_new(settings: Settings) -> launchers.Plan:
    """The same for a form that starts to wait. Somebody who has the inbox open sees it there."""
    if settings.launcher in ("auto", "none") and InboxStore().is_watched():
        return launchers.Plan((), "Somebody has the inbox open, and it lists the form.", in_inbox=True)
    return plan(settings)


def first_state(settings: Settings, chosen: launchers.Plan) -> LauncherState:
    """What the state machine is told of a plan."""
    if settings.launcher == "terminal":
        return "picker"
    return "due" if chosen.launchers else "inbox" if chosen.in_inbox else "none"


class Launcher:
    """Carries out one interview's launches, and reports on them by events."""

    def __init__(self, setup: Setup, chosen: launchers.Plan, *, can_add_flags: bool) -> None:
        self.plan = chosen
        self.access = Access(setup.record)
        self.failure: Exception | None = None
        """What the picker failed with."""
        self._setup, self._channel, self._can_add_flags = setup, setup.channel, can_add_flags
        self._viewer: launchers.Viewer | None = None
        self._threads: list[threading.Thread] = []
        self._finished = threading.Event()

    def notice(self) -> str:
        """The URL, with what the person needs to reach it."""
        state, lines = self._channel.state, addresses.announcement(self._setup.record)
        if state.queued:
            lines.append("  It is queued behind another interview, and opens when that one ends.")
        elif not state.entry.screen and state.launcher != "picker":
            lines += ["  It is listed in the inbox, which is open."] * self.plan.in_inbox
            lines += addresses.hints(self._setup.record, can_add_flags=self._can_add_flags)
        return "\n".join(lines)

    def launch(self) -> None:
        """Open a window or a tab."""
        self._in_thread(self._launch)

    def start_picker(self) -> None:
        """Take the terminal, as soon as no other picker has it."""
        self._in_thread(self._pick)

    def watch_inbox(self) -> None:
        """Fall back on the usual launchers, if the inbox is closed before anybody has opened the form."""
        threading.Thread(target=self._watch_inbox, name="interview-inbox", daemon=True).start()

    def wait(self, timeout: float) -> None:
        """Wait until it is known whether what was launched has opened."""
        for thread in self._threads:
            thread.join(timeout)

    def finish(self) -> None:
        """After the end: wait until the terminal is as it was, and close what no page will close."""
        self._finished.set()
        self.wait(10)
        state = self._channel.state
        if self._viewer and not (self._viewer.follows_page and (state.connections or state.left_for)):
            self._viewer.close()

    def _in_thread(self, job: Callable[[], None]) -> None:
        thread = threading.Thread(target=job, name="interview-launcher", daemon=True)
        thread.start()
        self._threads.append(thread)

    def _target(self) -> launchers.Target:
        channel, visits = self._channel, self._channel.state.visits
        return target(
            self._setup.store,
            self._setup.record,
            self._setup.form,
            self._setup.settings,
            one_time_link=self.access.one_time_link,
            page_arrived=lambda: channel.state.visits > visits or channel.state.ending is not None,
            on_closed=lambda: channel.send(events.ViewerClosed("other")),
        )

    def _launch(self) -> None:
        if self._viewer and not self._viewer.follows_page:
            self._viewer.close()
        self._viewer = launchers.launch(self.plan, self._target())
        if self._viewer:
            self._channel.send(events.Launched(self._viewer.follows_page))
        elif not self._channel.state.ending:
            record = self._setup.record
            hints = addresses.hints(record, can_add_flags=self._can_add_flags)
            log.warning(
                "\n".join([f"Nothing could be opened. Answer at {addresses.url_of(record)} ", *hints])
            )
            self._channel.send(events.LaunchFailed())

    def _watch_inbox(self) -> None:
        inbox, watched_at = InboxStore(), clock.now()
        while not (self._finished.wait(INBOX_POLL) or self._channel.state.known_pages):
            if inbox.is_watched():
                watched_at = clock.now()
            elif clock.now() >= watched_at + INBOX_TIMEOUT:
                self.plan = plan(self._setup.settings)
                self._channel.send(events.InboxClosed(bool(self.plan.launchers), self.plan.local))
                return

    def _pick(self) -> None:
        try:
            run_picker(self._setup.record, self._setup.settings, self._target, self._finished)
        except Exception as error:
            self.failure = error
            self._channel.send(events.Ended(Ending("aborted")))
        # A terminal that has gone ends nothing: the URL still works.
        self._channel.send(events.LaunchFailed())


def target(
    store: InterviewStore,
    record: Record,
    form: Form,
    settings: Settings,
    *,
    one_time_link: Callable[[], str],
    page_arrived: Callable[[], bool],
    on_closed: Callable[[], None],
) -> launchers.Target:
    """An interview as a launcher is given it."""
    return launchers.Target(
        url=record.local_url,
        one_time_link=one_time_link,
        title=record.title,
        storage=_window_storage(store.home),
        page_arrived=page_arrived,
        on_closed=on_closed,
        browser=settings.browser,
        floating=settings.floating,
        compact=is_compact(form),
    )


def run_picker(
    record: Record,
    settings: Settings,
    make_target: Callable[[], launchers.Target],
    stop: threading.Event,
    *,
    can_leave: bool = False,
) -> None:
    """Block while the picker shows an interview, which may be another process's."""
    from interview import terminal

    def open_browser() -> bool:
        return launchers.launch(launchers.plan("browser", settings.browser), make_target()) is not None

    hints = map(str.strip, addresses.hints(record, can_add_flags=True))
    tunnel = next((hint for hint in hints if hint.startswith("ssh ")), None)
    terminal.run(record.local_url, open_browser=open_browser, tunnel=tunnel, stop=stop, can_leave=can_leave)


def _window_storage(home: StateFolder) -> Path | None:
    with suppress(OSError):
        return files.make_folder(home.window)
    return None
