"""Interviews by their id, whichever process asked them, and the server as a whole."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import Any

import msgspec

from interview.client import asking
from interview.client.connection import Server
from interview.client.presenter import Presenter, plan_for
from interview.client.session import POLL, Session
from interview.launchers import Plan
from interview.model.outcome import Outcome
from interview.server.protocol import Row, Rows
from interview.store import files
from interview.store.interviews import InterviewStore, check_id
from interview.store.project import project_of
from interview.store.state_folder import state_folders
from interview.system.errors import InterviewError, UsageError
from interview.system.logs import log
from interview.system.loopback import UnreachableError
from interview.system.settings import Settings

STOP_TIMEOUT = 10


def result_on_disk(id: str) -> tuple[Outcome, object] | None:
    """With no server running, a submitted interview's result, and the value that approves.

    Any other can still be finished in its page, which needs a server.
    """
    if Server.of(id).about():
        return None
    store = InterviewStore.find(id)
    outcome = store.result()
    if outcome is None or outcome.status != "completed" or store.record().is_watched:
        return None
    return outcome, store.record().approval


def wait(id: str, settings: Settings, timeout: float | None) -> Outcome | None:
    """The result, or None if it is still open after `timeout` seconds."""
    if found := result_on_disk(id):
        return found[0]
    session = asking.join(id, settings, "receiver")
    try:
        return session.finish(bool, timeout)
    finally:
        session.leave()


def cancel(id: str) -> Outcome:
    """Abort it if it is open, and return its result."""
    if found := result_on_disk(id):
        return found[0]
    outcome = msgspec.convert(Server.of(id).request("POST", f"interviews/{check_id(id)}/abort"), Outcome)
    # One that was submitted may still have to be checked against the disk.
    return (outcome.status == "completed" and wait(id, Settings(launcher="none"), None)) or outcome


def show(id: str, settings: Settings, stop: Callable[[], object], *, can_leave: bool = False) -> None:
    """Open a window, a tab or the picker on it. That gives up once `stop()` is true."""
    if settings.launcher == "terminal":
        from interview import terminal

        terminal.check()
    session = asking.join(id, settings, "helper", Plan((), "It is launched by hand."))
    try:
        if outcome := session.wait(0):
            command = "wait" if outcome.status == "completed" else "resume"
            raise UsageError(f"Interview {id} has ended ({outcome.status}). Try `interview {command} {id}`.")
        if settings.launcher == "terminal":
            _pick(session, settings, stop, can_leave)
        else:
            _launch(session, settings, stop)
    finally:
        session.leave()


def listing() -> list[dict[str, Any]]:
    """The open and the unfinished interviews, oldest first."""
    names = ("id", "status", "title", "project", "branch", "created", "url", "recovery")
    return [
        {name: getattr(row, name) for name in names}
        | {"created": datetime.fromtimestamp(row.created).astimezone().isoformat(timespec="seconds")}
        for row in _rows()
    ]


def latest(*, to_resume: bool) -> str:
    """The id of this project's latest open interview, or of the latest that nobody waits for."""
    project = project_of()
    for row in reversed(_rows()):
        is_open = row.status == "open"
        is_wanted = not (is_open and row.is_awaited) if to_resume else is_open
        if is_wanted and project_of(row.project) == project:
            return row.id
    kind = "unfinished" if to_resume else "open"
    raise UsageError(f"{project} has no {kind} interview. `interview list` shows those of every project.")


def stop_servers(*, force: bool) -> bool:
    """End this machine's server, and wait until it has gone. False if none was running."""
    was_running = False
    for server in map(Server, state_folders()):
        if server.about():
            with suppress(UnreachableError):  # It may have been stopping by itself.
                server.request("POST", "stop?force" if force else "stop", start=False)
                was_running = True
                _has_gone(server)  # If not, a new caller has started the next.
                continue
        if not _has_gone(server):
            raise InterviewError(
                f"The server of {server.home.root} runs, but doesn't respond. "
                "It may be suspended, or in another sandbox."
            )
    return was_running


def _has_gone(server: Server) -> bool:
    """Wait for its lock. Where that can't be opened, nothing says that it runs."""
    from interview.store.locks import lock_on

    try:
        if "lock" in files.names(server.home.server):
            lock_on(server.home.server / "lock").acquire(timeout=STOP_TIMEOUT).lock.release()
    except OSError as error:
        return not isinstance(error, TimeoutError)
    return True


def _rows() -> list[Row]:
    rows: list[Row] = []
    for server in map(Server, state_folders()):
        if files.names(server.home.interviews) or server.about():
            reply = server.request("GET", "interviews")
            for warning in reply["warnings"]:
                log.warning(warning)
            found = msgspec.convert(reply["rows"], Rows)
            rows += [*found.waiting, *found.unfinished]
    return sorted(rows, key=lambda row: row.created)


def _pick(session: Session, settings: Settings, stop: Callable[[], object], can_leave: bool) -> None:
    # Not the session's own, which ends with it: no result is printed here, so the picker says how it ended.
    presenter = Presenter(
        session.server, settings, session.presenter.plan, lambda: session.status, can_add_flags=False
    )
    presenter.give_up_when(stop)
    try:
        presenter.pick(can_leave=can_leave)
    finally:
        presenter.finished.set()


def _launch(session: Session, settings: Settings, stop: Callable[[], object]) -> None:
    presenter = session.presenter
    presenter.give_up_when(stop)
    presenter.plan = plan_for(settings)
    log.info("\n".join(presenter.announcement()))
    follows_page = presenter.launch()
    for hint in [] if presenter.plan.launchers else presenter.hints():
        log.info(hint)
    with suppress(InterviewError):  # A viewer that can't follow its page lives only as long as this process.
        while follows_page is False and session.wait(POLL) is None and not stop():
            pass
