"""A tiny process that puts the terminal right if the picker's own process is killed outright.

No handler can catch SIGKILL, and a library has no say over SIGTERM. Run as a script, with the terminal
as stdout and a pipe as stdin, this waits for the pipe to close. A picker that ends in order kills it first.
"""

import os
import signal
import sys
import termios
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

assert sys.platform != "win32"

# Plain text, wrapping, a cursor, ordinary paste, and the main screen.
_RESET = b"\x1b[0m\x1b[?7h\x1b[?25h\x1b[?2004l\x1b[?1049l"
_INPUT, _LOCAL = 0, 3


@contextmanager
def guarded(descriptor: int) -> Iterator[None]:
    """Have the terminal brought back to its present modes if this process dies meanwhile."""
    import subprocess

    with ExitStack() as stack:
        # Where no process can be started, the picker is still of use.
        with suppress(OSError, termios.error):
            modes = termios.tcgetattr(descriptor)
            child = subprocess.Popen(
                [sys.executable, "-I", "-S", __file__, str(modes[_INPUT]), str(modes[_LOCAL])],
                stdin=subprocess.PIPE,
                stdout=descriptor,
                stderr=subprocess.DEVNULL,
                process_group=0,  # So that a signal for the whole job spares it.
            )
            stack.enter_context(child)
            stack.callback(child.kill)
        yield


def _watch(input_modes: int, local_modes: int) -> None:
    signal.signal(signal.SIGTTOU, signal.SIG_IGN)
    os.read(0, 1)
    os.write(1, _RESET)
    modes = termios.tcgetattr(1)
    # A shell that is back at its prompt has set modes of its own, which have Ctrl+C on.
    if not modes[_LOCAL] & termios.ISIG:
        modes[_INPUT], modes[_LOCAL] = input_modes, local_modes
        termios.tcsetattr(1, termios.TCSANOW, modes)


if __name__ == "__main__":
    _watch(*map(int, sys.argv[1:]))
