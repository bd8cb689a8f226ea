"""Screens with one field, whose text lives in the draft."""

from typing import Any, TypeVar

from interview.question_types.typed import TypedAnswer
from interview.terminal.drawing.lines import DIM, Line, wrap
from interview.terminal.drawing.panes import Pane
from interview.terminal.field import Field
from interview.terminal.flow import Flow
from interview.terminal.keys import Key
from interview.terminal.screens.base import A, Hint, QuestionScreen, Screen

T = TypeVar("T", bound=TypedAnswer[Any])


class TextInput(Screen):
    """Each key saves the text, and a change from elsewhere shows."""

    has_field = True
    multiline = True

    def __init__(self, flow: Flow) -> None:
        super().__init__(flow)
        self.field = Field(self.placeholder(), multiline=self.multiline)

    def read(self) -> str:
        """The text in the draft."""
        raise NotImplementedError

    def write(self, text: str) -> None:
        """Put the text in the draft."""
        raise NotImplementedError

    def title(self) -> Line:
        """What stands above the field."""
        return [("", self.t("picker.your_answer"))]

    def placeholder(self) -> str | None:
        """A hint in the empty field."""
        return None

    def field_pane(self, width: int) -> Pane:
        """The field under its title."""
        self.field.text = self.read()
        title = wrap(self.title(), width)
        lines, cursor = self.field.lines(width)
        first = cursor.start and cursor.start + len(title)
        return self.pane.show(title + lines, range(first, cursor.stop + len(title)))

    def extras(self) -> list[Hint]:
        return [("ctrl+j", "picker.new_line")] if self.multiline else []

    def press(self, key: Key) -> bool:
        self.field.text = before = self.read()
        if not self.field.press(key):
            return super().press(key)
        if self.field.text != before:
            self.write(self.field.text)
        return True


class QuestionInput(TextInput, QuestionScreen[A]):
    """A field under the current question."""

    def controls(self, width: int) -> list[Pane]:
        return [self.field_pane(width)]


class TypedAnswerScreen(QuestionInput[T]):
    """A question whose answer is the field's text."""

    def read(self) -> str:
        return self.answer.entry.text

    def write(self, text: str) -> None:
        self.change(text=text)

    def title(self) -> Line:
        is_default = self.answer.progress == "default"
        return [*super().title(), (DIM, f" ({self.t('picker.untouched')})" if is_default else "")]

    def placeholder(self) -> str | None:
        return getattr(self.answer.question, "placeholder", None)

    def cleared(self) -> dict[str, object]:
        return {} if self._holds_typing() else {"text": "", "touched": False}

    def hints(self) -> list[Hint]:
        return [("enter", "page.submit"), ("esc", "picker.keep" if self._holds_typing() else "picker.skip")]

    def _holds_typing(self) -> bool:
        return self.answer.touched and bool(self.read())
