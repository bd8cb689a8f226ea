"""The menu of lesser tools, by which they can be found, and reached from a field."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from interview.terminal.drawing.lines import ACCENT, DIM, Line, prefixed, wrap
from interview.terminal.drawing.panes import Pane
from interview.terminal.flow import Flow
from interview.terminal.screens.base import Actions, Hint, Screen, moved


class Tool(NamedTuple):
    """`key` also works without the menu, and `name` is a key of the catalogue."""

    key: str
    name: str
    action: Callable[[], None]


class Menu(Screen):
    """A list of tools, each after its key."""

    def __init__(self, flow: Flow, tools: list[Tool]) -> None:
        super().__init__(flow)
        self._tools = tools
        self._cursor = 0

    def panes(self, width: int) -> list[Pane]:
        lines: list[Line] = []
        for at, tool in enumerate(self._tools):
            style = f"bold {ACCENT}" if at == self._cursor else ""
            lead = [(style, "> " if style else "  "), (style or DIM, f"{tool.key}  ")]
            lines += prefixed(lead, wrap([(style, self.t(tool.name))], width - 5))
        return [Pane().show(wrap([("bold", self.t("page.more"))], width)), self.pane.show(lines)]

    def hints(self) -> list[Hint]:
        return [("↑/↓", "picker.navigate"), ("enter", "picker.select"), ("esc", "picker.back")]

    def actions(self) -> Actions:
        steps = {"up": -1, "k": -1, "down": 1, "j": 1}
        actions: Actions = {name: partial(self._move, step) for name, step in steps.items()}
        actions |= dict.fromkeys(["escape", "left", "m"], self.close)
        return actions | {"enter": self._tools[self._cursor].action}

    def _move(self, step: int) -> None:
        self._cursor = moved(self._cursor, step, len(self._tools))
