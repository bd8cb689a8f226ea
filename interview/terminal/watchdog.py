"""A small process that resets the terminal if the picker's own process is killed outright.

No handler can catch SIGKILL, and a library has no say over SIGTERM. Run with the terminal as stdout and a
pipe as stdin, this waits for the pipe to close. A picker that ends in order stops it first.
"""

import os
import signal
import sys
import termios

assert sys.platform != "win32"

# Plain text, wrapping, a cursor, ordinary paste, and the main screen.
_RESET = b"\x1b[0m\x1b[?7h\x1b[?25h\x1b[?2004l\x1b[?1049l"
_INPUT, _LOCAL = 0, 3


def arguments(descriptor: int) -> list[str]:
    """The terminal's present modes, as the command line that has them restored."""
    modes = termios.tcgetattr(descriptor)
    return [str(modes[_INPUT]), str(modes[_LOCAL])]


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
