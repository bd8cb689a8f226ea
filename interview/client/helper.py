"""Leaving an interview open, as `--async` does, while it still needs a caller's rights.

That is so if it waits for its turn, is shown by a viewer that ends with its parent, has an assistant, or
is a review of something on disk. A small process then stays attached until it is no longer needed.
"""

import sys
from collections.abc import Callable
from contextlib import suppress

import msgspec

from interview.client import asking
from interview.client.presenter import plan_for
from interview.client.session import POLL, Session
from interview.system import processes
from interview.system.errors import InterviewError, UsageError
from interview.system.settings import Settings

LAUNCH_TIMEOUT = 2
"""How long the command waits to hear of a launcher's failure. `interview wait` tells of a later one."""
_HANDED_ON = ("launcher", "browser", "floating", "model", "base_url")


def detach(session: Session, settings: Settings, stop: Callable[[], object]) -> None:
    """Leave once the form has opened, or it is clear that it won't yet."""
    if session.status.folder is None or session.server.is_in_this_process:
        session.abort()
        raise UsageError(
            "--async needs a server that outlasts the command, and a folder for the result. "
            "Leave it out, or set INTERVIEW_HOME."
        )

    def is_settled() -> bool:
        status = session.status
        return (
            status.stage not in ("due", "opening") or status.is_queued or not session.presenter.plan.launchers
        )

    processes.wait_until(lambda: is_settled() or session.done.done() or stop(), LAUNCH_TIMEOUT)
    may_launch = session.status.stage in ("due", "inbox") and bool(plan_for(settings).launchers)
    if session.status.is_open and (may_launch or settings.model or session.status.is_watched):
        child = processes.start_module(__name__, session.id, stdin=processes.PIPE)
        child.send(msgspec.json.encode({name: getattr(settings, name) for name in _HANDED_ON}))
        child.close_stdin()
    session.leave()


def _help(id: str, settings: Settings) -> None:
    session = asking.join(id, settings, "helper")
    while session.wait(POLL) is None:
        viewer, stage = session.presenter.viewer, session.status.stage
        is_needed = settings.model or session.status.is_watched
        if not (is_needed or stage in ("due", "opening", "inbox") or (viewer and not viewer.follows_page)):
            return


if __name__ == "__main__":
    with suppress(InterviewError):
        _help(sys.argv[1], msgspec.json.decode(sys.stdin.buffer.read(), type=Settings))
