"""Drawing the options of a choice."""

from interview.languages import Translator
from interview.model.answer import AnyAnswer
from interview.model.form import Option
from interview.terminal.drawing.lines import ACCENT, DIM, GOOD, WARNING, Line, hang, styled, width_of, wrap
from interview.terminal.drawing.markup import label

Choosable = Option | None
"""An option, or None for the write-in."""


class OptionList:
    """Remembers each row as it was drawn, so that a key costs little among thousands of options."""

    def __init__(self, t: Translator) -> None:
        self._t = t
        self._drawn: dict[str | None, tuple[object, list[Line]]] = {}

    def lines(
        self, answer: AnyAnswer, listed: list[Choosable], cursor: int, width: int, *, digits: bool
    ) -> tuple[list[Line], range | None]:
        """Every row, and the lines of the one at the cursor."""
        entry, picks = answer.entry, set(answer.entry.picks)
        lines: list[Line] = []
        focus = None
        for at, option in enumerate(listed):
            name = option.label if option else None
            picked = name in picks if option else entry.write_in_picked
            typed = entry.notes.get(option.label, "") if option else entry.write_in
            state = (f"{at + 1}. " if digits and at < 9 else "   ", at == cursor, picked, typed, width)
            if self._drawn.get(name, (None,))[0] != state:
                self._drawn[name] = (state, self._row(answer, option, *state))
            row = self._drawn[name][1]
            if at == cursor:
                focus = range(len(lines), len(lines) + len(row))
            lines += row
        return lines, focus

    def _row(
        self,
        answer: AnyAnswer,
        option: Choosable,
        digit: str,
        focused: bool,
        picked: bool,
        typed: str,
        width: int,
    ) -> list[Line]:
        own = f"bold {ACCENT}" if focused else ""
        lead = [(own, "> " if focused else "  "), (own or DIM, digit)]
        if answer.is_list and (option or typed):
            lead.append((GOOD, "[x] ") if picked else (own, "[ ] "))
        text = styled(label(option.label) if option else [("", self._t("picker.write_in"))], own)
        if picked and not answer.is_list:
            text.append((GOOD, " ✓"))
        below: list[Line] = []
        if option:
            text += self._badges(answer, option)
            below += [styled(label(option.description), DIM)] if option.description else []
            below += [[(WARNING, "✎ "), ("italic", typed)]] if typed and picked else []
        elif typed:
            below.append([("italic" if picked else f"italic {DIM}", typed)])
        return hang(lead, (line for part in (text, *below) for line in wrap(part, width - width_of(lead))))

    def _badges(self, answer: AnyAnswer, option: Option) -> Line:
        badges, revision = [], answer.item.revision
        if conviction := answer.question.conviction_for(option):
            badges.append((GOOD if conviction == "strong" else DIM, f"  ({self._t('page.recommended')})"))
        if revision and option.label in revision.generated:
            badges.append((DIM, f"  ({self._t('page.generated')})"))
        return badges
