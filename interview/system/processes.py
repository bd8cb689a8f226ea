"""Starts child processes that neither disturb the caller nor depend on it, and watches our own parent."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import IO, Any

__all__ = [
    "DEVNULL",
    "PIPE",
    "Child",
    "StartError",
    "can_start_modules",
    "output_of",
    "parent_watcher",
    "start_module",
    "wait_until",
]

Stream = int | IO[bytes]
"""`PIPE`, a file descriptor or an open file."""

# The package's own folder goes on the end of the path, for a caller that found it by a path of its own.
_RUN_MODULE = (
    "import runpy, sys; sys.path.append(sys.argv.pop(1));"
    " runpy.run_module(sys.argv.pop(1), run_name='__main__', alter_sys=True)"
)


class StartError(OSError):
    """A program could not be started. The message names it, and says why."""


class Child:
    """A detached program: it shares none of our streams, gets no Ctrl+C or hang-up, and may outlive us.

    A thread waits for it, so it leaves no zombie and may be dropped while it runs.
    """

    def __init__(
        self,
        command: Sequence[str],
        *,
        env: Mapping[str, str] | None = None,
        stdin: Stream = DEVNULL,
        stdout: Stream = DEVNULL,
        stderr: Stream = DEVNULL,
        on_line: Callable[[bytes], object] | None = None,
        on_exit: Callable[[], object] | None = None,
        keep_terminal: bool = False,
        cwd: str | None = None,
    ) -> None:
        """Start it, or raise `StartError`. The two callbacks run in its thread.

        `stdin=PIPE` allows `send`. Output goes line by line to `on_line`; or, with `stdout=PIPE`, the
        caller reads and closes `self.stdout`. With `keep_terminal` it stays in our session, without
        which macOS refuses it a descriptor of `/dev/tty`.
        """
        self.name = Path(command[0]).name
        self._stdin_lock = threading.Lock()
        self._ended = threading.Event()
        try:
            self._process = _spawn(
                command,
                keep_terminal,
                env=env,
                cwd=cwd,
                stdin=stdin,
                stdout=PIPE if on_line else stdout,
                stderr=stderr,
            )
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise StartError(f"{self.name} could not be started ({reason})") from error
        self.pid = self._process.pid
        self.stdout = self._process.stdout
        threading.Thread(
            target=self._reap, args=(on_line, on_exit), name="interview-child", daemon=True
        ).start()

    @property
    def ended(self) -> bool:
        """True once it has exited, and `on_line` has had all of its output."""
        return self._ended.is_set()

    @property
    def status(self) -> int | None:
        """Its exit status, or None while it runs."""
        return self._process.poll()

    def describe_exit(self) -> str:
        """How it ended, in words that follow its name."""
        status = self.status or 0
        return f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"

    def send(self, data: bytes) -> None:
        """Write to its stdin. A program that has gone is noticed by its exit, not here."""
        with self._stdin_lock, contextlib.suppress(OSError, ValueError):
            if stdin := self._process.stdin:
                stdin.write(data)
                stdin.flush()

    def close_stdin(self) -> None:
        """Tell it that no more input will come."""
        with self._stdin_lock, contextlib.suppress(OSError):
            if self._process.stdin:
                self._process.stdin.close()

    def stop(self, grace: float = 0) -> None:
        """Give it `grace` seconds to end by itself, then kill it and its process group."""
        if self._ended.wait(grace):
            return
        with contextlib.suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self.pid, signal.SIGKILL)
        self._ended.wait(2)

    def _reap(self, on_line: Callable[[bytes], object] | None, on_exit: Callable[[], object] | None) -> None:
        try:
            if on_line and self.stdout:
                with self.stdout as lines:
                    for line in lines:
                        on_line(line)
        finally:
            self._process.wait()
            self.close_stdin()
            self._ended.set()
            if on_exit:
                on_exit()


def _spawn(command: Sequence[str], keep_terminal: bool, **options: Any) -> "subprocess.Popen[bytes]":
    # Popen's default `close_fds` hands on the three streams and no other handle, on Windows too.
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
        # An agent's shell command is often a job that kills what is left in it. Not every job can be left.
        with contextlib.suppress(PermissionError):
            return subprocess.Popen(
                command, creationflags=flags | subprocess.CREATE_BREAKAWAY_FROM_JOB, **options
            )
        return subprocess.Popen(command, creationflags=flags, **options)
    if keep_terminal:
        return subprocess.Popen(command, process_group=0, **options)
    return subprocess.Popen(command, start_new_session=True, **options)


def can_start_modules() -> bool:
    """False in a frozen app, whose executable is no Python."""
    return bool(sys.executable) and not getattr(sys, "frozen", False)


def start_module(module: str, *arguments: str, env: Mapping[str, str] | None = None, **options: Any) -> Child:
    """Run one of our modules as `__main__` in this Python. The options are those of `Child`.

    Nothing is imported from the working folder, which is an agent's project and may hold anything.
    """
    env = dict(os.environ if env is None else env)
    # An empty or relative entry would undo `-P`.
    listed = env.pop("PYTHONPATH", "").split(os.pathsep)
    if folders := [folder for folder in listed if Path(folder).is_absolute()]:
        env["PYTHONPATH"] = os.pathsep.join(folders)
    command = [sys.executable, "-P", "-c", _RUN_MODULE, str(Path(__file__).parents[2]), module, *arguments]
    return Child(command, env=env, **options)


def output_of(command: Sequence[str], timeout: float = 1) -> str:
    """What a quick command prints: nothing if it is missing, and what it had printed if it hangs."""
    lines: list[bytes] = []
    with contextlib.suppress(StartError):
        Child(command, on_line=lines.append).stop(grace=timeout)
    return b"".join(lines).decode(errors="replace")


def wait_until(condition: Callable[[], object], timeout: float) -> bool:
    """Wait for something that can only be polled. False if the time ran out."""
    deadline = time.monotonic() + timeout
    while not condition():
        if time.monotonic() >= deadline:
            return False
        time.sleep(0.01)
    return True


def parent_watcher() -> Callable[[], bool]:
    """A cheap function that says whether the process that started us has died since this call."""
    if sys.platform == "win32":
        return _windows_parent_watcher()
    parent = os.getppid()
    return lambda: os.getppid() != parent


def _windows_parent_watcher() -> Callable[[], bool]:
    """Windows gives an orphan no new parent, so the process itself has to be watched."""
    import psutil

    # A virtual environment's python.exe and a script's .exe are stubs, which start Python and wait for it.
    stubs = {Path(sys.argv[0].removesuffix(".exe") + ".exe").absolute()}
    if sys.prefix != sys.base_prefix:
        stubs.add(Path(sys.executable))
    watched = []
    with contextlib.suppress(psutil.Error, OSError):  # A program that we may not inspect is no stub of ours.
        for parent in psutil.Process().parents():
            watched.append(parent)
            if Path(parent.exe()) not in stubs:
                break
    return lambda: not all(process.is_running() for process in watched)
