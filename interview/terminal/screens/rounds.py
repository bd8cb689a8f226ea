"""The earlier rounds of a thread."""

from interview.model.rounds import FoldedRound
from interview.terminal.drawing.lines import DIM, Line, paragraph, prefixed, shorten, spaced
from interview.terminal.drawing.markdown import inline
from interview.terminal.screens.notices import Notice


class EarlierRounds(Notice):
    """Each answer under its question, the latest round first, since that is where the screen starts."""

    def lines(self, width: int) -> list[Line]:
        return spaced(self._round(each, width) for each in reversed(self.flow.client.earlier))

    def _round(self, round: FoldedRound, width: int) -> list[Line]:
        name = " · ".join(filter(None, [self.t("rounds.number", number=round.number), round.title]))
        lines = shorten([("bold", name)], width)
        if round.rows is None:
            lines += paragraph(self.t("rounds.not_submitted"), width, DIM)
        for row in round.rows or ():
            lines += prefixed([("", "  ")], shorten(inline(row.question), width - 2))
            style = "bold" if row.is_answered else DIM
            lines += prefixed([("", "    ")], shorten([(style, row.text)], width - 4, 3))
        return lines
