"""`info`: a panel that is only read."""

from interview.model.answer import AnyAnswer
from interview.terminal.screens.base import Actions, QuestionScreen


class InfoScreen(QuestionScreen[AnyAnswer]):
    """The panel's text, which `space` pages through."""

    def actions(self) -> Actions:
        return {"enter": self.flow.accept, "escape": self.flow.forward, " ": self.page_down}
