"""Drawing the options of a choice."""

from typing import Any, Literal

from interview.languages import Translator
from interview.model.form import Option
from interview.question_types.choice import ChoiceAnswer
from interview.terminal.drawing.lines import (
    ACCENT,
    DIM,
    GOOD,
    WARNING,
    Line,
    prefixed,
    shorten,
    styled,
    width_of,
    wrap,
)
from interview.terminal.drawing.markdown import description, label

Row = Option | None
"""An option, or None for the write-in."""
_Mark = Literal["", "default", "picked"]


class OptionList:
    """Remembers each row as it was drawn, so that a key costs little among thousands of options."""

    def __init__(self, t: Translator) -> None:
        self._t = t
        self._drawn: dict[str | None, tuple[object, list[Line]]] = {}

    def lines(
        self, answer: ChoiceAnswer[Any], listed: list[Row], cursor: int, width: int, hints: list[str]
    ) -> tuple[list[Line], range | None]:
        """Every row, and the lines of the one at the cursor. `hints` are the rows' keys, or none."""
        entry, picks = answer.entry, set(answer.entry.picks)
        mark: _Mark = "picked" if answer.touched else "default"
        lines: list[Line] = []
        focus = None
        for at, option in enumerate(listed):
            name = option.label if option else None
            picked = name in picks if option else entry.write_in_picked
            typed = entry.notes.get(option.label, "") if option else entry.write_in
            digit = f"{hints[at]}. " if hints and hints[at] else "   "
            state: tuple[str, bool, _Mark, str, int] = (
                digit,
                at == cursor,
                mark if picked else "",
                typed,
                width,
            )
            if self._drawn.get(name, (None,))[0] != state:
                self._drawn[name] = (state, self._row(answer, option, *state))
            row = self._drawn[name][1]
            if at == cursor:
                focus = range(len(lines), len(lines) + len(row))
            lines += row
        return lines, focus

    def _row(
        self,
        answer: ChoiceAnswer[Any],
        option: Row,
        digit: str,
        focused: bool,
        mark: _Mark,
        typed: str,
        width: int,
    ) -> list[Line]:
        own, name = f"bold {ACCENT}" if focused else "", answer.question.write_in_name
        lead = [(own, "> " if focused else "  "), (own or DIM, digit)]
        if answer.is_list and (option or typed or name):
            lead.append((GOOD if mark == "picked" else DIM, "[x] ") if mark else (own, "[ ] "))
        width -= width_of(lead)
        write_in = f"{name}..." if name else self._t("picker.write_in")
        text = styled(label(option.label if option else write_in), own)
        if mark == "picked" and not answer.is_list:
            text.append((GOOD, " ✓"))
        below: list[Line] = []
        if option and option.description:
            below += [styled(line, DIM) for line in description(option.description, width)]
        if option and typed:
            below += prefixed([(WARNING, "✎ ")], shorten([("italic", typed)], width - 2, 3))
        elif typed:
            below += shorten([("italic" if mark else f"italic {DIM}", typed)], width, 3)
        return prefixed(lead, [*wrap(text + self._badges(answer, option, mark), width), *below])

    def _badges(self, answer: ChoiceAnswer[Any], option: Row, mark: _Mark) -> Line:
        badges, revision = [], answer.item.revision
        if option and (conviction := answer.question.conviction_for(option)):
            badges.append((GOOD if conviction == "strong" else DIM, f"  ({self._t('page.recommended')})"))
        if option and revision and option.label in revision.generated:
            badges.append((DIM, f"  ({self._t('page.generated')})"))
        if mark == "default":
            badges.append((DIM, f"  ({self._t('picker.untouched')})"))
        return badges
