"""What the stand-ins share. Each is run as `python SCRIPT LOG BEHAVIOUR ARGUMENT...`."""

import json
import os
import sys
import threading

log, behaviour, *arguments = sys.argv[1:]


def record(**facts):
    """Add a line to the log that the test reads."""
    with open(log, "a", encoding="utf-8") as file:  # noqa: PTH123
        file.write(json.dumps({"pid": os.getpid(), **facts}) + "\n")


def visit(url):
    """Ask for a page as a browser would, and give the URL that it ended at."""
    import urllib.request

    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as response:
        return response.url


def hang():
    """Do nothing for longer than any test runs."""
    record(hangs=os.getpid())
    threading.Event().wait(120)
