"""Tells whether the person is at another machine, and how they can reach the form from there."""

import os
from typing import NamedTuple

from interview.launchers import machine


class Login(NamedTuple):
    """How the person reached this machine from another."""

    kind: str
    """`ssh` or `mosh`."""
    connection: str
    """sshd's account of it, where known: the client's address and port, then the server's."""


def login() -> Login | None:
    """The remote login that this process works for, or None if the person is at this machine."""
    connection = os.environ.get("SSH_CONNECTION", "")
    over_ssh = bool(connection or os.environ.get("SSH_TTY"))
    process = os.getpid()
    if client := _tmux_client():
        process, current = client
        # With no screen here, a login that may be stale is still the best guess.
        if current or machine.has_display():
            connection, over_ssh = current, bool(current)
    if _descends_from_mosh(process, use_ps=over_ssh):
        return Login("mosh", connection)
    return Login("ssh", connection) if over_ssh else None


def hints(port: int) -> list[str]:
    """Lines to print under the URL when nothing opens on this machine's screen."""
    remote = login()
    if remote and remote.kind == "mosh":
        return [
            "mosh carries no ports. Run this in a second terminal on your own computer, then open the URL:",
            "  " + _tunnel(port, remote.connection),
            "Or answer in this terminal, with --launcher terminal.",
        ]
    if remote:
        return [
            "You are connected over ssh. Run this on your own computer, then open the URL there:",
            "  " + _tunnel(port, remote.connection),
        ]
    if machine.in_wsl():
        return ["Open the URL in a browser on Windows."]
    if machine.has_display():
        return []
    if machine.in_container():
        return [
            f"This is a container, and the form listens on its own 127.0.0.1:{port}, which -p can't publish.",
            "Forward that port from your editor, use --network host, or answer with --launcher terminal.",
        ]
    return [
        "There is no display here. Answer with --launcher terminal, or from another computer after:",
        "  " + _tunnel(port, ""),
    ]


def _tunnel(port: int, connection: str) -> str:
    import getpass
    import shlex
    import socket

    try:
        user = getpass.getuser()
    except (OSError, KeyError, ImportError):
        user = "USER"
    fields = connection.split()
    host, ssh_port = fields[2:] if len(fields) == 4 else (socket.gethostname(), "22")
    options = [] if ssh_port == "22" else ["-p", ssh_port]
    return shlex.join(["ssh", "-L", f"{port}:127.0.0.1:{port}", *options, f"{user}@{host}"])


def _tmux_client() -> tuple[int, str] | None:
    """The process id and the `SSH_CONNECTION` of whoever is attached to our tmux session.

    A pane keeps the variables of the login that made it, while tmux renews its own at each attach.
    """
    if not os.environ.get("TMUX") or not (tmux := machine.find_program("tmux")):
        return None
    from interview.processes import output_of

    asked = [tmux, "display-message", "-p", "#{client_pid}", ";", "show-environment", "SSH_CONNECTION"]
    match output_of(asked).splitlines():
        case [process, variable] if process.isdecimal():
            return int(process), variable.partition("=")[2]
    return None


def _descends_from_mosh(process: int, *, use_ps: bool) -> bool:
    """Without /proc each step costs a subprocess, which is spent only to tell mosh from ssh."""
    describe = _from_ps if use_ps and machine.system() == "macos" else _from_proc
    seen = set()
    while process > 0 and process not in seen:
        seen.add(process)
        try:
            process, name = describe(process)
        except (OSError, ValueError, IndexError):
            break
        if name == "mosh-server":
            return True
    return False


def _from_proc(process: int) -> tuple[int, str]:
    with open(f"/proc/{process}/stat", "rb") as file:  # noqa: PTH123
        # The name is in brackets, and may itself hold spaces and brackets.
        head, _, tail = file.read().decode(errors="replace").rpartition(")")
    return int(tail.split()[1]), head.partition("(")[2]


def _from_ps(process: int) -> tuple[int, str]:
    from interview.processes import output_of

    parent, path = output_of(["/bin/ps", "-o", "ppid=", "-o", "comm=", "-p", str(process)]).split(None, 1)
    return int(parent), path.strip().rpartition("/")[2]
