"""Stands for Glimpse's host. SIGUSR1 is the person closing its window."""

import base64
import json
import os
import re
import signal
import sys

from common import arguments, behaviour, hang, record, visit


def tell(kind):
    # In one write, since the signal may come in the middle of a `print`.
    os.write(1, f"{json.dumps({'type': kind})}\n".encode())


def close(*_):
    tell("closed")
    sys.exit()


signal.signal(signal.SIGUSR1, close)
record(arguments=arguments)
if behaviour == "hangs":
    hang()
if behaviour == "fails":
    sys.exit(3)
print("a line that is not JSON", flush=True)
tell("ready")
for line in sys.stdin:
    message = json.loads(line)
    record(message=message["type"])
    if message["type"] == "html":
        if behaviour == "crashes":
            sys.exit(4)
        page = base64.b64decode(message["html"]).decode()
        record(reached=visit(re.search(r'http://[^"]+', page)[0]))
        tell("ready")
    if message["type"] == "close":
        if behaviour == "lingers":
            hang()
        close()
