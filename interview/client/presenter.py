"""Putting a form in front of the person: a launcher, the picker, or the URL and how to reach it."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from interview import launchers
from interview.client.connection import Server
from interview.server.protocol import Status
from interview.store import files
from interview.system.errors import InterviewError
from interview.system.logs import log
from interview.system.loopback import request
from interview.system.settings import Settings


def plan_for(settings: Settings) -> launchers.Plan:
    """The launchers to try, and why. The picker is none of them."""
    if settings.unattended:
        return launchers.Plan((), "The setting `unattended` is on.")
    if settings.launcher == "terminal":
        return launchers.Plan((), "The launcher `terminal` was asked for.")
    return launchers.plan(settings.launcher, settings.browser)


def window_storage(server: Server) -> Path | None:
    """The folder for our window's localStorage, if one can be made."""
    with suppress(OSError):
        return files.make_folder(server.home.window)
    return None


class Presenter:
    """For one interview, of which `status()` gives the latest."""

    def __init__(
        self,
        server: Server,
        settings: Settings,
        plan: launchers.Plan,
        status: Callable[[], Status],
        *,
        can_add_flags: bool,
    ) -> None:
        self.plan = plan
        self.viewer: launchers.Viewer | None = None
        self.finished = threading.Event()
        """Set to have a launch give up, and the picker leave the terminal."""
        self._server, self._settings, self._status, self._can_add_flags = (
            server,
            settings,
            status,
            can_add_flags,
        )

    def announcement(self) -> list[str]:
        """The lines that give the URL. The space after it keeps terminals from linking what follows."""
        status = self._status()
        return [f"Interview {status.id}: {status.title}", f"  Answer at {status.url} "]

    def hints(self) -> list[str]:
        """How to reach a form that opens on no screen here. A tunnel's address needs no such help."""
        status = self._status()
        if status.tunnel_port is None:
            return []
        id = None if self._can_add_flags else status.id
        lines = launchers.hints(status.tunnel_port, interview_id=id, suggest_inbox=not status.via_inbox)
        return [f"  {line}" for line in lines]

    def notice(self) -> str:
        """The URL, with what the person needs to reach it."""
        status, lines = self._status(), self.announcement()
        if status.is_queued:
            lines.append("  It is queued behind another interview, and opens when that one ends.")
        elif not status.wants_screen and status.stage != "picker":
            lines += ["  It is listed in the inbox, which is open."] * (
                status.stage == "inbox"
            ) + self.hints()
        return "\n".join(lines)

    def details(self) -> str:
        """For `--verbose`: the choice of launcher, the folder and the repairs."""
        status = self._status()
        reason = (
            "Somebody has the inbox open, and it lists the form."
            if status.stage == "inbox"
            else self.plan.reason
        )
        lines = [f"Launcher: {reason}", f"Files: {status.folder or 'none, it is in memory'}"]
        return "\n".join([*lines, *(f"Repair: {repair}" for repair in status.repairs)])

    def launch(self) -> bool | None:
        """Block while a window or a tab opens. Says whether it follows its page: None if none opened."""
        if self.viewer and not self.viewer.follows_page:
            self.viewer.close()
        self.viewer = launchers.launch(self.plan, self._target())
        if (
            self.viewer is None
            and self.plan.launchers
            and self._status().is_open
            and not self.finished.is_set()
        ):
            log.warning(
                "\n".join([f"Nothing could be opened. Answer at {self._status().url} ", *self.hints()])
            )
        return self.viewer.follows_page if self.viewer else None

    def pick(self, *, can_leave: bool = False) -> None:
        """Block while the picker shows it. With `can_leave`, a key leaves it open."""
        from interview import terminal

        def open_browser() -> bool:
            return (
                launchers.launch(launchers.plan("browser", self._settings.browser), self._target())
                is not None
            )

        tunnel = next((hint for hint in map(str.strip, self.hints()) if hint.startswith("ssh ")), None)
        url = self._status().local_url
        terminal.run(url, open_browser=open_browser, tunnel=tunnel, stop=self.finished, can_leave=can_leave)

    def give_up_when(self, stop: Callable[[], object]) -> None:
        """Set `finished` once `stop()` is true."""

        def watch() -> None:
            while not (self.finished.wait(0.1) or stop()):
                pass
            self.finished.set()

        threading.Thread(target=watch, daemon=True).start()

    def close(self, *, is_shown: bool) -> None:
        """Close a viewer that no page will close, or that can't go on without this process."""
        if self.viewer and not (self.viewer.follows_page and is_shown):
            self.viewer.close()

    def _target(self) -> launchers.Target:
        status, settings = self._status(), self._settings

        def link() -> dict[str, str]:
            try:
                keys: dict[str, str] = self._server.request("POST", f"interviews/{status.id}/link")
            except InterviewError as error:
                raise launchers.LaunchError(str(error)) from None
            return keys

        def page_arrived() -> bool:
            now = self._status()
            return now.visits > status.visits or not now.is_open or self.finished.is_set()

        def on_closed() -> None:
            with suppress(InterviewError):
                request("POST", f"{status.local_url}closed?viewer=other&interview={status.id}")

        return launchers.Target(
            url=status.local_url,
            one_time_link=lambda: link()["link"],
            viewer_key=lambda: link()["key"],
            title=status.title,
            storage=window_storage(self._server),
            page_arrived=page_arrived,
            on_closed=on_closed,
            browser=settings.browser,
            floating=settings.floating,
            compact=status.is_compact,
        )
