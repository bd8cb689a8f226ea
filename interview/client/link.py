"""A joined machine's link: the process that runs its command, with the environment of the person's login.

The server says when to run it, and never what. The link outlasts every server and starts none, and while none
runs it holds no connection. It ends when its machine is removed, or a later link takes its place.
"""

import os
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

import msgspec

from interview.client import notifying, splicing
from interview.client.connection import HEADERS
from interview.server.protocol import LinkEnded, LinkStarted, Row, Socket
from interview.store import machines
from interview.store.addresses import read_address
from interview.store.state_folder import StateFolder
from interview.system import loopback, processes, settings
from interview.system.errors import InterviewError
from interview.system.text import one_line

POLL = 0.5
EXIT_TIMEOUT = 1.0
"""How long a command whose stdin has closed may take to end by itself."""
MAX_SAID = 400
"""The last bytes of its stderr that are kept."""
NOT_FOUND, SSH_FAILED = 127, 255
"""Exit statuses: a shell's, and that of ssh for an error of its own, which it has put in words."""


class _Run:
    """One run of the command."""

    def __init__(self, command: Sequence[str], offered: Socket) -> None:
        self._child: processes.Child | None = None
        self._said = b""
        connection = splicing.connect(offered)
        (output, stdout), (errors, stderr) = os.pipe(), os.pipe()
        try:
            self._child = processes.Child(command, stdin=processes.PIPE, stdout=stdout, stderr=stderr)
        except processes.StartError as error:
            self._said = f"{error}.".encode(errors="replace")
        finally:
            os.close(stdout)
            os.close(stderr)

        def copy() -> None:
            splicing.splice(connection, output, self._child.send if self._child else len)
            if self._child:
                self._child.close_stdin()

        self._listening = threading.Thread(target=self._listen, args=[errors], daemon=True)
        self._listening.start()
        threading.Thread(target=copy, daemon=True).start()

    def end(self) -> str:
        """Stop it if need be, and say how it ended."""
        if child := self._child:
            child.stop(grace=EXIT_TIMEOUT)
        self._listening.join(EXIT_TIMEOUT)
        said = one_line(self._said.decode(errors="replace"))
        if child and child.status == NOT_FOUND:
            said += " (Give its whole path: interview join NAME -- ssh NAME /PATH/TO/interview bridge)"
        if child is None or (said and child.status == SSH_FAILED):
            return said
        return f"{child.name} {child.describe_exit()}. {said}".rstrip()

    def _listen(self, errors: int) -> None:
        with open(errors, "rb", buffering=0) as pipe:
            while data := pipe.read(splicing.CHUNK):
                self._said = (self._said + data)[-MAX_SAID:]
                time.sleep(0.01)  # A flood mustn't take a core.


def main(home: StateFolder, name: str) -> None:
    """Serve one server after another."""
    started, joined = LinkStarted(name, time.time()), machines.read(name)
    while joined and machines.read(name) == joined:
        with suppress(InterviewError, OSError):
            if (address := read_address(home)) and _obey(address.url, started, joined.command):
                return
        time.sleep(POLL)


def _obey(root: str, started: LinkStarted, command: Sequence[str]) -> bool:
    """Carry out one server's orders. True if it has no more use for this link."""
    run = None
    try:
        with closing(loopback.events(f"{root}machines/link", started, headers=HEADERS)) as orders:
            for order in orders:
                if order["type"] == "connect" and run is None:
                    run = _Run(command, msgspec.convert(order["socket"], Socket))
                elif order["type"] == "hang_up" and run:
                    report, run = LinkEnded(started.at, run.end()), None
                    loopback.request("POST", f"{root}machines/ended", report, headers=HEADERS)
                elif order["type"] == "notify":
                    _notify(msgspec.convert(order["row"], Row))
                elif order["type"] == "dismissed":
                    return True
    finally:
        if run:
            run.end()
    return False


def _notify(row: Row) -> None:
    with suppress(InterviewError):
        if command := settings.load().notify_command:
            notifying.announce_alert(command, row, row.url or "")


if __name__ == "__main__":
    main(StateFolder(Path(sys.argv[1])), sys.argv[2])
