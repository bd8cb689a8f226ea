"""A cursor in a list of rows, each of which can have a note."""

from functools import partial
from typing import Any, TypeVar

from interview.question_types.row_notes import NotedAnswer
from interview.terminal.drawing.lines import WARNING, Line, prefixed, shorten
from interview.terminal.drawing.panes import Pane
from interview.terminal.flow import Flow
from interview.terminal.screens.base import PAGE_STEP, Actions, Hint, QuestionScreen, moved
from interview.terminal.screens.remarks import Remark

N = TypeVar("N", bound=NotedAnswer[Any, Any])


class RowsScreen(QuestionScreen[N]):
    """The rows, with what belongs to the one at the cursor beneath them."""

    def __init__(self, flow: Flow) -> None:
        super().__init__(flow)
        self.cursor = 0
        self._drawn: dict[str, tuple[object, list[Line]]] = {}
        self._above, self._preview = Pane(), Pane()
        self._previewed: object = None

    def keys(self) -> list[str]:
        """The rows' keys, from the top."""
        raise NotImplementedError

    def state(self, at: int, key: str) -> object:
        """All that a row's look depends on, but the cursor, its note and the width."""
        raise NotImplementedError

    def row(self, at: int, key: str, width: int) -> list[Line]:
        """One row."""
        raise NotImplementedError

    def above(self, width: int) -> list[Line]:
        """What stands over the rows."""
        raise NotImplementedError

    def preview(self, key: str, width: int) -> list[Line]:
        """A row's content."""
        raise NotImplementedError

    def controls(self, width: int) -> list[Pane]:
        keys, notes, lines, focus = self.keys(), self.answer.entry.notes, list[Line](), None
        for at, key in enumerate(keys):
            note = notes.get(key, "")
            # Kept as it was drawn, so that a key costs little among thousands of rows.
            state = (self.state(at, key), at == self.cursor, note, width)
            if self._drawn.get(key, (None,))[0] != state:
                noted = prefixed([(WARNING, "    ✎ ")], shorten([("italic", note)], width - 6, 3))
                self._drawn[key] = (state, self.row(at, key, width) + (noted if note else []))
            row = self._drawn[key][1]
            if at == self.cursor:
                focus = range(len(lines), len(lines) + len(row))
            lines += row
        if self._previewed != (keys[self.cursor], width):
            self._previewed = (keys[self.cursor], width)
            self._preview = Pane().show(prefixed([("", "  ")], self.preview(keys[self.cursor], width - 2)))
        return [self._above.show(self.above(width)), self.pane.show(lines, focus), self._preview]

    def extras(self) -> list[Hint]:
        return [("n", "summary.note")]

    def actions(self) -> Actions:
        count = len(self.keys())
        steps = {"up": -1, "k": -1, "down": 1, "j": 1, "home": -count - 1, "end": count + 1}
        # In a short list a page key is meant for the content, and one too many must not move the cursor.
        steps |= {"pageup": -PAGE_STEP, "pagedown": PAGE_STEP} if count > PAGE_STEP else {}
        return {
            **super().actions(),
            **{name: partial(self._step, step, count) for name, step in steps.items()},
            " ": self.page_down,
            "n": lambda: self.open(RowNote(self.flow, self.keys()[self.cursor])),
        }

    def _step(self, step: int, count: int) -> None:
        self.cursor = moved(self.cursor, step, count)


class RowNote(Remark[NotedAnswer[Any, Any]]):
    """A note on one row."""

    def __init__(self, flow: Flow, key: str) -> None:
        super().__init__(flow)
        self._key = key

    def read(self) -> str:
        return str(self.answer.entry.notes.get(self._key, ""))

    def write(self, text: str) -> None:
        self.flow.change(notes=self.answer.entry.notes | {self._key: text})

    def title(self) -> Line:
        return [("", self.t("summary.note_on", label=self.answer.row_labels()[self._key]))]
