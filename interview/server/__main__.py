"""The server's process: `python -m interview.server STATE_FOLDER`.

It prints one word, `listening` or `taken`, and lets go of its stdout. It may be killed at any moment.
"""

import gc
import os
import sys
from importlib import import_module
from pathlib import Path

# An orphan is nobody's descendant, so an agent that kills its command's whole tree doesn't reach it.
if sys.platform != "win32" and os.fork():
    os._exit(0)

from interview.server.startup import start
from interview.store import files
from interview.store.state_folder import StateFolder


def main(home: StateFolder) -> None:
    """Serve until the server stops."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000)  # Imports make many objects and no garbage.
    try:
        _, thread = start(home)
    except TimeoutError:
        print("taken")
        return
    print("listening", flush=True)
    with files.create(home.server / "log") as log:
        os.dup2(log.fileno(), 1)
        os.dup2(log.fileno(), 2)
    # How long a thread that renders may keep a save waiting, each time that the event loop has to go on.
    sys.setswitchinterval(0.001)
    import_module("interview.server.app")  # The thread is at it, so this waits.
    gc.freeze()
    gc.set_threshold(*usual)  # Or each interview's cycles would pile up.
    thread.join()


main(StateFolder(Path(sys.argv[1])))
