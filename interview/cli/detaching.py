"""`--async`: a child process serves the interview, and the command returns."""

import subprocess
import sys
from typing import Any

import msgspec

from interview.api import attempt as attempts
from interview.cli.output import catch_signals
from interview.console import write
from interview.errors import InterviewError, UsageError
from interview.logs import log
from interview.model.report import still_open
from interview.settings import Settings
from interview.store.folder import Folder
from interview.store.opening import Opening


class _Job(msgspec.Struct):
    subject: Opening | str
    """What to ask, or the id to resume."""
    settings: Settings


class _Reply(msgspec.Struct):
    said: list[str]
    result: dict[str, Any] | None = None
    error: str | None = None


def detach(subject: Opening | Folder, settings: Settings) -> dict[str, Any]:
    """Start the interview in a process of its own, and return its `open` result."""
    if settings.launcher == "terminal":
        raise UsageError("--async gives the terminal back, so it can't be used with the terminal launcher.")
    job = _Job(subject.id if isinstance(subject, Folder) else subject, settings)
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    child = subprocess.Popen(
        [
            sys.executable,
            "-P",
            "-m",
            __name__,
        ],  # -P: a file in the project must not pass for one of our modules.
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=flags,
    )
    assert child.stdin and child.stdout
    with child.stdin:
        child.stdin.write(msgspec.msgpack.encode(job))
    with child.stdout:
        line = child.stdout.readline()
    child.returncode = 0  # It is meant to outlive us, which Popen would warn of.
    if not line:
        raise InterviewError("The interview's process failed to start. Run it without --async to see why.")
    reply = msgspec.json.decode(line, type=_Reply)
    for said in reply.said:
        log.warning(said)
    if reply.result is None:
        raise UsageError(reply.error)
    return reply.result


def _serve() -> None:
    job = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=_Job)
    signals, reply, attempt = catch_signals(), _Reply([]), None
    try:
        if isinstance(job.subject, str):
            attempt = attempts.resume(
                Folder.find(job.subject), job.settings, caller="collecting", say=reply.said.append
            )
        else:
            attempt = attempts.begin(job.subject, job.settings, caller="collecting", say=reply.said.append)
        if not (attempt.folder.path / "record.json").exists():
            attempt.abort()
            raise UsageError("--async needs a folder for the result. Leave it out, or set INTERVIEW_HOME.")
        reply.result = still_open(attempt.folder.id, attempt.interview.record.url)
    except InterviewError as error:
        reply.error = str(error)
    write(sys.stdout, msgspec.json.encode(reply).decode())
    if attempt:
        attempt.finish(lambda: bool(signals))


if __name__ == "__main__":
    _serve()
