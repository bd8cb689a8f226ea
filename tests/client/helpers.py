"""Programs that ask, and the processes that serve them."""

import sys

import psutil

from interview.client.connection import Server
from interview.store.state_folder import StateFolder
from tests.support import Client, is_running, until

FORM = [{"id": "name", "question": "Name?"}]
TYPED = {"name": {"text": "Ada"}}
HALF = {"name": {"text": "half"}}


def python(source):
    """For the `program` of a command."""
    return [sys.executable, "-c", source]


def server_pid(home):
    """Once a server responds. This starts none."""
    return until(Server(StateFolder(home)).about)["server"]["pid"]


def kill_server(home):
    psutil.Process(pid := server_pid(home)).kill()
    until(lambda: not is_running(pid))
    return pid


def servers(home):
    """Every process that was started as this folder's server, and still runs."""
    wanted = ["interview.server", str(home)]
    return [each for each in psutil.process_iter(["cmdline"]) if (each.info["cmdline"] or [])[-2:] == wanted]


def state(url):
    return Client(url).status["state"]


def until_abandoned(url):
    until(lambda: not state(url)["is_awaited"])
