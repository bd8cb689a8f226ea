"""Running `notify_command` when a form starts to wait, or an alert comes while Away is on."""

import threading
from collections.abc import Sequence
from subprocess import STDOUT

import msgspec

from interview.model.alerts import Alert
from interview.server.protocol import Row, Status
from interview.system import processes
from interview.system.logs import log
from interview.system.text import one_line

COMMAND_TIMEOUT = 60


def run_command(command: Sequence[str], status: Status) -> None:
    """Start the command with the interview on its stdin. A failure is a warning, and holds nothing up."""
    _run(command, status, status.url, keeps_output=True)


def announce_alert(command: Sequence[str], alert: Alert | Row, url: str) -> None:
    """The same for an alert or a joined machine's row. The caller may exit, and so can't hold a pipe."""
    _run(command, alert, url, keeps_output=False)


def _run(command: Sequence[str], row: Status | Alert | Row, url: str, *, keeps_output: bool) -> None:
    facts = {
        "id": row.id,
        "kind": row.kind,
        "title": row.title,
        "from": row.asker and one_line(row.asker),
        "project": row.project,
        "url": url,
    }
    said: list[bytes] = []
    try:
        on_line = said.append if keeps_output else None
        child = processes.Child(command, stdin=processes.PIPE, on_line=on_line, stderr=STDOUT)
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
