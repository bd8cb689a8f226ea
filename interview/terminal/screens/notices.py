"""Screens that tell the person something: the keys, the browser's address, the time, another editor."""

import math
from collections.abc import Callable
from typing import Protocol

from interview.terminal.drawing.lines import ACCENT, DIM, WARNING, Line, apart, hang, paragraph, wrap
from interview.terminal.drawing.panes import Pane
from interview.terminal.field import Key
from interview.terminal.flow import PAGE, Flow
from interview.terminal.screens.base import Hint, Screen

_KEYS = (
    ("1–9", "keys.digits"),
    ("↑ ↓ k j", "keys.options"),
    ("← → tab", "keys.questions"),
    ("x space", "keys.toggle"),
    ("enter", "keys.enter"),
    ("esc", "picker.key_skip"),
    ("n", "keys.note"),
    ("/", "keys.filter"),
    ("pgup pgdn", "picker.key_scroll"),
    ("ctrl+j", "picker.new_line"),
    ("a ctrl+f", "picker.key_attach"),
    ("c ctrl+t", "page.comment"),
    ("u ctrl+n", "keys.unanswered"),
    ("s ctrl+s", "picker.review"),
    ("o ctrl+o", "script.camera_elsewhere"),
    ("? f1", "keys.list"),
    ("ctrl+c", "keys.cancel"),
)


class Browser(Protocol):
    """The way to the same interview in a browser."""

    failed: bool
    """Whether the last try opened nothing."""

    def open(self) -> None:
        """Try to open it, without waiting for that."""

    def tunnel(self) -> str | None:
        """The command that brings the form to another computer, where that is called for."""


class Notice(Screen):
    """Something to read, which `esc` or `enter` closes."""

    def lines(self, width: int) -> list[Line]:
        """What it says."""
        raise NotImplementedError

    def panes(self, width: int) -> list[Pane]:
        return [self.pane.show(self.lines(width))]

    def hints(self) -> list[Hint]:
        return [("esc", "picker.back")]

    def actions(self) -> dict[str, Callable[[], object]]:
        closing: dict[str, Callable[[], object]] = dict.fromkeys(["escape", "enter", "left", "?"], self.close)
        return closing | {"up": lambda: self.pane.scroll(-1), "down": lambda: self.pane.scroll(1)}


class Keys(Notice):
    """The list of keys."""

    def lines(self, width: int) -> list[Line]:
        rows = (
            hang([(ACCENT, f"  {keys:<11}")], wrap([("", self.t(key))], width - 13)) for keys, key in _KEYS
        )
        return paragraph(self.t("page.keys"), width, "bold", 0) + [line for row in rows for line in row]


class Opening(Notice):
    """The form's address, while a browser opens and in case none does."""

    def __init__(self, flow: Flow, browser: Browser) -> None:
        super().__init__(flow)
        self._browser = browser
        self._tunnel = browser.tunnel()
        browser.open()

    def lines(self, width: int) -> list[Line]:
        title = self.t("picker.no_browser" if self._browser.failed else "picker.opening")
        blocks = [paragraph(title, width, "bold", 0), wrap([(ACCENT, self.flow.interview.record.url)], width)]
        if self._browser.failed and self._tunnel:
            blocks += [paragraph(self.t("picker.tunnel"), width, DIM, 0), wrap([("", self._tunnel)], width)]
        return apart(blocks)


class Interruption(Notice):
    """Shown in place of the form, which gets no keys meanwhile."""

    def press(self, key: Key) -> bool:
        super().press(key)
        return True


class Elsewhere(Interruption):
    """A page has taken over the editing."""

    def lines(self, width: int) -> list[Line]:
        return paragraph(self.t("script.elsewhere"), width, "bold", 0)

    def hints(self) -> list[Hint]:
        return [("enter", "script.continue_here"), ("ctrl+c", "page.cancel")]

    def actions(self) -> dict[str, Callable[[], object]]:
        return {"enter": lambda: self.flow.interview.claim(PAGE)}


class TimeUp(Interruption):
    """The clock is at zero. Any key is activity, which resets it."""

    def lines(self, width: int) -> list[Line]:
        clock = self.flow.interview.clock
        seconds = max(0, math.ceil(clock.grace + (clock.remaining() or 0)))
        title = paragraph(self.t("page.time_title"), width, f"bold {WARNING}", 0)
        return apart([title, paragraph(self.t("script.time_left", count=seconds), width, indent=0)])

    def hints(self) -> list[Hint]:
        return [("enter", "page.keep_answering"), ("ctrl+c", "page.cancel")]

    def actions(self) -> dict[str, Callable[[], object]]:
        return {}
