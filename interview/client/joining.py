"""Joining other machines, and starting their links. Only the person's own commands come here."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

import msgspec

from interview.client.connection import Server
from interview.server.protocol import MachineState
from interview.store import machines
from interview.store.files import UnreadableError
from interview.store.machines import Joined
from interview.system import processes
from interview.system.errors import InterviewError, UsageError
from interview.system.logs import log
from interview.system.settings import settings_file

ATTACH_TIMEOUT = 20
CONNECT_TIMEOUT = 15
"""How long `join` waits to see the first try's result."""


def join(name: str, command: Sequence[str]) -> MachineState:
    """Join a machine for good, or give it a new command and login."""
    program, *arguments = command or ("ssh", name, "interview", "bridge")
    if os.path.dirname(program):  # noqa: PTH120 - pathlib drops the "./"
        program = str(Path(program).absolute())
    if not shutil.which(program):
        raise UsageError(f"There is no program {program} to run.")
    server = Server.for_new()
    server.request("GET", "about")
    machines.write(name, Joined((program, *arguments)))
    # The server first forgets it, so that what it says next is about this command.
    _announce(server, [each for each in machines.names() if each != name])
    _start_link(server, name)

    def state() -> MachineState | None:
        return _states(server, "GET").get(name)

    if not processes.wait_until(state, ATTACH_TIMEOUT):
        raise InterviewError(f"{name} is joined, but its link didn't start. `interview inbox` tries again.")
    connecting = MachineState(name, "connecting", "")
    processes.wait_until(lambda: state() != connecting, CONNECT_TIMEOUT)
    return state() or connecting


def remove(name: str) -> None:
    """Its link ends, and its rows go."""
    if name not in (names := machines.names()):
        raise UsageError(f"{name} isn't joined. The joined machines are: {', '.join(names) or 'none'}.")
    machines.remove(name)
    _announce(Server.for_new(), machines.names())


def listing() -> list[MachineState]:
    """Every joined machine. This starts nothing."""
    try:
        known = _states(Server.for_new(), "GET")
    except InterviewError:
        reason = "This machine's server isn't running. `interview inbox` starts it."
        return [MachineState(name, reason=reason) for name in machines.names()]
    return [known.get(name) or MachineState(name) for name in machines.names()]


def resume(server: Server) -> None:
    """Start a link for each machine that is down. This login may have the key that the last one lacked."""
    for name, found in _announce(server, machines.names()).items():
        try:
            if found.state == "down" and machines.read(name):
                _start_link(server, name)
        except UnreadableError as error:
            log.warning(f"{error} `interview join {name}` writes it anew.")


def _announce(server: Server, names: list[str]) -> dict[str, MachineState]:
    return _states(server, "PUT", names)


def _states(server: Server, method: str, names: list[str] | None = None) -> dict[str, MachineState]:
    found = server.request(method, "machines", names, start=names is not None)["machines"]
    return {each.name: each for each in msgspec.convert(found, list[MachineState])}


def _start_link(server: Server, name: str) -> None:
    """Not in the working folder, which may be an agent's, and may go."""
    env = dict(os.environ)
    if env.get("INTERVIEW_HOME"):
        env["INTERVIEW_HOME"] = str(settings_file().parent)
    folder = settings_file().anchor
    processes.start_module("interview.client.link", str(server.home.root), name, env=env, cwd=folder)
