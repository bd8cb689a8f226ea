"""Putting alerts in the inbox, waiting for their answers, and the Away switch.

A hook runs this at every step of an agent, so it imports little, and never starts a server.
"""

import os
import socket
import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from typing import Any

import msgspec

from interview.model.alerts import MAX_TEXT, Alert, AlertKind, Block, Decision, Detail, Report, Source
from interview.store.addresses import read_address
from interview.store.alerts import AlertStore
from interview.store.project import branch_of, project_of
from interview.store.state_folder import StateFolder, state_folders
from interview.system.errors import InterviewError, UsageError
from interview.system.settings import Settings
from interview.system.text import headline, one_line, well_formed

MAX_TITLE = 200
POLL = 0.1
PATIENCE = 3.0
"""Seconds for which a server that is suspended or stuck may hold up an agent."""
MAX_DAYS = 1e6
"""JSON has no infinity."""


def new_alert(
    kind: AlertKind,
    title: str,
    detail: Detail,
    settings: Settings,
    *,
    asker: str | None = None,
    source: Source | None = None,
    at: float | None = None,
) -> Alert:
    """An alert of the project that this process works in."""
    created, title = at or time.time(), one_line(title)
    return Alert(
        id=os.urandom(8).hex(),
        kind=kind,
        title=title if len(title) <= MAX_TITLE else f"{title[: MAX_TITLE - 1]}…",
        asker=one_line(asker or "")[:MAX_TITLE] or None,
        project=project_of(),
        branch=branch_of("."),
        created=created,
        expires=created + max(min(settings.keep_days, MAX_DAYS) * 86400, 60),
        source=source,
        detail=detail,
    )


def new_message(text: object, settings: Settings, *, title: object = None, asker: str | None = None) -> Alert:
    """What `tell` sends. Raises `UsageError`."""
    if not isinstance(text, str) or not text.strip():
        raise UsageError("The message must be text, and not empty.")
    if not isinstance(title, str | None):
        raise UsageError("The title must be text.")
    if len(text) > MAX_TEXT:
        raise UsageError(f"The message has {len(text):,} characters, and the limit is {MAX_TEXT:,}.")
    detail = Detail((Block("markdown", well_formed(text)),))
    return new_alert("message", one_line(title or "") or headline(text), detail, settings, asker=asker)


def tell(alert: Alert, settings: Settings) -> None:
    """Put a message in the inbox. Raises `InterviewError`."""
    if is_away():  # The notification's address has to work.
        from interview.client.connection import Server

        with suppress(InterviewError):
            Server(_home()).request("GET", "about")
    send(Report(alert), settings)
    if settings.notify and not settings.unattended:
        from interview.launchers.notification import notify

        notify(alert.asker or os.path.basename(alert.project), alert.title)  # noqa: PTH119


def send(report: Report, settings: Settings, give_up: Callable[[], object] = bool) -> Decision | None:
    """Block for as long as the server has a hook wait, or until `give_up()`. Raises `InterviewError`."""
    home, is_listed = _home(), False
    with closing(_messages(home, report, give_up)) as messages:
        for message in messages:
            if message["type"] == "decision":
                return msgspec.convert(message["decision"], Decision)
            is_listed = True
            if report.alert and message.get("is_away") and settings.notify_command:
                from interview.client import notifying

                notifying.announce_alert(settings.notify_command, report.alert, message["url"])
    if not is_listed:
        _leave_on_disk(home, report)
    return None


def _messages(home: StateFolder, report: Report, give_up: Callable[[], object]) -> Generator[Any, None, None]:
    """The server's, if one runs."""
    if (address := read_address(home)) is None:
        return
    from interview.system import loopback

    done = threading.Event()

    def watch(connection: socket.socket) -> None:
        while not done.wait(POLL):
            if give_up():
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)

    def start(connection: socket.socket) -> None:
        threading.Thread(target=watch, args=[connection], daemon=True).start()

    try:
        with suppress(loopback.UnreachableError, loopback.RejectedError):
            yield from loopback.events(f"{address.url}alerts", report, on_connect=start, patience=PATIENCE)
    finally:
        done.set()


def is_away() -> bool:
    """Whether Away is on."""
    return AlertStore(_home()).is_away()


def is_watched() -> bool:
    """Whether somebody has the inbox open, or is away."""
    from interview.client.connection import Server

    return bool((Server(_home()).about() or {}).get("is_watched"))


def set_away(is_on: bool) -> None:
    """Turning it on starts the server, which then stays. Raises `InterviewError`."""
    from interview.client.connection import Server
    from interview.server.protocol import Away

    server = Server(_home())
    if is_on or server.about():
        server.request("POST", "inbox/away", Away(is_on))
    else:
        AlertStore(server.home).set_away(False)


def _home() -> StateFolder:
    """Never the temporary one, which the inbox doesn't show."""
    return next(state_folders())


def _leave_on_disk(home: StateFolder, report: Report) -> None:
    store = AlertStore(home)
    if report.progress:
        store.remove_outdated(report.progress)
    try:
        if report.alert:
            store.add(report.alert)
    except OSError as error:
        raise InterviewError(
            f"No server can be reached, and {home.root} can't be written ({error.strerror}). "
            "In a sandbox, use the MCP tool interview_tell."
        ) from None
