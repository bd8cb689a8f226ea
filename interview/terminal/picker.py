"""The picker without its terminal: keys go in, and lines come out."""

from collections.abc import Callable
from functools import partial

from interview.system.errors import Refusal
from interview.system.loopback import RejectedError, UnreachableError
from interview.terminal import layout, questions
from interview.terminal.browser import Browser
from interview.terminal.client import Client
from interview.terminal.drawing.blocks import needs_browser
from interview.terminal.drawing.lines import Line
from interview.terminal.drawing.panes import Pane
from interview.terminal.flow import Flow
from interview.terminal.keys import Key
from interview.terminal.screens import notices, remarks
from interview.terminal.screens.base import Actions, Hint, QuestionScreen, Screen
from interview.terminal.screens.files import Attachments, FileScreen
from interview.terminal.screens.menu import Menu, Tool
from interview.terminal.screens.overview import Overview
from interview.terminal.screens.rounds import EarlierRounds

REPEAT_GUARD = 2.0
"""For how many seconds a form that follows another doesn't take `enter` as its first key."""

_LETTERS = {"a": "c-f", "c": "c-t", "m": "c-x", "o": "c-o", "q": "c-q", "s": "c-s", "u": "c-n", "?": "f1"}
"""Shorter ways to the keys that work everywhere, for where no field takes the letters."""


class Picker:
    """Chooses the screen, and handles the keys that the screen leaves."""

    def __init__(
        self, client: Client, browser: Browser, *, can_leave: bool = False, follows: bool = False
    ) -> None:
        """`follows` says that something else had the terminal a moment ago, such as another form."""
        self.client, self.browser = client, browser
        self._can_leave, self._has_left = can_leave, False
        self._guarded_until = client.now() + REPEAT_GUARD if follows else None
        self._flow = Flow(client)
        self._base = self._new_screen()
        self._shown = self._identity()
        self._panes: list[Pane] = []

    @property
    def is_finished(self) -> bool:
        """Whether the interview has ended, or the person has left it."""
        return self._has_left or self.client.state.status != "open"

    def lines(self, width: int, height: int) -> list[Line]:
        """What the terminal shows now."""
        screen = self._screen()
        self._panes = screen.panes(layout.usable_width(width))
        return layout.draw(self._flow, self._panes, screen.hints(), self._extras(screen), width, height)

    def press(self, key: Key) -> None:
        """Act on a key."""
        screen, flow = self._screen(), self._flow
        if self.is_finished:
            return
        flow.message = ""
        try:
            self._dispatch(screen, Key("enter") if key.name == "c-j" and not screen.has_field else key)
        except Refusal as refusal:
            flow.message = flow.t.explain(refusal)
        except RejectedError as error:
            flow.message = str(error)
        except UnreachableError:
            flow.message = flow.t("script.unreachable")
        self.client.active()

    def _dispatch(self, screen: Screen, key: Key) -> None:
        if key.name == "enter" and self._guarded_until and self.client.now() < self._guarded_until:
            self._flow.message = self._flow.t("picker.new_form")
            return
        self._guarded_until = None
        if key.name == "c-c":
            self._cancel()
        elif self._can_leave and (key.name == "c-q" or (key.name == "q" and not screen.has_field)):
            self._has_left = True
        elif not self._scroll(key) and not screen.press(key):
            action = self._actions(screen).get(_LETTERS.get(key.name, key.name))
            if action:
                action()

    def _cancel(self) -> None:
        self._has_left = True
        try:
            self.client.cancel()
        except UnreachableError:
            self.client.online = False

    def _screen(self) -> Screen:
        client, flow = self.client, self._flow
        client.poll()
        if client.online and client.state.editor not in (client.page, None):
            if isinstance(top := self._base.top(), notices.Opening):
                top.close()
            return notices.Elsewhere(flow)
        if (remaining := client.remaining()) is not None and remaining <= 0:
            return notices.TimeUp(flow)
        # In the browser the question may have been hidden by another answer, or been rewritten.
        if flow.at != flow.end and not flow.here().visible:
            flow.forward()
        identity = self._identity()
        # Typing a question for the agent defers this one, which must not close the field.
        is_covered = self._base.top() is not self._base and identity[:2] == self._shown[:2]
        if identity != self._shown and not is_covered:
            self._base, self._shown = self._new_screen(), identity
        return self._base.top()

    def _identity(self) -> tuple[object, ...]:
        """What the screen was made for."""
        flow = self._flow
        return (flow.at,) if flow.at == flow.end else (flow.at, flow.here().question, flow.here().deferred)

    def _new_screen(self) -> Screen:
        flow = self._flow
        if flow.at == flow.end:
            return Overview(flow)
        if flow.here().deferred:
            return remarks.Deferred(flow)
        return questions.screen_class(flow.here().question.type)(flow)

    def _scroll(self, key: Key) -> bool:
        """Page keys read on through each pane in turn, and back the same way."""
        if key.name in ("s-left", "s-right"):
            for pane in self._panes:
                pane.scroll_sideways(1 if key.name == "s-right" else -1)
            return True
        if key.name == "pagedown":
            return any(pane.scroll(1) for pane in self._panes)
        return key.name == "pageup" and any(pane.scroll(-1) for pane in reversed(self._panes))

    def _tools(self) -> list[Tool]:
        """What the menu offers here."""
        flow, tools = self._flow, list[Tool]()
        if not flow.takes_remarks:
            return tools
        if flow.at in flow.asked():
            tools.append(Tool("N", "script.add_note", self._opener(remarks.QuestionNote)))
            if not isinstance(self._base, FileScreen):
                tools.append(Tool("a", "page.attach", self._opener(Attachments)))
        if flow.can_defer():
            tools.append(Tool("A", "page.ask_back", self._opener(remarks.AskBack)))
            tools.append(Tool("D", "page.delegate", partial(self._go, self._delegate)))
        tools.append(Tool("c", "page.comment", self._opener(remarks.Comment)))
        if self.client.state.round:
            tools.append(Tool("E", "picker.enough", self._offer_enough))
        if self.client.earlier:
            tools.append(Tool("R", "rounds.earlier", self._opener(EarlierRounds)))
        return tools

    def _actions(self, screen: Screen) -> Actions:
        flow, tools = self._flow, self._tools()
        steps = {
            "c-n": flow.go_to_open,
            "c-s": flow.go_to_overview,
            "s-tab": flow.back,
            "tab": flow.forward,
        }
        actions: Actions = {name: partial(self._go, step) for name, step in steps.items()}
        actions |= {_LETTERS.get(tool.key, tool.key): tool.action for tool in tools}
        if screen is self._base:
            actions |= {"left": flow.back, "right": flow.forward}
        if not isinstance(screen, notices.Notice):
            listed = screen if isinstance(screen, QuestionScreen) else self._base
            actions |= {
                "f1": lambda: screen.open(notices.Keys(flow, listed, tools, can_leave=self._can_leave)),
                "c-o": lambda: screen.open(notices.Opening(flow, self.browser)),
            }
            actions |= {"c-x": self._opener(lambda _: Menu(flow, tools))} if tools else {}
        return actions

    def _opener(self, make: Callable[[Flow], Screen]) -> Callable[[], None]:
        return lambda: self._base.open(make(self._flow))

    def _go(self, step: Callable[[], None]) -> None:
        self._base.open(None)
        step()

    def _delegate(self) -> None:
        self._flow.change(delegated=True)
        self._flow.forward()

    def _offer_enough(self) -> None:
        self._flow.go_to_overview()
        self._base, self._shown = Overview(self._flow, on_enough=True), self._identity()

    def _extras(self, screen: Screen) -> list[Hint]:
        def key(letter: str) -> str:
            return _LETTERS[letter].replace("c-", "ctrl+") if screen.has_field else letter

        leaving = [(key("q"), "picker.leave")] if self._can_leave else []
        if isinstance(screen, notices.Notice | Menu):
            return leaving if isinstance(screen, notices.Interruption) else []
        hints = screen.extras()
        if screen is self._base and self._flow.at:
            hints.insert(0, ("shift+tab" if screen.has_field else "←", "picker.back"))
        if isinstance(screen, QuestionScreen) and needs_browser(screen.answer.question):
            hints.insert(0, (key("o"), "script.open_in_browser"))
        if screen is self._base and self._flow.at in self._flow.asked() and self._flow.takes_remarks:
            hints.append((key("m"), "page.more"))
            if self.client.earlier and not screen.has_field:
                hints.append(("R", "rounds.earlier"))
        return [*hints, *leaving, (key("?"), "page.keys")]
