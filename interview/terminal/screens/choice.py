"""A list of options to pick from, with its filter, its write-in and notes on options."""

import re
import unicodedata
from functools import lru_cache, partial

from interview.model.form import Option
from interview.question_types.choice import C, ChoiceAnswer
from interview.question_types.options import FILTER_FROM
from interview.terminal.drawing.blocks import content_lines, media_lines
from interview.terminal.drawing.lines import DIM, WARNING, Line, paragraph, prefixed, spaced
from interview.terminal.drawing.panes import Pane
from interview.terminal.field import Field
from interview.terminal.flow import Flow
from interview.terminal.keys import Key
from interview.terminal.number_keys import NumberKeys, Typed
from interview.terminal.screens.base import PAGE_STEP, Actions, Hint, QuestionScreen, moved
from interview.terminal.screens.option_list import OptionList, Row
from interview.terminal.screens.remarks import QuestionNote, Remark
from interview.terminal.screens.text_input import QuestionInput

_ACCENTS = re.compile("[\u0300-\u036f]")
_UNDECOMPOSED = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i"})


class ChoiceScreen(QuestionScreen[ChoiceAnswer[C]]):
    """A digit or `enter` picks and goes on. While the filter is open, `has_field` is true."""

    def __init__(self, flow: Flow) -> None:
        super().__init__(flow)
        question = self.answer.question
        self.can_filter = len(question.options) >= FILTER_FROM
        self._all: list[Row] = [*question.options, *([None] if question.write_in else [])]
        self._listed = self._all
        picked = (at for at, row in enumerate(self._all) if self._is_picked(row))
        self._cursor = 0 if self.answer.is_list else next(picked, 0)
        self._is_reading = True
        """Until the person turns to the options, `space` pages through a long question."""
        self._keys = question.option_keys(write_in=bool(question.write_in))
        self._numbers = NumberKeys[None](flow, self._take_typed, takes_several=self.answer.is_list)
        self._filter = Field(self.t("page.filter"))
        self._list = OptionList(self.t)
        self._above, self._preview = Pane(), Pane()
        self._previewed: object = None

    @property
    def option(self) -> Option | None:
        """The option at the cursor. None on the write-in, and in a list that the filter has emptied."""
        return self._listed[self._cursor] if self._listed else None

    def controls(self, width: int) -> list[Pane]:
        hints = [] if self.has_field else [key.hint for key in self._keys]
        lines, focus = self._list.lines(self.answer, self._listed, self._cursor, width, hints)
        if self._previewed != (self.option, width):
            self._previewed = (self.option, width)
            self._preview = Pane().show(prefixed([("", "  ")], self._preview_lines(width - 2)))
        above = self._filter_lines(width) if self.has_field else self.instructions(width)
        return [self._above.show(above), self.pane.show(lines, focus), self._preview]

    def cleared(self) -> dict[str, object]:
        # With nothing of the person's left in it, it counts as skipped.
        touched = self.answer.entry.touched and bool(self.answer.entry.write_in)
        return {"picks": (), "write_in_picked": False, "touched": touched}

    def hints(self) -> list[Hint]:
        leaving = ("esc", "picker.back" if self.has_field else "picker.skip")
        return [("↑/↓", "picker.navigate"), *self.picking_hints(), leaving]

    def extras(self) -> list[Hint]:
        if self.has_field:
            return []
        noting = [("n", "summary.note")] if self.flow.takes_remarks else []
        return [*([("/", "picker.filter")] if self.can_filter else []), *noting]

    def actions(self) -> Actions:
        steps = {"up": -1, "down": 1}
        # In a short list a page key is meant for the content, and one too many must not move the cursor.
        steps |= {"pageup": -PAGE_STEP, "pagedown": PAGE_STEP} if len(self._listed) > PAGE_STEP else {}
        keys: Actions
        if self.has_field:
            keys = {"enter": self.choose_match, "escape": self._end_filter}
        else:
            steps |= {"k": -1, "j": 1, "home": -len(self._all), "end": len(self._all)}
            keys = {
                "enter": self._enter,
                "escape": self.skip,
                "x": self.toggle,
                " ": self._space,
            }
            keys |= {"n": self._note} if self.flow.takes_remarks else {}
            keys |= {"/": self._begin_filter} if self.can_filter else {}
        return {**keys, **{name: partial(self._move, step) for name, step in steps.items()}}

    def press(self, key: Key) -> bool:
        self._is_reading = self._is_reading and key.name == " "
        typed = [] if self.has_field else [each.text for each in self._keys]
        if self._numbers.press(key.name, typed, None) or super().press(key):
            return True
        before = self._filter.text
        if not (self.has_field and self._filter.press(key)):
            return False
        if self._filter.text != before:
            words = _folded(self._filter.text).split()
            self._listed, self._cursor = [row for row in self._all if _matches(row, words)], 0
        return True

    def picking_hints(self) -> list[Hint]:
        """The keys that pick."""
        return [("enter", "picker.select")]

    def instructions(self, width: int) -> list[Line]:
        """How many to pick, where that needs saying."""
        return []

    def toggle(self) -> None:
        """Pick or clear the row at the cursor. An empty write-in opens, to be written in."""
        row = self.option
        if row is None and not self.answer.entry.write_in.strip() and not self._is_picked(row):
            self.open(WriteIn(self.flow))
        else:
            self._set(row, picked=not self._is_picked(row))

    def confirm(self) -> None:
        """What `enter` does on an option."""
        self._set(self.option, picked=True)
        self.flow.accept()

    def choose(self) -> None:
        """What a digit does, once the cursor is on its row."""
        self._enter()

    def choose_match(self) -> None:
        """What `enter` does in the filter."""
        if self._listed:
            self._end_filter()
            self._enter()

    def _preview_lines(self, width: int) -> list[Line]:
        if (option := self.option) is None:
            return []
        content = content_lines(option.content, width) if option.content else []
        return spaced([content, *(media_lines(media, self.t, width) for media in option.media)])

    def _filter_lines(self, width: int) -> list[Line]:
        count = sum(row is not None for row in self._listed)
        found = self.t("script.matches", count=count) if count else self.t("picker.no_match")
        return self._filter.lines(width, "/ ")[0] + paragraph(found, width, DIM if count else WARNING)

    def _is_picked(self, row: Row) -> bool:
        entry = self.answer.entry
        return row.label in entry.picks if row else entry.write_in_picked

    def _set(self, row: Row, *, picked: bool) -> None:
        entry, keeps = self.answer.entry, self.answer.is_list
        picks, writes = entry.picks if keeps else (), entry.write_in_picked and keeps
        if row is None:
            writes = picked
        else:
            picks = (*(label for label in picks if label != row.label), *([row.label] if picked else []))
        self.change(picks=picks, write_in_picked=writes)

    def _move(self, step: int) -> None:
        self._cursor = moved(self._cursor, step, len(self._listed))

    def _space(self) -> None:
        if not (self._is_reading and self.page_down()):
            self.toggle()

    def _enter(self) -> None:
        if self.option:
            self.confirm()
        else:
            self.open(WriteIn(self.flow))

    def _take_typed(self, typed: Typed, _: None) -> None:
        self._cursor = typed.first
        if typed.is_final or (typed.is_whole and self.answer.is_list):
            self.choose()
        elif typed.is_whole:
            self._set(self.option, picked=True)

    def _note(self) -> None:
        self.open(OptionNote(self.flow, self.option.label) if self.option else QuestionNote(self.flow))

    def _begin_filter(self) -> None:
        self.has_field = True

    def _end_filter(self) -> None:
        self._cursor = self._all.index(self.option) if self._listed else 0
        self.has_field, self._listed, self._filter.text = False, self._all, ""


class WriteIn(QuestionInput[ChoiceAnswer[C]]):
    """The person's own answer. Typing picks it, and so does `enter` on a row that has a name."""

    def read(self) -> str:
        return self.answer.entry.write_in

    def write(self, text: str) -> None:
        self._set(text, picked=bool(text.strip()))

    def title(self) -> Line:
        name = self.answer.question.write_in_name
        return [("", f"{name}:")] if name else super().title()

    def placeholder(self) -> str | None:
        return self.answer.question.placeholder

    def hints(self) -> list[Hint]:
        return [("enter", "page.submit"), ("esc", "picker.back")]

    def actions(self) -> Actions:
        return {"enter": self._finish, "escape": self.close, "left": self.close}

    def _set(self, text: str, *, picked: bool) -> None:
        picks = () if picked and not self.answer.is_list else self.answer.entry.picks
        self.change(picks=picks, write_in=text, write_in_picked=picked)

    def _finish(self) -> None:
        self.close()
        if self.read().strip() or self.answer.question.write_in_name:
            self._set(self.read(), picked=True)
            self.flow.accept()


class OptionNote(Remark[ChoiceAnswer[C]]):
    """A note on an option, picked or not."""

    def __init__(self, flow: Flow, label: str) -> None:
        super().__init__(flow)
        self._label = label

    def read(self) -> str:
        return self.answer.entry.notes.get(self._label, "")

    def write(self, text: str) -> None:
        self.flow.change(notes=self.answer.entry.notes | {self._label: text})

    def title(self) -> Line:
        return [("", self.t("summary.note_on", label=self._label))]


@lru_cache(maxsize=2**14)
def _folded(text: str) -> str:
    """The text without case, accents or width, so that `sao` finds `São`."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold().translate(_UNDECOMPOSED)


def _matches(row: Row, words: list[str]) -> bool:
    """The write-in always stays, for what the list turns out not to have."""
    if row is None:
        return True
    text = _folded(f"{row.label} {row.description or ''}")
    return all(word in text for word in words)
