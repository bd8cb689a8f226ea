"""What a person may say beside an answer, or in its place: a note, the comment, a question for the agent."""

from interview.model.answer import AnyAnswer
from interview.model.draft import COMMENT, TextEntry, comment_of
from interview.terminal.drawing.lines import ACCENT, Line, paragraph
from interview.terminal.drawing.panes import Pane
from interview.terminal.screens.base import A, Actions, Hint, QuestionScreen
from interview.terminal.screens.text_input import QuestionInput, TextInput


class Overlay(TextInput):
    """A field that is left for the screen beneath."""

    def hints(self) -> list[Hint]:
        return [("enter", "picker.done")]

    def actions(self) -> Actions:
        return dict.fromkeys(["enter", "escape", "left"], self.close)


class Comment(Overlay):
    """The comment on the whole form."""

    def read(self) -> str:
        return comment_of(self.flow.client.draft)

    def write(self, text: str) -> None:
        self.flow.client.enter(COMMENT, TextEntry(text=text))

    def title(self) -> Line:
        return [("bold", self.t("page.comment"))]

    def placeholder(self) -> str:
        return self.t("page.comment_hint")

    def panes(self, width: int) -> list[Pane]:
        return [self.field_pane(width)]


class Remark(Overlay, QuestionInput[A]):
    """Writing one is no act on the answer, so a default stays a default."""

    def remarks(self, width: int) -> list[Line]:
        return []


class QuestionNote(Remark[AnyAnswer]):
    """A note on the question itself."""

    def read(self) -> str:
        return str(self.answer.entry.note)

    def write(self, text: str) -> None:
        self.flow.change(note=text)

    def title(self) -> Line:
        return [("", self.t("picker.note_title"))]


class AskBack(Remark[AnyAnswer]):
    """The person's question to the agent, which takes the place of an answer."""

    def read(self) -> str:
        return str(self.answer.entry.asked_back)

    def write(self, text: str) -> None:
        self.flow.change(asked_back=text)

    def title(self) -> Line:
        return [("", self.t("picker.ask_back_title"))]


class Deferred(QuestionScreen[AnyAnswer]):
    """Shown in place of the controls of a question that was asked back, or left to the agent."""

    def controls(self, width: int) -> list[Pane]:
        entry, lines = self.answer.entry, []
        if entry.asked_back.strip():
            lines += paragraph(self.t("summary.asked_back"), width, f"bold {ACCENT}")
            lines += paragraph(entry.asked_back, width, "italic")
        if entry.delegated:
            lines += paragraph(self.t("summary.delegated"), width, f"bold {ACCENT}")
        return [self.pane.show(lines)]

    def hints(self) -> list[Hint]:
        editing = [("A", "picker.edit")] if self.answer.entry.asked_back.strip() else []
        return [("enter", "picker.continue"), *editing, ("x", "picker.take_back")]

    def actions(self) -> Actions:
        return super().actions() | {"x": lambda: self.flow.change(asked_back="", delegated=False)}
