"""`multi`: options, of which any number are ticked."""

from interview.question_types.multi import Multi
from interview.terminal.drawing.lines import DIM, Line, paragraph
from interview.terminal.screens.base import Hint
from interview.terminal.screens.choice import ChoiceScreen


class MultiScreen(ChoiceScreen[Multi]):
    """A digit ticks and stays, and `enter` goes on."""

    def picking_hints(self) -> list[Hint]:
        if self.has_field:
            return [("enter", "picker.toggle")]
        return [("x", "picker.toggle"), ("enter", "page.submit" if self.option else "picker.select")]

    def instructions(self, width: int) -> list[Line]:
        answer = self.answer
        low, high = answer.question.min, answer.question.max
        if high is None:
            key = "page.pick_at_least" if low else None
        else:
            key = "page.pick_between" if low else "page.pick_at_most"
        parts = [self.t(key, min=low, max=high)] if key else []
        # In a long list the ticks may be out of view.
        if key or self.can_filter:
            parts.append(self.t("picker.ticked", count=len(answer.given())))
        return paragraph(" · ".join(parts), width, DIM) if parts else []

    def confirm(self) -> None:
        self.flow.accept()

    def choose(self) -> None:
        self.toggle()

    def choose_match(self) -> None:
        if self.option:
            self.toggle()
        else:
            super().choose_match()
