"""The picker: an interview answered in the terminal. Like the page, it is a client of the server."""

import threading
from collections.abc import Callable


def check() -> None:
    """Raise `UsageError` unless this process has a terminal that the picker can use."""
    from interview.terminal.device import Device

    Device().close()


def run(
    url: str,
    *,
    open_browser: Callable[[], bool],
    tunnel: str | None,
    stop: threading.Event,
    can_leave: bool = False,
) -> None:
    """Show the interview at this loopback URL, as soon as no other picker has the terminal.

    Returns when the interview ends, `stop` is set or the terminal is gone. With `can_leave`, a key also
    returns, and the interview stays open. The terminal is then as it was. Any thread will do.

    `open_browser` blocks, and says whether a browser opened. `tunnel` is a command to show if none did.
    Raises `loopback.UnreachableError` if the server is gone, at the start or when the person leaves.
    """
    from interview.terminal import session
    from interview.terminal.browser import Browser

    session.run(url, Browser(open_browser, tunnel), stop, can_leave=can_leave)
