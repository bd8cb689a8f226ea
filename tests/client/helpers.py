"""Programs that ask, and the processes that serve them."""

import sys

import psutil

from tests.support import Client, until

FORM = [{"id": "name", "question": "Name?"}]
TYPED = {"name": {"text": "Ada"}}
HALF = {"name": {"text": "half"}}


def python(source):
    """For the `program` of a command."""
    return [sys.executable, "-c", source]


def servers(home):
    """Every process that was started as this folder's server, and still runs."""
    wanted = ["interview.server", str(home)]
    return [each for each in psutil.process_iter(["cmdline"]) if (each.info["cmdline"] or [])[-2:] == wanted]


def state(url):
    return Client(url).status["state"]


def until_abandoned(url):
    until(lambda: not state(url)["is_awaited"])
