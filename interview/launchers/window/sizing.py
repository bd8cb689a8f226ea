"""The window's size: the usual one, or one that fits a compact page. No toolkit is involved."""

import math
from typing import NamedTuple

USUAL_SIZE = 900
COMPACT_WIDTH = 560
COMPACT_HEIGHT = 360
"""A compact window's height until its page has loaded."""
MIN_SIZE = 320


class Size(NamedTuple):
    """A width and a height."""

    width: int
    height: int


class Layout(NamedTuple):
    """A page's measurements, in its own pixels, which zooming scales."""

    compact: bool
    content_height: float
    viewport_width: float
    viewport_height: float


class Sizer:
    """Decides the window's size as its page changes."""

    def __init__(self, screen: Size, *, compact: bool) -> None:
        self.compact = compact
        """True until the page goes on to a larger form. A window never shrinks back to a card."""
        self._screen = screen
        usual = Size(min(USUAL_SIZE, screen.width * 9 // 10), min(USUAL_SIZE, screen.height * 17 // 20))
        self._usual = usual
        self.initial = Size(*map(min, usual, (COMPACT_WIDTH, COMPACT_HEIGHT))) if compact else usual
        # All of them, since the window manager may be some requests behind.
        self._requested = {self.initial}
        self._fitted_height = 0
        self._unzoomed_width = 0.0
        self._frame_height = 0.0

    def position(self, size: Size) -> tuple[int, int]:
        """The top left corner on the screen. The top is the usual window's, which leaves room to grow."""
        return (self._screen.width - size.width) // 2, (self._screen.height - self._usual.height) // 2

    def page_loaded(self) -> None:
        """Let the next fit shrink the window. Within one page it only grows, so that it doesn't jitter."""
        self._fitted_height = 0

    def resize_to(self, window: Size, page: Layout) -> Size | None:
        """The size that a window of this size should take, or None to leave it."""
        if not (self.compact and page.viewport_width and page.viewport_height):
            return None
        if not page.compact:
            self.compact = False
            grown = Size(*map(max, window, self._usual))
            return None if grown == window else grown
        # Scaling a display rounds sizes. Any other difference is the person's choice.
        if not any(abs(window.width - w) + abs(window.height - h) <= 4 for w, h in self._requested):
            return None
        if not self._unzoomed_width:
            # Some toolkits count the title bar in a window's height.
            self._unzoomed_width, self._frame_height = (
                page.viewport_width,
                window.height - page.viewport_height,
            )
        zoom = self._unzoomed_width / page.viewport_width
        wanted = math.ceil(page.content_height * zoom + self._frame_height)
        height = min(max(wanted, MIN_SIZE), self._usual.height)
        if height <= self._fitted_height:
            return None
        self._fitted_height = height
        size = Size(self.initial.width, height)
        self._requested.add(size)
        return size
