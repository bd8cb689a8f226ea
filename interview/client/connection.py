"""Reaching the server of a state folder, and starting one if none runs."""

import errno
import os
import re
import socket
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from interview.server import protocol
from interview.store import files
from interview.store.addresses import Address, read_address
from interview.store.state_folder import StateFolder, state_folders
from interview.system import loopback, processes
from interview.system.errors import InterviewError, UsageError
from interview.system.logs import log
from interview.system.loopback import RejectedError, UnreachableError

START_TIMEOUT = 20
"""Seconds after which a server that holds the lock, and doesn't respond, is given up."""
PAUSES = (0, 0.05, 0.1, 0.2, 0.4, 0.8, 1.6)
"""Before each try at starting one. Another caller's may be starting, or an outdated one stopping."""
MAX_SERVERS = 5
"""How many may come and go during one call before it is served in this process."""
HANDOVER_PAUSE = 2.0
"""How long the callers of a server that has made way leave it to the newer caller to start the next."""
TURN_TIMEOUT = 3.0
"""How long a caller waits for another, which may be suspended, to start the next server."""
HEADERS = {protocol.HEADER: str(protocol.VERSION)}

_KEPT_VARIABLE = re.compile(
    r"PYTHON(HOME|PATH|UTF8|USERBASE|NOUSERSITE|DONTWRITEBYTECODE|PYCACHEPREFIX|COERCECLOCALE)|__PYVENV_LAUNCHER__"
    r"|LANG|LC_[A-Z]+|TZ|HOME|PATH|TMPDIR|TMP|TEMP|(LD|DYLD)_LIBRARY_PATH|SYSTEMROOT|USERPROFILE|APPDATA|WINE[A-Z]+"
)
"""What a Python needs to run as this one does. The server gets no others."""
_ALLOCATOR = {"MALLOC_MMAP_THRESHOLD_": str(2**20), "MALLOC_ARENA_MAX": "1"}
"""Otherwise glibc keeps a large form's memory for good, and a heap for each worker thread."""

T = TypeVar("T")
_in_this_process: dict[Path, Address] = {}
_starting = threading.Lock()


class Server:
    """The server of one state folder, whether or not it runs just now."""

    def __init__(self, home: StateFolder) -> None:
        self.home = home

    @classmethod
    def for_new(cls) -> "Server":
        """That of the first state folder in which an interview can be kept."""
        homes = state_folders(create=True)
        first = cls(next(homes))
        error = first.home.write_failure()
        # A sandbox may keep us from a folder that its server can write.
        if error is None or (error.errno not in (errno.ENOSPC, errno.EDQUOT) and first.about()):
            return first
        if spare := next((home for home in homes if home.write_failure() is None), None):
            log.warning(
                f"{first.home.root} can't be written ({error.strerror}), so this interview is kept in "
                f"{spare.root}, which may not outlast a restart."
            )
        return cls(spare) if spare else first

    @classmethod
    def of(cls, id: str) -> "Server":
        """That of the folder which has this interview. If none has, the first's may have it in memory."""
        homes = list(state_folders())
        return cls(next((home for home in homes if id in files.names(home.interviews)), homes[0]))

    @property
    def is_in_this_process(self) -> bool:
        """Whether it runs in a thread of ours, and so ends when we do."""
        return self.home.root in _in_this_process

    def about(self) -> dict[str, Any] | None:
        """What it says of itself, or None if it isn't running. This starts none."""
        with suppress(InterviewError):
            facts: dict[str, Any] = self.request("GET", "about", start=False)
            return facts
        return None

    def request(self, method: str, route: str, body: object = None, *, start: bool = True) -> Any:
        """The reply's JSON. Raises `InterviewError`."""

        def send(root: str) -> Any:
            return loopback.request(method, root + route, body, headers=HEADERS, timeout=60)

        return self.call(send) if start else self._once(send)

    def call(self, action: Callable[[str], T], *, may_detach: bool = True) -> T:
        """Do something at the root of the callers' routes, with a new server if none is reached."""
        for _ in range(MAX_SERVERS):
            before = read_address(self.home)
            with suppress(UnreachableError):
                return self._reach(action, may_detach=may_detach)
            if read_address(self.home) == before:  # Otherwise a new server has come, which gets its own time.
                break
        with _starting:
            with suppress(UnreachableError):  # Another thread may have come first.
                if self.is_in_this_process:
                    return self._once(action)
            _in_this_process[self.home.root] = _start_thread(self.home)
        return self._once(action)

    def _reach(self, action: Callable[[str], T], *, may_detach: bool) -> T:
        deadline = time.monotonic() + START_TIMEOUT
        for pause in PAUSES:
            time.sleep(pause)
            with suppress(UnreachableError):
                return self._once(action)
            if time.monotonic() > deadline or not (word := may_detach and spawn(self.home)):
                break
            with suppress(UnreachableError):
                if word == "listening":
                    return self._once(action)
        raise UnreachableError("No server responds.")

    def _once(self, action: Callable[[str], T]) -> T:
        own = _in_this_process.get(self.home.root)
        address = own or read_address(self.home)
        if address is None:
            raise UnreachableError("No server is running.")
        try:
            return action(address.url)
        except UnreachableError:
            if own:
                _in_this_process.pop(self.home.root, None)
            raise
        except RejectedError as error:
            raise (UsageError if error.status == 422 else InterviewError)(str(error)) from None


class Subscription:
    """A stream of messages that goes on through the server's deaths, by starting the next."""

    def __init__(self, server: Server, route: str) -> None:
        self._server, self._route = server, route
        self._closed = threading.Event()
        self._socket: socket.socket | None = None
        self._stream: Generator[Any, None, None] | None = None
        self._reading = threading.Lock()
        """Closing a generator that another thread is running can crash CPython."""

    def open(
        self, body: object, prepare: Callable[[str], object] = bool, *, may_detach: bool = True
    ) -> Iterator[Any]:
        """One connection's messages, of which the first has come. `prepare` is given the routes' root."""

        def connect(root: str) -> Iterator[Any]:
            prepare(root)
            url = root + self._route
            self._stream = loopback.events(url, body, headers=HEADERS, on_connect=self._keep)
            messages = iter(partial(self._next, self._stream), None)
            if (first := next(messages, None)) is None and not self._closed.is_set():
                raise UnreachableError("The server closed the connection.")
            return chain([first] if first else [], messages)

        return self._server.call(connect, may_detach=may_detach)

    def follow(self, messages: Iterator[Any], body: object) -> Iterator[Any]:
        """The rest of those, and then those of each new connection, until `close`."""
        while True:
            pause = 0.0
            with suppress(UnreachableError):
                for message in messages:
                    pause = HANDOVER_PAUSE if message["type"] == "replaced" else 0
                    yield message
            messages = iter(())
            if self._closed.wait(pause):
                return
            try:
                with _in_turn(self._server.home):
                    messages = self.open(body)
            except (
                UnreachableError,
                ImportError,
            ):  # Our own installation may be gone. Another caller's will do.
                self._closed.wait(HANDOVER_PAUSE)

    def close(self) -> None:
        """Hang up. Any thread may call this."""
        self._closed.set()
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)
        # A thread that is reading it now comes to its end.
        if self._stream and self._reading.acquire(blocking=False):
            try:
                self._stream.close()
            finally:
                self._reading.release()

    def disown(self) -> None:
        """In a forked child, which must not make the server think that its parent lives."""
        # Replaced and not closed, since the object that owns this number may yet close it.
        with suppress(OSError), open(os.devnull, "rb") as nothing:  # noqa: PTH123
            if self._socket and self._socket.fileno() >= 0:
                os.dup2(nothing.fileno(), self._socket.fileno(), inheritable=False)

    def _next(self, stream: Iterator[Any]) -> Any:
        with self._reading:
            return next(stream, None)

    def _keep(self, connection: socket.socket) -> None:
        self._socket = connection
        if self._closed.is_set():
            self.close()


def _in_turn(home: StateFolder) -> ExitStack:
    """All callers learn of a death at once. Each would start a Python, and slow down the one that wins."""
    turn = ExitStack()
    with suppress(ImportError, OSError):
        from interview.store.locks import lock_on

        turn.enter_context(lock_on(files.make_folder(home.server) / "turn").acquire(timeout=TURN_TIMEOUT))
    return turn


def spawn(home: StateFolder) -> str | None:
    """Start the server's process, and return its word: `listening` or `taken`. None if it can't start."""
    words: SimpleQueue[bytes] = SimpleQueue()
    kept = {name: value for name, value in os.environ.items() if _KEPT_VARIABLE.fullmatch(name)}
    with suppress(processes.StartError, Empty):
        if processes.can_start_modules():
            processes.start_module(
                "interview.server",
                str(home.root),
                env=_ALLOCATOR | kept,
                cwd=Path(__file__).anchor,
                on_line=words.put,
                on_exit=lambda: words.put(b""),
            )
            while line := words.get(timeout=START_TIMEOUT):
                if (word := line.strip().decode(errors="replace")) in ("listening", "taken"):
                    return word
    return None


def _start_thread(home: StateFolder) -> Address:
    from interview.server.startup import start

    try:
        return start(home, may_be_private=True)[0]
    except OSError as error:
        message = f"The form can't be served on 127.0.0.1: {error.strerror}."
        if isinstance(error, PermissionError):
            message += (
                " A sandbox, such as the one that Codex runs commands in, forbids listening on a port."
                " Ask through the MCP server, which runs outside it: `interview setup --write` connects that."
            )
        raise InterviewError(message) from None
