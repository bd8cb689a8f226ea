"""Screens with one field: a text, a number, a write-in, a note and the comment."""

import unicodedata
from collections.abc import Callable

from msgspec.structs import replace

from interview.model.draft import COMMENT, TextEntry, comment_of
from interview.terminal.drawing.lines import DIM, Line, paragraph, wrap
from interview.terminal.drawing.panes import Pane
from interview.terminal.field import Field, Key
from interview.terminal.flow import Flow
from interview.terminal.screens.base import Asking, Hint, Screen
from interview.terminal.screens.files import file_lines


class Typing(Screen):
    """A field whose text lives in the draft: each key saves it, and a change from elsewhere shows."""

    types = True
    field: Field

    def read(self) -> str:
        """The text in the draft."""
        raise NotImplementedError

    def write(self, text: str) -> None:
        """Put the text in the draft."""
        raise NotImplementedError

    def field_pane(self, title: list[Line], width: int) -> Pane:
        """The field under its title."""
        self.field.hold(self.read())
        lines, cursor = self.field.lines(width)
        first = cursor.start and cursor.start + len(title)
        return self.pane.show(title + lines, range(first, cursor.stop + len(title)))

    def extras(self) -> list[Hint]:
        return [("ctrl+j", "picker.new_line")] if self.field.multiline else []

    def press(self, key: Key) -> bool:
        self.field.hold(before := self.read())
        if not self.field.press(key):
            return super().press(key)
        if self.field.text != before:
            self.write(self.field.text)
        return True


class Text(Typing, Asking):
    """A `text` question."""

    def __init__(self, flow: Flow) -> None:
        super().__init__(flow)
        self.field = Field(self.question.placeholder, multiline=True)

    def read(self) -> str:
        return str(self.answer.entry.text)

    def write(self, text: str) -> None:
        self.flow.enter(self.question.id, TextEntry(text=text))

    def title(self, width: int) -> list[Line]:
        """What stands above the field."""
        return paragraph(self.t("picker.your_answer"), width, indent=0)

    def panes(self, width: int) -> list[Pane]:
        files = Pane().show(file_lines(self.answer.item.files, width))
        return [self.heading(width), self.field_pane(self.title(width), width), files]

    def hints(self) -> list[Hint]:
        keeps = self.answer.touched and self.read()
        return [("enter", "page.submit"), ("esc", "picker.keep" if keeps else "picker.skip")]


class Number(Text):
    """A `number` question."""

    def __init__(self, flow: Flow) -> None:
        super().__init__(flow)
        self.field.multiline = False

    def press(self, key: Key) -> bool:
        # A Chinese or Japanese input method types full-width digits.
        return super().press(key._replace(text=unicodedata.normalize("NFKC", key.text)))

    def title(self, width: int) -> list[Line]:
        low, high = self.question.min, self.question.max
        bounds = {(True, True): "page.between", (True, False): "page.at_least", (False, True): "page.at_most"}
        key = bounds.get((low is not None, high is not None))
        hint = " · ".join(filter(None, [key and self.t(key, min=low, max=high), self.question.unit]))
        return wrap([("", self.t("picker.your_answer")), (DIM, hint and f" ({hint})")], width)


class WriteIn(Text):
    """The person's own answer to a choice. Typing selects it."""

    def __init__(self, flow: Flow) -> None:
        super().__init__(flow)
        self.field.multiline = False

    def read(self) -> str:
        return str(self.answer.entry.write_in)

    def write(self, text: str) -> None:
        answer, picked = self.answer, bool(text.strip())
        picks = () if picked and not answer.is_list else answer.entry.picks
        self.flow.enter(
            self.question.id, replace(answer.entry, picks=picks, write_in=text, write_in_picked=picked)
        )

    def hints(self) -> list[Hint]:
        return [("enter", "page.submit"), ("esc", "picker.back")]

    def actions(self) -> dict[str, Callable[[], object]]:
        return {"enter": self._finish, "escape": self.close, "left": self.close}

    def _finish(self) -> None:
        self.close()
        if self.read().strip():
            self.write(self.read())
            self.flow.accept()


class Note(Text):
    """A note on a picked option."""

    def __init__(self, flow: Flow, label: str) -> None:
        super().__init__(flow)
        self.field = Field()
        self._label = label

    def read(self) -> str:
        return str(self.answer.entry.notes.get(self._label, ""))

    def write(self, text: str) -> None:
        entry = self.answer.entry
        self.flow.enter(self.question.id, replace(entry, notes=entry.notes | {self._label: text}))

    def title(self, width: int) -> list[Line]:
        return paragraph(self.t("script.note_on", label=self._label), width, indent=0)

    def hints(self) -> list[Hint]:
        return [("enter", "picker.done")]

    def actions(self) -> dict[str, Callable[[], object]]:
        return dict.fromkeys(["enter", "escape", "left"], self.close)


class Comment(Typing):
    """The comment on the whole form."""

    def __init__(self, flow: Flow) -> None:
        super().__init__(flow)
        self.field = Field(self.t("page.comment_hint"), multiline=True)

    def read(self) -> str:
        return comment_of(self.flow.interview.draft.items())

    def write(self, text: str) -> None:
        self.flow.enter(COMMENT, TextEntry(text=text))

    def panes(self, width: int) -> list[Pane]:
        return [self.field_pane(paragraph(self.t("page.comment"), width, "bold", 0), width)]

    def hints(self) -> list[Hint]:
        return [("enter", "picker.done")]

    def actions(self) -> dict[str, Callable[[], object]]:
        return dict.fromkeys(["enter", "escape", "left"], self.close)
