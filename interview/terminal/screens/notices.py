"""Screens that tell the person something: the keys, the browser's address, the time, another editor."""

import math

from interview.model.answer import AnyAnswer
from interview.terminal.browser import Browser
from interview.terminal.drawing.lines import ACCENT, DIM, WARNING, Line, paragraph, prefixed, spaced, wrap
from interview.terminal.drawing.panes import Pane
from interview.terminal.flow import Flow
from interview.terminal.keys import Key
from interview.terminal.screens.base import Actions, Hint, QuestionScreen, Screen
from interview.terminal.screens.menu import Tool

_KEYS = (
    ("← → tab", "keys.questions"),
    ("enter", "keys.enter"),
    ("esc", "picker.key_skip"),
    ("pgup pgdn", "picker.key_scroll"),
    ("ctrl+j", "picker.new_line"),
    ("m ctrl+x", "page.more"),
    ("a ctrl+f", "picker.key_attach"),
    ("c ctrl+t", "page.comment"),
    ("u ctrl+n", "keys.unanswered"),
    ("s ctrl+s", "picker.review"),
    ("o ctrl+o", "script.open_in_browser"),
    ("? f1", "keys.list"),
    ("ctrl+c", "keys.cancel"),
)
_REMARKS = ("picker.key_note", "page.more", "picker.key_attach", "page.comment")


class Notice(Screen):
    """Something to read, which `esc` or `enter` closes."""

    def lines(self, width: int) -> list[Line]:
        """What it says."""
        raise NotImplementedError

    def panes(self, width: int) -> list[Pane]:
        return [self.pane.show(self.lines(width))]

    def hints(self) -> list[Hint]:
        return [("esc", "picker.back")]

    def actions(self) -> Actions:
        closing: Actions = dict.fromkeys(["escape", "enter", "left", "?"], self.close)
        return closing | {"up": lambda: self.pane.scroll(-1), "down": lambda: self.pane.scroll(1)}


class Keys(Notice):
    """The list of keys."""

    def __init__(self, flow: Flow, screen: Screen, tools: list[Tool], *, can_leave: bool) -> None:
        super().__init__(flow)
        listed = {keys.split()[0] for keys, _ in _KEYS}
        own = {key for keys, _ in screen.listed_keys for key in keys.split()}
        general = ((" ".join(key for key in keys.split() if key not in own), name) for keys, name in _KEYS)
        self._keys = [*screen.listed_keys, *(row for row in general if row[0])]
        self._keys = [row for row in self._keys if flow.takes_remarks or row[1] not in _REMARKS]
        self._keys += [(tool.key, tool.name) for tool in tools if tool.key not in listed]
        self._keys += [("q ctrl+q", "picker.leave")] if can_leave else []

    def lines(self, width: int) -> list[Line]:
        rows = (
            prefixed([(ACCENT, f"  {keys:<11}")], wrap([("", self.t(key))], width - 13))
            for keys, key in self._keys
        )
        return paragraph(self.t("page.keys"), width, "bold", 0) + [line for row in rows for line in row]


class Opening(Notice):
    """The form's address, while a browser opens and in case none does."""

    def __init__(self, flow: Flow, browser: Browser) -> None:
        super().__init__(flow)
        self._browser = browser
        browser.open()

    def lines(self, width: int) -> list[Line]:
        title = self.t("picker.no_browser" if self._browser.failed else "picker.opening")
        blocks = [paragraph(title, width, "bold", 0), wrap([(ACCENT, self.flow.client.url)], width)]
        if self._browser.failed and (tunnel := self._browser.tunnel):
            blocks += [paragraph(self.t("picker.tunnel"), width, DIM, 0), wrap([("", tunnel)], width)]
        return spaced(blocks)


class BrowserOnly(QuestionScreen[AnyAnswer]):
    """A question whose type has no screen. Passing it accepts nothing, since its controls weren't seen."""

    def controls(self, width: int) -> list[Pane]:
        lines = paragraph(self.t("picker.browser_only"), width, WARNING)
        if text := self.answer.summary(self.t).one_line:
            lines += paragraph(text, width, DIM)
        return [self.pane.show(lines)]

    def hints(self) -> list[Hint]:
        return [("o", "script.open_in_browser"), ("enter", "picker.continue")]

    def actions(self) -> Actions:
        return dict.fromkeys(["enter", "escape"], self.flow.forward)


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

    def actions(self) -> Actions:
        return {"enter": self.flow.client.claim}


class TimeUp(Interruption):
    """The clock is at zero. Any key is activity, which resets it."""

    def lines(self, width: int) -> list[Line]:
        client = self.flow.client
        seconds = max(0, math.ceil(client.state.grace + (client.remaining() or 0)))
        title = paragraph(self.t("page.time_title"), width, f"bold {WARNING}", 0)
        return spaced([title, paragraph(self.t("script.time_left", count=seconds), width, indent=0)])

    def hints(self) -> list[Hint]:
        return [("enter", "page.keep_answering"), ("ctrl+c", "page.cancel")]

    def actions(self) -> Actions:
        return {}
