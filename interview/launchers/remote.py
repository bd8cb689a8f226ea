"""Tells whether the person is at another machine, and how they can reach the form from there."""

import contextlib
import getpass
import os
import shlex
import socket

from msgspec import Struct

from interview.launchers import machine
from interview.system.processes import output_of


class Login(Struct, frozen=True):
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
    # Importing psutil would delay every window, so it is kept for where mosh is possible.
    if (over_ssh or machine.find_program("mosh-server")) and _descends_from_mosh(process):
        return Login("mosh", connection)
    return Login("ssh", connection) if over_ssh else None


def hints(port: int, *, interview_id: str | None = None, suggest_inbox: bool = False) -> list[str]:
    """Lines to print under the URL when nothing opens on this machine's screen.

    Give `interview_id` where the person can't add a flag to the call, as under a host or with `--async`.
    """
    if interview_id:
        in_terminal = (
            f"Or answer in a terminal on this machine: interview open {interview_id} --launcher terminal"
        )
    else:
        in_terminal = "Or answer in this terminal, with --launcher terminal."
    if remote := login():
        advice = (
            "mosh carries no ports. Run this in a second terminal on your own computer, then open the URL:"
            if remote.kind == "mosh"
            else "You are connected over ssh. Run this on your own computer, then open the URL there:"
        )
        inbox = ["With `interview inbox` running, one forwarded port serves every form."] * suggest_inbox
        return [advice, "  " + _tunnel_command(port, remote.connection), in_terminal, *inbox]
    if machine.in_wsl():
        return ["Open the URL in a browser on Windows."]
    if machine.has_display():
        return []
    if machine.in_container():
        return [
            f"This is a container, and the form listens on its own 127.0.0.1:{port}, which -p can't publish.",
            "Forward that port from your editor, or use --network host.",
            in_terminal,
        ]
    return [
        "There is no display here. Run this on another computer, then open the URL there:",
        "  " + _tunnel_command(port, ""),
        in_terminal,
    ]


def inbox_hints(port: int) -> list[str]:
    """Lines to print under the inbox's URL, for a person who is at another machine."""
    if not (remote := login()):
        return []
    return [
        "Run this on your own computer, then open the URL there:",
        "  " + _tunnel_command(port, remote.connection),
        f"Or, for good, add to this host in ~/.ssh/config: LocalForward {port} 127.0.0.1:{port}",
    ]


def _tunnel_command(port: int, connection: str) -> str:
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
    asked = [tmux, "display-message", "-p", "#{client_pid}", ";", "show-environment", "SSH_CONNECTION"]
    match output_of(asked).splitlines():
        case [process, variable] if process.isdecimal():
            return int(process), variable.partition("=")[2]
    return None


def _descends_from_mosh(pid: int) -> bool:
    import psutil

    with contextlib.suppress(psutil.Error):
        for ancestor in psutil.Process(pid).parents():
            with contextlib.suppress(psutil.Error):
                if ancestor.name() == "mosh-server":
                    return True
    return False
