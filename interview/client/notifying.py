"""Running `notify_command` when a form starts to wait."""

import threading
from collections.abc import Sequence
from subprocess import STDOUT

import msgspec

from interview.server.protocol import Status
from interview.system import processes
from interview.system.logs import log
from interview.system.text import one_line

COMMAND_TIMEOUT = 60


def run_command(command: Sequence[str], status: Status) -> None:
    """Start the command with the interview on its stdin. A failure is a warning, and holds nothing up."""
    asker = status.asker and one_line(status.asker)
    facts = {
        "id": status.id,
        "title": status.title,
        "from": asker,
        "project": status.project,
        "url": status.url,
    }
    said: list[bytes] = []
    try:
        child = processes.Child(command, stdin=processes.PIPE, on_line=said.append, stderr=STDOUT)
    except processes.StartError as error:
        log.warning(f"notify_command: {error}.")
        return
    child.send(msgspec.json.encode(facts) + b"\n")
    child.close_stdin()

    def watch() -> None:
        child.stop(grace=COMMAND_TIMEOUT)
        if child.status:
            last = b"".join(said[-1:]).decode(errors="replace").strip()[:200]
            log.warning(f"notify_command: {child.name} {child.describe_exit()}. {last}".rstrip())

    threading.Thread(target=watch, name="interview-notify", daemon=True).start()
