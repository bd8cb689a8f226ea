"""`secret`: a field that shows dots."""

import time

from prompt_toolkit.document import Document

from interview.question_types.secret import MASK, SecretAnswer
from interview.terminal.drawing.lines import ACCENT, DIM, WARNING, Line, paragraph
from interview.terminal.drawing.panes import Pane
from interview.terminal.field import Field
from interview.terminal.flow import Flow
from interview.terminal.keys import Key
from interview.terminal.screens.base import Hint
from interview.terminal.screens.text_input import QuestionInput


class SecretScreen(QuestionInput[SecretAnswer]):
    """`backspace` in the empty field drops a secret that was typed elsewhere, or was lost."""

    def __init__(self, flow: Flow) -> None:
        super().__init__(flow)
        self._below = Pane()

    def read(self) -> str:
        return self.answer.entry.text

    def write(self, text: str) -> None:
        now = max(time.time_ns() // 10**6, self.answer.entry.typed_at + 1)
        self.change(text=text, typed_at=now if text else 0)

    def controls(self, width: int) -> list[Pane]:
        self.field.text = self.read()
        dots = Field(MASK if self._is_elsewhere() else self.answer.question.placeholder)
        dots.buffer.reset(Document("•" * len(self.read()), self.field.buffer.cursor_position))
        where = paragraph(self.t("page.secret_where"), width, DIM)
        return [self.pane.show(*dots.lines(width)), self._below.show(self._state(width) + where)]

    def hints(self) -> list[Hint]:
        clearing = [("backspace", "page.clear")] if self._is_elsewhere() or self.answer.is_lost else []
        leaving = "picker.keep" if self.answer.given() else "picker.skip"
        return [("enter", "page.submit"), *clearing, ("esc", leaving)]

    def extras(self) -> list[Hint]:
        return []

    def press(self, key: Key) -> bool:
        if key.name in ("backspace", "delete") and not self.read() and self.answer.entry.typed_at:
            self.write("")
            return True
        return super().press(key)

    def _is_elsewhere(self) -> bool:
        return self.answer.entry.held and not self.read()

    def _state(self, width: int) -> list[Line]:
        if self.answer.is_lost:
            return paragraph(self.t("refusal.secret_lost"), width, WARNING)
        text = self.read()
        count = text.strip().count("\n") + 1
        remarks = {
            self.t("script.secret_held"): self._is_elsewhere(),
            self.t("script.secret_lines", count=count): count > 1,
            self.t("script.secret_padded"): text != text.strip(),
        }
        said = " ".join(remark for remark, applies in remarks.items() if applies)
        return paragraph(said, width, ACCENT) if said else []
