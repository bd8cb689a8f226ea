"""What every screen has, and what those of a question share."""

from collections.abc import Callable

from interview.model.answer import AnyAnswer
from interview.terminal.drawing.blocks import question_lines
from interview.terminal.drawing.lines import DIM, Line, apart, hang
from interview.terminal.drawing.markup import prose
from interview.terminal.drawing.panes import Pane
from interview.terminal.field import Key
from interview.terminal.flow import Flow

Hint = tuple[str, str]
"""A key as the person knows it, and the catalogue's key for what it does."""


class Screen:
    """One thing to look at. Another may be opened over it, such as the field for a note."""

    types = False
    """Whether letters go into a field, and so are no shortcuts."""

    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        self.t = flow.t
        self.over: Screen | None = None
        self.closed = False
        self.pane = Pane()

    def top(self) -> "Screen":
        """The screen that shows: this one, or the last that was opened over it."""
        if self.over and self.over.closed:
            self.over = None
        return self.over.top() if self.over else self

    def close(self) -> None:
        """Give way to the screen beneath."""
        self.closed = True

    def panes(self, width: int) -> list[Pane]:
        """What it shows."""
        raise NotImplementedError

    def hints(self) -> list[Hint]:
        """Its main keys."""
        raise NotImplementedError

    def extras(self) -> list[Hint]:
        """Its lesser keys."""
        return []

    def actions(self) -> dict[str, Callable[[], object]]:
        """What keys do, by their names."""
        return {}

    def press(self, key: Key) -> bool:
        """Act on a key, and say whether it was this screen's."""
        if action := self.actions().get(key.name):
            action()
        return action is not None


class Asking(Screen):
    """A screen with the current question at its top. By itself it is an `info` panel."""

    def __init__(self, flow: Flow) -> None:
        super().__init__(flow)
        self.at = flow.at
        self.question = flow.here().question
        self._heading = Pane()
        self._drawn_for: tuple[str, int] | None = None

    @property
    def answer(self) -> AnyAnswer:
        """The question with its part of the draft, as it is now."""
        return self.flow.interview.draft.answer(self.question.id)

    def heading(self, width: int) -> Pane:
        """The question and its content. The form's description goes before the first."""
        asked, lead = list(self.flow.asked()), ""
        if self.at in asked:
            lead = self.t("picker.question", number=asked.index(self.at) + 1, total=len(asked))
        if self._drawn_for != (lead, width):
            self._drawn_for = (lead, width)
            self._heading.show(
                apart([self._intro(width), question_lines(self.question, lead, self.t, width)])
            )
        return self._heading

    def panes(self, width: int) -> list[Pane]:
        return [self.heading(width)]

    def hints(self) -> list[Hint]:
        return [("enter", "picker.continue")]

    def actions(self) -> dict[str, Callable[[], object]]:
        return {"enter": self.flow.accept, "escape": self.flow.skip}

    def _intro(self, width: int) -> list[Line]:
        description = self.flow.interview.form.description
        if self.at or not description:
            return []
        return hang([(DIM, "▎ ")], prose(description, width - 2), [(DIM, "▎ ")])
