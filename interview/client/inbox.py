"""`interview inbox`: having the server offer the inbox, and putting that before the person."""

import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import urljoin

import msgspec
from msgspec.structs import replace

from interview import languages, launchers
from interview.client import asking, handover, joining, stored
from interview.client.connection import Server, Subscription
from interview.client.presenter import window_storage
from interview.server.protocol import InboxStatus, Keep, Row
from interview.store.addresses import InboxSettings
from interview.system.errors import InterviewError
from interview.system.settings import Settings


class Inbox:
    """Until `close`, the server runs, is started again if it dies, and gives out the inbox's addresses."""

    def __init__(self, settings: Settings, *, new_link: bool = False) -> None:
        if settings.launcher == "terminal":
            from interview import terminal

            terminal.check()
        # A `public_url` that can name any port can name the inbox's too.
        general = settings.public_url if "{port}" in (settings.public_url or "") else None
        wanted = InboxSettings(
            settings.inbox_port, settings.inbox_url or general, handover.preferences_of(settings)
        )
        self._settings, self._server = settings, Server.for_new()
        self._subscription = Subscription(self._server, "inbox")
        self._t = languages.choose([settings.language, *languages.locale_languages()])
        messages = self._subscription.open(Keep(wanted, new_link))
        self.status = msgspec.convert(next(messages)["status"], InboxStatus)
        self.is_first = self.status.is_first
        joining.resume(self._server)
        self.stopped = threading.Event()
        """Set once `interview stop` has ended the server."""
        again = Keep(replace(wanted, port=self.status.port))
        self._thread = threading.Thread(
            target=self._follow, args=(messages, again), name="inbox", daemon=True
        )
        self._thread.start()

    def close(self) -> None:
        """Open tabs go on for as long as the server runs."""
        self._subscription.close()
        self._thread.join(5)

    def hints(self) -> list[str]:
        """How to reach it from another computer."""
        is_local = self.status.url == self.status.local_url
        return [f"  {line}" for line in launchers.inbox_hints(self.status.port) if is_local]

    def show(self, stop: Callable[[], object]) -> launchers.Viewer | None:
        """Open it as the launcher says. `auto` means a tab, which can be pinned and bookmarked."""
        settings, visits = self._settings, self.status.visits
        plan = launchers.plan(settings.launcher, settings.browser)
        if settings.launcher == "auto" and "browser" in plan.launchers:
            plan = replace(plan, launchers=("browser",))
        target = launchers.Target(
            url=self.status.local_url,
            one_time_link=lambda: str(self._server.request("POST", "inbox/link")["link"]),
            title=self._t("inbox.title"),
            storage=window_storage(self._server),
            page_arrived=lambda: bool(stop() or self.status.visits > visits),
            on_closed=lambda: None,
            browser=settings.browser,
            floating=settings.floating,
        )
        return launchers.launch(plan, target)

    def show_in_terminal(self, stop: Callable[[], object]) -> None:
        """Block while the list, and the picker on one interview after another, have the terminal."""
        from interview.terminal import inbox

        def pick(row: Row) -> bool:
            if row.machine:
                page = urljoin(self.status.local_url, row.url)
                inbox.pick_joined(urljoin(page, f"site/{row.token}/"), row, stop)
                return False
            if row.status != "open":
                inbox.pick_unfinished(urljoin(self.status.local_url, f"../{row.token}/"), row, stop)
                return False
            stored.show(row.id, self._settings, stop, can_leave=True)
            looking = asking.join(row.id, self._settings, "helper")
            outcome = looking.wait(0)
            looking.leave()
            return outcome is not None and outcome.status == "completed"

        inbox.run(self._t, lambda: self.status.local_url, pick, stop, bell=self._settings.notify)

    def _follow(self, messages: Iterator[Any], again: Keep) -> None:
        with suppress(InterviewError):
            for message in self._subscription.follow(messages, again):
                if message["type"] == "stopped":
                    break
                if message["type"] == "status":
                    self.status = msgspec.convert(message["status"], InboxStatus)
        self.stopped.set()
