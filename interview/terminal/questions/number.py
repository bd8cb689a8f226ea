"""`number`: a field of one line, under the bounds and the unit."""

from interview.question_types.number import NumberAnswer
from interview.terminal.drawing.lines import DIM, Line
from interview.terminal.screens.text_input import TypedAnswerScreen

_BOUNDS = {(True, True): "page.between", (True, False): "page.at_least", (False, True): "page.at_most"}


class NumberScreen(TypedAnswerScreen[NumberAnswer]):
    """What is typed stays as it is, for the type's own parser to read."""

    multiline = False

    def title(self) -> Line:
        question = self.answer.question
        key = _BOUNDS.get((question.min is not None, question.max is not None))
        bounds = key and self.t(key, min=question.min, max=question.max)
        hint = " · ".join(filter(None, [bounds, question.unit]))
        return [*super().title(), (DIM, hint and f" ({hint})")]
