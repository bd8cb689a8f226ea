"""The way to the same interview in a browser, for what a terminal can't draw."""

import threading
from collections.abc import Callable


class Browser:
    """`tunnel` is the command that brings the form to another computer, where that is called for."""

    def __init__(self, launch: Callable[[], bool], tunnel: str | None) -> None:
        self.tunnel = tunnel
        self.failed = False
        """Whether the last try opened nothing."""
        self._launch = launch

    def open(self) -> None:
        """Try to open it, without waiting for that."""
        self.failed = False
        threading.Thread(target=self._try, name="interview-launcher", daemon=True).start()

    def _try(self) -> None:
        self.failed = not self._launch()
