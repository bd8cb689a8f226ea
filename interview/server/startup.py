"""Becoming the server of a state folder. None of the web stack is imported until that is settled."""

import socket
import threading
from contextlib import ExitStack

from msgspec.structs import replace

from interview.server.sockets import listen
from interview.store import files
from interview.store.addresses import Address, new_secret, read_address, write_address
from interview.store.locks import lock_on
from interview.store.state_folder import StateFolder


def start(home: StateFolder, *, may_be_private: bool = False) -> tuple[Address, threading.Thread]:
    """Listen, and serve in a new thread. Raises `OSError`: `TimeoutError` if the folder has a server.

    With `may_be_private` neither that nor a folder that can't be written is a failure: this one then runs
    beside it, and only its own process knows its address.
    """
    with ExitStack() as held:
        try:
            held.enter_context(lock_on(files.make_folder(home.server) / "lock"))
            last = read_address(home) or Address(0, "")
            listener = held.enter_context(_listen(last.port))
            address = replace(last, port=listener.getsockname()[1], secret=new_secret())
            write_address(home, address)
            is_private = False
        except OSError:
            if not may_be_private:
                raise
            held.close()
            listener = held.enter_context(listen(0))
            address, is_private = Address(listener.getsockname()[1], new_secret()), True
        resources = held.pop_all()

    def serve() -> None:
        with resources:
            from interview.server.app import run

            run(home, listener, address, is_private=is_private)

    # Never the main thread, where uvicorn would take the signals.
    thread = threading.Thread(target=serve, name="interview-server", daemon=True)
    thread.start()
    return address, thread


def _listen(wanted: int) -> socket.socket:
    try:
        return listen(wanted)
    except OSError:
        return listen(0)
