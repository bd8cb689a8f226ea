"""One interview's time on the terminal: waiting for it, connecting, and what is said afterwards."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from interview.model.draft import COMMENT
from interview.server.protocol import Row
from interview.system import logs
from interview.system.logs import log
from interview.system.loopback import UnreachableError
from interview.terminal import app
from interview.terminal.browser import Browser
from interview.terminal.client import Client
from interview.terminal.device import Device
from interview.terminal.picker import REPEAT_GUARD, Picker

_last_ended = -REPEAT_GUARD
"""When this process last had a picker on the terminal."""


def run(
    url: str, browser: Browser, stop: threading.Event, *, can_leave: bool, unfinished: Row | None = None
) -> None:
    """See `interview.terminal.run`."""
    global _last_ended
    with closing(Device()) as device, device.exclusive(stop) as waited:
        if stop.is_set():
            return
        follows = waited or can_leave or time.monotonic() - _last_ended < REPEAT_GUARD
        with closing(Client(url, unfinished=unfinished)) as client, _stderr_held_back():
            try:
                app.run(Picker(client, browser, can_leave=can_leave, follows=follows), device, stop)
            finally:
                _last_ended = time.monotonic()
                client.flush()
                report_unsent(client)
        if not stop.is_set():
            report_ending(client)


def report_unsent(client: Client) -> None:
    """Print what the person gave that the server never got, since it is nowhere else."""
    t, parts = client.t, []
    for answer in client.unsent():
        summary = answer.summary(t)
        parts.append(t("picker.comment") if answer.original.id == COMMENT else answer.question.heading)
        for line in (*summary.answer, *summary.remarks):
            parts.append(f"  {line.label}: {line.text}" if line.label else f"  {line.text}")
    if parts:
        log.warning("\n".join([t("picker.unsent"), *parts]))


def report_ending(client: Client) -> None:
    """Say so if the agent doesn't have the answers. Another process's result doesn't show here."""
    state, t = client.state, client.t
    if state.status == "open" and not client.online:
        raise UnreachableError(t("picker.offline_exit", id=client.id))
    if state.status in ("timeout", "aborted"):
        log.warning(t("picker.not_submitted", id=client.id))
    elif state.delivery == "undelivered":
        log.warning(t("picker.undelivered", id=client.id))


@contextmanager
def _stderr_held_back() -> Iterator[None]:
    """Messages would garble the picker, unless they go to a file or a pipe."""
    messages: list[str] = []
    try:
        with ExitStack() as stack:
            if sys.stderr and sys.stderr.isatty():
                messages = stack.enter_context(logs.captured())
            yield
    finally:
        for message in messages:
            log.warning(message)
