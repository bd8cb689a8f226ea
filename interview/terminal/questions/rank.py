"""`rank`: options that move."""

from functools import partial

from interview.question_types.rank import RankAnswer
from interview.terminal.drawing.blocks import content_lines, media_lines
from interview.terminal.drawing.lines import (
    ACCENT,
    DIM,
    GOOD,
    Line,
    paragraph,
    prefixed,
    spaced,
    styled,
    width_of,
    wrap,
)
from interview.terminal.drawing.markdown import description, label
from interview.terminal.flow import Flow
from interview.terminal.keys import Key
from interview.terminal.number_keys import NumberKeys, Typed
from interview.terminal.screens.base import Actions, Hint
from interview.terminal.screens.rows import RowsScreen


class RankScreen(RowsScreen[RankAnswer]):
    """Digits stay with their options, and pressing them in turn puts those first."""

    listed_keys = (
        ("1–9", "keys.rank_digits"),
        ("↑ ↓ k j", "keys.rows"),
        ("K J", "keys.rank_move"),
        ("n", "keys.row_note"),
    )

    def __init__(self, flow: Flow) -> None:
        super().__init__(flow)
        options = self.answer.question.options
        self._options = {option.label: option for option in options}
        self._keys = dict(zip(self._options, self.answer.question.option_keys(), strict=True))
        self._numbers = NumberKeys[int](flow, self._put_next, takes_several=True)
        self._placed = 0
        """How many lead the order because their digits were pressed in turn."""

    def keys(self) -> list[str]:
        return list(self.answer.entry.order or self._options)

    def state(self, at: int, key: str) -> object:
        return (at, at < self._placed, self.answer.entry.touched)

    def row(self, at: int, key: str, width: int) -> list[Line]:
        option, question = self._options[key], self.answer.question
        own = f"bold {ACCENT}" if at == self.cursor else ""
        place = f"bold {GOOD}" if at < self._placed else "" if self.answer.entry.touched else DIM
        lead = [(own, "> " if own else "  "), (place, "✓ " if at < self._placed else "· ")]
        width -= width_of(lead)
        text = styled(label(key), own)
        if hint := self._keys[key].hint:
            text.append((DIM, f"  [{hint}]"))
        if question.has_badges and (conviction := question.conviction_for(option)):
            text.append((GOOD if conviction == "strong" else DIM, f"  ({self.t('page.recommended')})"))
        below = description(option.description, width) if option.description else []
        return prefixed(lead, [*wrap(text, width), *(styled(line, DIM) for line in below)])

    def above(self, width: int) -> list[Line]:
        untouched = "" if self.answer.entry.touched else f" ({self.t('picker.untouched')})"
        return paragraph(self.t("picker.rank_how") + untouched, width, DIM)

    def preview(self, key: str, width: int) -> list[Line]:
        option = self._options[key]
        content = content_lines(option.content, width) if option.content else []
        return spaced([content, *(media_lines(media, self.t, width) for media in option.media)])

    def hints(self) -> list[Hint]:
        return [("↑/↓", "picker.navigate"), ("shift+↑/↓, K/J", "picker.move"), *super().hints()]

    def actions(self) -> Actions:
        steps = {"s-up": -1, "K": -1, "s-down": 1, "J": 1}
        return {
            **super().actions(),
            **{name: partial(self._shift, step) for name, step in steps.items()},
        }

    def press(self, key: Key) -> bool:
        keys = [each.text for each in self._keys.values()]
        return self._numbers.press(key.name, keys, self._placed) or super().press(key)

    def _shift(self, step: int) -> None:
        if 0 <= self.cursor + step < len(self._options):
            self._placed = 0
            self._move(self.keys()[self.cursor], self.cursor + step)

    def _put_next(self, typed: Typed, placed: int) -> None:
        """One that leads already starts afresh."""
        key, self._placed = list(self._options)[typed.first], placed
        if typed.is_whole:
            self._placed = 1 if self.keys().index(key) < placed else placed + 1
            self._move(key, self._placed - 1)

    def _move(self, key: str, place: int) -> None:
        order = [other for other in self.keys() if other != key]
        order.insert(place, key)
        self.change(order=tuple(order))
        self.cursor = place
