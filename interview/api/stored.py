"""Interviews by their id, whichever process asked them."""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import Any

import msgspec

from interview import launchers
from interview.api.showing import window_storage
from interview.errors import InterviewError, UsageError
from interview.logs import log
from interview.model.outcome import Outcome
from interview.settings import Settings
from interview.store import files
from interview.store.files import UnreadableError
from interview.store.folder import ID, Folder, Record
from interview.store.home import homes
from interview.store.project import project_folder
from interview.store.recovery import settle

POLL = 0.1
say = log.warning


def wait(folder: Folder, timeout: float | None, stop: Callable[[], object] = bool) -> Outcome | None:
    """The result, or None if it is still open after `timeout` seconds, or once `stop()` is true."""
    deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
    announced = False
    try:
        while (outcome := settle(folder, say)) is None and time.monotonic() < deadline and not stop():
            with suppress(OSError):
                # It lets the page tell the person that somebody is there to receive the answers.
                announced = announced or folder.waiter.acquire()
            time.sleep(max(0, min(POLL, deadline - time.monotonic())))
    finally:
        folder.waiter.release()
    return outcome


def listing() -> list[dict[str, Any]]:
    """The open and the unfinished interviews, oldest first."""
    found = []
    for home in homes():
        for id in filter(ID.fullmatch, files.names(home.interviews)):
            folder = Folder(home, id)
            if not (folder.path / "record.json").exists():
                continue
            try:
                outcome = settle(folder, say)
                if outcome is None or outcome.status != "completed":
                    found.append((folder.record(), outcome))
            except UnreadableError as error:
                say(str(error))
    return [_row(*pair) for pair in sorted(found, key=lambda pair: pair[0].created)]


def latest(*, is_open: bool) -> Folder:
    """This project's latest open interview, or its latest unfinished one."""
    project = project_folder()
    for row in reversed(listing()):
        if row["project"] == project and (row["status"] == "open") == is_open:
            return Folder.find(row["id"])
    kind = "open" if is_open else "unfinished"
    raise UsageError(f"{project} has no {kind} interview. `interview list` shows those of every project.")


def cancel(folder: Folder) -> Outcome:
    """Abort an interview if it is open, and return its result."""
    if settle(folder, say) is None:
        with suppress(InterviewError):  # It may have ended this instant.
            _post(folder.record(), "abort")
    outcome = wait(folder, 5)
    if outcome is None:
        raise InterviewError(f"The process that serves interview {folder.id} doesn't respond.")
    return outcome


def show(
    folder: Folder, settings: Settings, say: Callable[[str], None] = say, stop: Callable[[], object] = bool
) -> None:
    """Open a window or a tab on an open interview. It gives up once `stop()` is true."""
    if outcome := settle(folder, say):
        command = "wait" if outcome.status == "completed" else "resume"
        raise UsageError(
            f"Interview {folder.id} has ended ({outcome.status}). Try `interview {command} {folder.id}`."
        )
    record = folder.record()
    say(f"Interview {record.id}: {record.title}\n  Answer at {record.url} ")
    plan = launchers.plan("auto" if settings.launcher == "terminal" else settings.launcher, settings.browser)
    visits = _post(record, "visits")["visits"]

    def settled() -> bool:
        try:
            return bool(stop() or _post(record, "visits")["visits"] > visits)
        except InterviewError:
            return True

    def closed() -> None:
        with suppress(InterviewError):
            _post(record, "closed?viewer=other")

    target = launchers.Target(
        url=record.local_url,
        one_time_link=lambda: str(_post(record, "link")["link"]),
        title=record.title,
        storage=window_storage(folder.home),
        page_arrived=settled,
        on_closed=closed,
        browser=settings.browser,
        floating=settings.floating,
    )
    viewer = launchers.launch(plan, target)
    if viewer is None:
        for hint in launchers.hints(record.port):
            say(f"  {hint}")
    elif not viewer.follows_page:
        # Such a viewer lives only as long as the process that opened it.
        try:
            while settle(folder, say) is None and not stop():
                time.sleep(POLL)
        finally:
            viewer.close()


def _row(record: Record, outcome: Outcome | None) -> dict[str, Any]:
    return {
        "id": record.id,
        "status": outcome.status if outcome else "open",
        "title": record.title,
        "project": record.project,
        "branch": record.branch,
        "created": datetime.fromtimestamp(record.created).astimezone().isoformat(timespec="seconds"),
        "url": None if outcome else record.url,
        "recovery": outcome and outcome.recovery,
    }


def _post(record: Record, action: str) -> dict[str, Any]:
    # Not urllib, which would go through HTTP_PROXY.
    from http.client import HTTPConnection, HTTPException

    connection = HTTPConnection("127.0.0.1", record.port, timeout=10)
    try:
        connection.request("POST", f"/{record.token}/{action}")
        return msgspec.json.decode(connection.getresponse().read(), type=dict[str, Any])
    except (OSError, HTTPException, ValueError) as error:
        raise InterviewError(
            f"Interview {record.id} can't be reached on port {record.port}: {error}"
        ) from None
    finally:
        connection.close()
