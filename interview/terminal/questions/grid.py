"""`grid`: a line for each row, with its pick in front."""

from collections import Counter
from collections.abc import Iterable
from functools import partial

from interview.question_types.grid import GridAnswer
from interview.terminal.drawing.blocks import content_lines, media_lines
from interview.terminal.drawing.lines import (
    ACCENT,
    DIM,
    GOOD,
    WARNING,
    Line,
    paragraph,
    prefixed,
    shorten,
    spaced,
    styled,
    width_of,
    wrap,
)
from interview.terminal.drawing.markdown import description, inline, label
from interview.terminal.flow import Flow
from interview.terminal.keys import Key
from interview.terminal.number_keys import NumberKeys, Typed
from interview.terminal.screens.base import Actions, Hint
from interview.terminal.screens.rows import RowsScreen


class GridScreen(RowsScreen[GridAnswer]):
    """A digit marks the row at the cursor and goes to the next. After `r`, it marks all that are left."""

    listed_keys = (
        ("1–9", "keys.grid_digits"),
        ("↑ ↓ k j", "keys.rows"),
        ("h l", "keys.grid_columns"),
        ("0", "keys.grid_clear"),
        ("r", "keys.grid_rest"),
        ("n", "keys.row_note"),
    )

    def __init__(self, flow: Flow) -> None:
        super().__init__(flow)
        question = self.answer.question
        self._rows = {row.key: row for row in question.shown_rows()}
        self._headers = {rows[0].key: header or "" for header, rows in question.groups().items()}
        self._labels = [option.label for option in question.options]
        self._keys = question.option_keys()
        self._typed = [key.text for key in self._keys]
        self._numbers = NumberKeys[int | None](flow, self._mark_typed, takes_several=True)
        self._widest = max(width_of(label(text)) for text in self._labels)
        self._sets_rest = False
        self.cursor = self.keys().index(next(iter(self._left() or self._rows)))

    def keys(self) -> list[str]:
        return list(self._rows)

    def state(self, at: int, key: str) -> object:
        return self.answer.entry.marks.get(key)

    def row(self, at: int, key: str, width: int) -> list[Line]:
        row, own = self._rows[key], f"bold {ACCENT}" if at == self.cursor else ""
        room, pick = min(self._widest + 2, width // 3), self._pick(key)
        # Brackets tell a recommendation from a mark where there are no colours.
        cell = [(GOOD, "✓ "), *styled(label(pick), GOOD)] if pick else [(DIM, "·")]
        if self.answer.is_untouched(row):
            cell = styled([("", "("), *label(pick), ("", ")")], DIM)
        cell = shorten(cell, room + 1)[0]
        lead = [(own, "> " if own else "  "), *cell, ("", " " * (room + 2 - width_of(cell)))]
        text, recommended = styled(label(row.label), own), self.answer.question.recommendation(row)
        if recommended and recommended != pick:
            text.append((DIM, f"  ({self.t('page.recommended')}: {recommended})"))
        lines = prefixed(lead, wrap(text, width - width_of(lead)))
        if header := self._headers.get(key):
            return paragraph(header, width, "bold") + lines
        return [[], *lines] if at and key in self._headers else lines

    def above(self, width: int) -> list[Line]:
        answer, line = self.answer, list[tuple[str, str]]()
        counts = Counter(option.label for option in answer.picked.values())
        for option, key in zip(answer.question.options, self._keys, strict=True):
            line += [(f"bold {ACCENT}", key.hint and f"[{key.hint}] "), *label(option.label)]
            line += styled([("", " – "), *inline(option.description)], DIM) if option.description else []
            line.append((DIM, f" ×{counts[option.label]}   "))
        unmarked = len(self._rows) - len(answer.picked)
        parts = {"script.rows_unmarked": unmarked, "script.rows_untouched": len(self._left()) - unmarked}
        line.append((DIM, " · ".join(self.t(key, count=count) for key, count in parts.items() if count)))
        asking = paragraph(self.t("picker.set_rest", count=len(self._left())), width, WARNING)
        return prefixed([("", "  ")], wrap(line, width - 2)) + (asking if self._sets_rest else [])

    def preview(self, key: str, width: int) -> list[Line]:
        row, options = self._rows[key], self.answer.question.options
        contents = [row.content, *(option.content for option in options)]
        return spaced(
            [
                description(row.description, width) if row.description else [],
                *(content_lines(content, width) for content in contents if content),
                *(media_lines(media, self.t, width) for option in options for media in option.media),
            ]
        )

    def cleared(self) -> dict[str, object]:
        """Marks of the person's own stay. With none, the recommendations go too."""
        marks = self.answer.entry.marks
        if any(marks.values()):
            return {}
        return {"marks": marks | dict.fromkeys(self.answer.picked, ""), "touched": False}

    def hints(self) -> list[Hint]:
        typed = sorted(filter(None, self._typed), key=lambda key: (len(key), key))
        marking = [(f"{typed[0]}-{typed[-1]}", "picker.mark")] if typed else []
        leaving = "picker.keep" if any(self.answer.entry.marks.values()) else "picker.skip"
        return [*marking, ("↑/↓", "picker.navigate"), *super().hints(), ("esc", leaving)]

    def extras(self) -> list[Hint]:
        more = [("h/l", "picker.other_mark")] if "" in self._typed else []
        clears = "x" if any(key.startswith("0") for key in self._typed) else "0"
        return [*more, ("r", "picker.rest"), (clears, "page.clear"), *super().extras()]

    def actions(self) -> Actions:
        return {
            **super().actions(),
            "0": partial(self._mark_row, ""),
            **dict.fromkeys(["x", "backspace", "delete"], lambda: self._mark([self._key()], "")),
            "h": partial(self._step_mark, -1),
            "l": partial(self._step_mark, 1),
            "r": self._offer_rest,
        }

    def press(self, key: Key) -> bool:
        # After `r`, any other key than a number only takes the offer back.
        sets_rest, self._sets_rest = self._sets_rest, False
        is_number = self._numbers.press(key.name, self._typed, None if sets_rest else self.cursor)
        return is_number or sets_rest or super().press(key)

    def _mark_typed(self, typed: Typed, row: int | None) -> None:
        """No row stands for all the rest. The screen stays while the number may go on."""
        text = self._labels[typed.first]
        self.cursor = self.cursor if row is None else row
        if not typed.is_whole:
            return
        if row is not None and (typed.is_final or row + 1 < len(self._rows)):
            self._mark_row(text)
        else:
            self._mark(self._left() if row is None else [self._key()], text)

    def _key(self) -> str:
        return self.keys()[self.cursor]

    def _pick(self, key: str) -> str:
        option = self.answer.picked.get(key)
        return option.label if option else ""

    def _left(self) -> list[str]:
        """The rows that have no pick of the person's own."""
        marks = self.answer.entry.marks
        return [key for key in self._rows if not marks.get(key)]

    def _mark(self, keys: Iterable[str], text: str) -> None:
        self.change(marks=self.answer.entry.marks | dict.fromkeys(keys, text))

    def _mark_row(self, text: str) -> None:
        self._mark([self._key()], text)
        if self.cursor + 1 < len(self._rows):
            self.cursor += 1
        elif not self.answer.problem():
            self.flow.forward()

    def _step_mark(self, step: int) -> None:
        pick = self._pick(self._key())
        at = self._labels.index(pick) + step if pick else min(0, step)
        self._mark([self._key()], self._labels[at % len(self._labels)])

    def _offer_rest(self) -> None:
        self._sets_rest = bool(self._left())
