"""The picker without its terminal: keys go in, and lines come out."""

from collections.abc import Callable

from interview.errors import Refusal
from interview.languages import Translator
from interview.runtime.interview import Interview
from interview.terminal import frame
from interview.terminal.drawing.blocks import needs_browser
from interview.terminal.drawing.lines import Line
from interview.terminal.drawing.panes import Pane
from interview.terminal.field import Key
from interview.terminal.flow import PAGE, Flow
from interview.terminal.screens import choice, files, notices, typed
from interview.terminal.screens.base import Asking, Hint, Screen
from interview.terminal.screens.review import Review

SCREENS: dict[str, type[Asking]] = {
    "single": choice.Single,
    "multi": choice.Multi,
    "text": typed.Text,
    "number": typed.Number,
    "image": files.Images,
    "info": Asking,
}
_LETTERS = {"a": "c-f", "c": "c-t", "u": "c-n", "s": "c-s", "o": "c-o", "?": "f1"}
"""Shorter ways to the keys that work everywhere, for where no field takes the letters."""


class Picker:
    """Chooses the screen, and handles the keys that the screen leaves."""

    def __init__(self, interview: Interview, t: Translator, browser: notices.Browser) -> None:
        self._interview, self._browser = interview, browser
        self._flow = Flow(interview, t)
        self._base = self._screen_here()
        self._panes: list[Pane] = []

    def lines(self, width: int, height: int) -> list[Line]:
        """What the terminal shows now."""
        screen = self._screen()
        self._panes = screen.panes(frame.usable(width))
        return frame.draw(screen, self._panes, self._extras(screen), width, height)

    def press(self, key: Key) -> None:
        """Act on a key."""
        screen = self._screen()
        self._flow.message = ""
        if key.name == "c-j" and not screen.types:
            key = Key("enter")
        try:
            if key.name == "c-c":
                self._interview.cancel()
            elif not self._scroll(key) and not screen.press(key):
                self._actions(screen).get(_LETTERS.get(key.name, key.name), lambda: None)()
        except Refusal as refusal:
            self._flow.message = self._flow.t.explain(refusal)
        self._interview.active()

    def _screen(self) -> Screen:
        flow, remaining = self._flow, self._interview.clock.remaining()
        if self._interview.pages.editor != PAGE:
            if isinstance(top := self._base.top(), notices.Opening):
                top.close()
            return notices.Elsewhere(flow)
        if remaining is not None and remaining <= 0:
            return notices.TimeUp(flow)
        # In the browser the question may have been hidden by another answer, or been rewritten.
        if flow.at != flow.review and flow.at not in flow.rows():
            flow.forward()
        here = flow.here().question if flow.at != flow.review else None
        if here != (self._base.question if isinstance(self._base, Asking) else None):
            self._base = self._screen_here()
        return self._base.top()

    def _screen_here(self) -> Screen:
        flow = self._flow
        return Review(flow) if flow.at == flow.review else SCREENS[flow.here().question.type](flow)

    def _scroll(self, key: Key) -> bool:
        """Page keys read on through each pane in turn, and back the same way."""
        if key.name == "pagedown":
            return any(pane.scroll(1) for pane in self._panes)
        return key.name == "pageup" and any(pane.scroll(-1) for pane in reversed(self._panes))

    def _actions(self, screen: Screen) -> dict[str, Callable[[], object]]:
        flow = self._flow

        def cover(make: Callable[[Flow], Screen]) -> Callable[[], None]:
            return lambda: setattr(screen, "over", make(flow))

        def leave(step: Callable[[], None]) -> Callable[[], None]:
            def action() -> None:
                self._base.over = None
                step()

            return action

        actions: dict[str, Callable[[], object]] = {
            "c-n": leave(flow.seek_unanswered),
            "c-s": leave(flow.seek_review),
            "c-r": leave(flow.restore),
            "s-tab": leave(flow.back),
            "tab": leave(flow.forward),
        }
        if screen is self._base:
            actions |= {"left": flow.back, "right": flow.forward}
        if not isinstance(screen, notices.Notice):
            actions |= {
                "f1": cover(notices.Keys),
                "c-o": cover(lambda _: notices.Opening(flow, self._browser)),
            }
        if not isinstance(screen, typed.Comment):
            actions["c-t"] = cover(typed.Comment)
        if flow.at in flow.asked() and not isinstance(screen, files.Images):
            actions["c-f"] = cover(files.Attachments)
        return actions

    def _extras(self, screen: Screen) -> list[Hint]:
        if isinstance(screen, notices.Notice):
            return []
        hints = screen.extras()
        if screen is self._base and self._flow.at:
            hints.insert(0, ("shift+tab" if screen.types else "←", "picker.back"))
        if isinstance(screen, Asking) and needs_browser(screen.question):
            hints.insert(0, ("ctrl+o" if screen.types else "o", "script.camera_elsewhere"))
        return [*hints, ("f1" if screen.types else "?", "page.keys")]
