"""`text`: a field of several lines, or of one if it has a format."""

from interview.question_types.text import TextAnswer
from interview.terminal.drawing.lines import DIM, Line
from interview.terminal.flow import Flow
from interview.terminal.screens.text_input import TypedAnswerScreen


class TextScreen(TypedAnswerScreen[TextAnswer]):
    """`ctrl+j` starts a new line."""

    def __init__(self, flow: Flow) -> None:
        self.multiline = not flow.here().question.format
        super().__init__(flow)

    def title(self) -> Line:
        read = [value for value in self.answer.values() if value != self.read().strip()]
        is_date = self.answer.question.format == "date"
        return [*super().title(), *((DIM, f" {self.t('script.read_as', value=x)}") for x in read if is_date)]
