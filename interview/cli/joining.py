"""`join` and `bridge`."""

import os
import sys
from argparse import Namespace

import msgspec

from interview.cli.output import print_text
from interview.client import joining, splicing
from interview.client.connection import Server
from interview.server.protocol import MachineState, Socket
from interview.system.errors import UsageError
from interview.system.logs import log


def join(arguments: Namespace) -> int:
    """Join a machine, remove one, or list them."""
    name, command = arguments.name, arguments.command
    if (arguments.remove or command) and name is None:
        raise UsageError("Name the machine, as in `interview join devbox`.")
    if arguments.remove and command:
        raise UsageError("--remove takes no command.")
    if arguments.remove:
        joining.remove(name)
        print_text(f"{name} is no longer joined.")
    elif name is None:
        lines = "\n".join(map(_line, joining.listing()))
        print_text(lines or "No machine is joined. `interview join NAME` joins one over ssh.")
    else:
        print_text(_line(found := joining.join(name, command)))
        if found.state != "up":
            log.warning(f"It stays joined, and is tried again. `interview join {name} --remove` ends that.")
    return 0


def bridge(arguments: Namespace) -> int:
    """Copy between the server and the standard streams, until either ends."""
    if sys.stdin is None or sys.stdin.isatty():
        raise UsageError("`interview join` runs this from the machine that has the inbox, with no terminal.")

    def write(data: bytes) -> None:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()

    offered = msgspec.convert(Server.for_new().request("POST", "bridge"), Socket)
    splicing.splice(splicing.connect(offered), os.dup(sys.stdin.fileno()), write)
    return 0


def _line(machine: MachineState) -> str:
    return ". ".join(filter(None, [f"{machine.name}: {machine.state}", machine.reason]))
