"""Taking an unfinished interview up again, in a process that outlives the inbox."""

import os
import subprocess

from interview.store.interviews import InterviewStore, Record
from interview.system import processes
from interview.system.errors import InterviewError, UsageError

START_TIMEOUT = 60


def resume(id: str) -> Record:
    """Block until it is open, and return its record. Raises `InterviewError`."""
    store, lines = InterviewStore.find(id), list[bytes]()
    # The person is there already, so nobody is notified.
    quiet = {**os.environ, "INTERVIEW_NOTIFY": "false", "INTERVIEW_NOTIFY_COMMAND": "[]"}
    command = ("resume", id, "--async", "--launcher", "none", "--format", "text")
    child = processes.start_module(
        "interview", *command, env=quiet, on_line=lines.append, stderr=subprocess.STDOUT
    )
    child.stop(grace=START_TIMEOUT)
    # It is as good if another tab has just done this.
    if store.lock.is_held() and not store.has_result():
        return store.record()
    if child.status and lines:
        raise UsageError(lines[-1].decode(errors="replace").strip().removeprefix("interview: "))
    raise InterviewError(f"Interview {id} didn't open. `interview resume {id}` says why.")
