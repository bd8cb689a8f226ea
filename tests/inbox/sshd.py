"""An sshd of our own on loopback."""

import getpass
import os
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.inbox.support import free_port
from tests.support import until

SSHD = "/usr/sbin/sshd"


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def listening(arguments, port):
    with subprocess.Popen(arguments, stdin=subprocess.DEVNULL) as process:
        try:
            until(lambda: is_listening(port))
            yield
        finally:
            process.terminate()


@contextmanager
def sshd(folder, **options):
    """Gives an ssh config in which every host name leads there, and logs in with the key `user` beside it."""
    folder.mkdir()
    for name in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / name], check=True)
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)
    port = free_port()
    (folder / "known").write_text(f"[127.0.0.1]:{port} {(folder / 'host.pub').read_text()}")
    server = {
        "ListenAddress": f"127.0.0.1:{port}",
        "HostKey": folder / "host",
        "AuthorizedKeysFile": folder / "user.pub",
        "PasswordAuthentication": "no",
        "KbdInteractiveAuthentication": "no",
        "StrictModes": "no",
        "PidFile": "none",
        **options,
    }
    client = {
        "HostName": "127.0.0.1",
        "Port": port,
        "User": getpass.getuser(),
        "IdentityFile": folder / "user",
        "IdentitiesOnly": "yes",
        "IdentityAgent": "none",
        "UserKnownHostsFile": folder / "known",
        "BatchMode": "yes",
    }
    (folder / "config").write_text("".join(f"{key} {value}\n" for key, value in client.items()))
    flags = [f"-o{key}={value}" for key, value in server.items()]
    with listening([SSHD, "-D", "-e", "-f", os.devnull, *flags], port):
        yield folder / "config"
