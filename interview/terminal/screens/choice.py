"""The screens of `single` and `multi` questions."""

import unicodedata
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from interview.question_types.options import FILTER_FROM
from interview.terminal.drawing.blocks import content_lines
from interview.terminal.drawing.lines import DIM, Line, hang, paragraph
from interview.terminal.drawing.panes import Pane
from interview.terminal.field import Field, Key
from interview.terminal.flow import Flow
from interview.terminal.screens.base import Asking, Hint
from interview.terminal.screens.files import file_lines
from interview.terminal.screens.option_list import Choosable, OptionList
from interview.terminal.screens.typed import Note, WriteIn

LEAP = 10
"""How many options a page key passes."""


class Single(Asking):
    """Options, of which one is picked. The cursor starts on the pick."""

    def __init__(self, flow: Flow) -> None:
        super().__init__(flow)
        self._all: list[Choosable] = [*self.question.options, *([None] if self.question.write_in else [])]
        self._listed = self._all
        self._cursor = 0 if self.answer.is_list else self._first_picked()
        self._filter = Field(self.t("page.filter"))
        self._list = OptionList(self.t)
        self._above, self._preview = Pane(), Pane()
        self._previewed: object = None

    def panes(self, width: int) -> list[Pane]:
        answer = self.answer
        lines, focus = self._list.lines(answer, self._listed, self._cursor, width, digits=not self.types)
        option = self._listed[self._cursor] if self._listed else None
        if self._previewed != (option, width):
            self._previewed = (option, width)
            content = content_lines(option.content, width - 2) if option and option.content else []
            self._preview = Pane().show(hang([("", "  ")], content))
        return [
            self.heading(width),
            self._above.show(self._filter_lines(width) if self.types else self._rule(width)),
            self.pane.show(lines, focus),
            self._preview,
            Pane().show(file_lines(answer.item.files, width)),
        ]

    def hints(self) -> list[Hint]:
        leaving = ("esc", "picker.back" if self.types else "picker.skip")
        return [("↑/↓", "picker.navigate"), *self._picking(), leaving]

    def extras(self) -> list[Hint]:
        if self.types:
            return []
        filtering = [("/", "picker.filter")] if len(self.question.options) >= FILTER_FROM else []
        return filtering + ([("n", "summary.note")] if self._listed[self._cursor] else [])

    def actions(self) -> dict[str, Callable[[], object]]:
        steps = {"up": -1, "down": 1}
        # In a short list a page key is meant for the content, and one too many must not move the cursor.
        steps |= {"pageup": -LEAP, "pagedown": LEAP} if len(self._listed) > LEAP else {}
        if self.types:
            keys = {"enter": self._pick_match, "escape": self._end_filter}
        else:
            steps |= {"k": -1, "j": 1, "home": -len(self._all), "end": len(self._all)}
            keys = {"enter": self._enter, "escape": self.flow.skip, "n": self._note}
            keys |= dict.fromkeys(["x", " "], self._toggle)
            keys |= {str(at + 1): partial(self._digit, at) for at in range(min(9, len(self._all)))}
            keys |= {"/": self._begin_filter} if len(self.question.options) >= FILTER_FROM else {}
        return {**keys, **{name: partial(self._move, step) for name, step in steps.items()}}

    def press(self, key: Key) -> bool:
        if super().press(key):
            return True
        before = self._filter.text
        if not (self.types and self._filter.press(key)):
            return False
        if self._filter.text != before:
            words = _folded(self._filter.text).split()
            self._listed, self._cursor = [each for each in self._all if _matches(each, words)], 0
        return True

    def _picking(self) -> list[Hint]:
        return [("enter", "picker.select")]

    def _rule(self, width: int) -> list[Line]:
        """How many to pick, where that needs saying."""
        return []

    def _filter_lines(self, width: int) -> list[Line]:
        count = sum(each is not None for each in self._listed)
        return self._filter.lines(width, "/ ")[0] + paragraph(
            self.t("script.matches", count=count), width, DIM
        )

    def _first_picked(self) -> int:
        return next((at for at, each in enumerate(self._all) if self._is_picked(each)), 0)

    def _is_picked(self, option: Choosable) -> bool:
        entry = self.answer.entry
        return option.label in entry.picks if option else entry.write_in_picked

    def _set(self, option: Choosable, *, picked: bool) -> None:
        entry = self.answer.entry
        if not self.answer.is_list:
            entry = replace(entry, picks=(), write_in_picked=False)
        if option is None:
            entry = replace(entry, write_in_picked=picked)
        else:
            others = tuple(label for label in entry.picks if label != option.label)
            entry = replace(entry, picks=(*others, option.label) if picked else others)
        self.flow.enter(self.question.id, entry)

    def _move(self, step: int) -> None:
        count, to = max(1, len(self._listed)), self._cursor + step
        self._cursor = to % count if abs(step) == 1 else max(0, min(count - 1, to))

    def _toggle(self) -> None:
        option = self._listed[self._cursor]
        if option is None and not self.answer.entry.write_in.strip():
            self.over = WriteIn(self.flow)
        else:
            self._set(option, picked=not self._is_picked(option))

    def _enter(self) -> None:
        if (option := self._listed[self._cursor]) is None:
            self.over = WriteIn(self.flow)
        else:
            self._confirm(option)

    def _confirm(self, option: Choosable) -> None:
        self._set(option, picked=True)
        self.flow.accept()

    def _digit(self, at: int) -> None:
        self._cursor = at
        self._enter()

    def _note(self) -> None:
        # Only a picked option's note is reported.
        if option := self._listed[self._cursor]:
            self._set(option, picked=True)
            self.over = Note(self.flow, option.label)

    def _begin_filter(self) -> None:
        self.types = True

    def _end_filter(self) -> None:
        self._cursor = self._all.index(self._listed[self._cursor]) if self._listed else 0
        self.types, self._listed = False, self._all
        self._filter.hold("")

    def _pick_match(self) -> None:
        if self._listed:
            self._end_filter()
            self._enter()


class Multi(Single):
    """Options, of which any number are ticked."""

    def _picking(self) -> list[Hint]:
        if self.types:
            return [("enter", "picker.toggle")]
        on_option = self._listed[self._cursor] is not None
        return [("x", "picker.toggle"), ("enter", "page.submit" if on_option else "picker.select")]

    def _rule(self, width: int) -> list[Line]:
        low, high = self.question.min, self.question.max
        if high is None:
            key = "page.pick_at_least" if low else None
        else:
            key = "page.pick_between" if low else "page.pick_at_most"
        parts = [self.t(key, min=low, max=high)] if key else []
        # In a long list the ticks may be out of view.
        if key or len(self.question.options) >= FILTER_FROM:
            parts.append(self.t("picker.ticked", count=len(self.answer.given())))
        return paragraph(" · ".join(parts), width, DIM) if parts else []

    def _confirm(self, option: Choosable) -> None:
        self.flow.accept()

    def _digit(self, at: int) -> None:
        self._cursor = at
        self._toggle()

    def _pick_match(self) -> None:
        if self._listed and self._listed[self._cursor]:
            self._toggle()
        else:
            super()._pick_match()


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _matches(option: Choosable, words: list[str]) -> bool:
    """The write-in always stays, for what the list turns out not to have."""
    if option is None:
        return True
    text = _folded(f"{option.label} {option.description or ''}")
    return all(word in text for word in words)
