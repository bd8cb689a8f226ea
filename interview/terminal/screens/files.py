"""Adding files by their paths, and removing them."""

import os
from functools import partial

from prompt_toolkit.completion import CompleteEvent, PathCompleter, get_common_complete_suffix
from prompt_toolkit.document import Document

from interview.model.answer import AnyAnswer
from interview.model.draft import Upload
from interview.terminal.drawing.lines import DIM, Line, paragraph, prefixed, shorten
from interview.terminal.drawing.panes import Pane
from interview.terminal.field import Field
from interview.terminal.flow import Flow
from interview.terminal.keys import Key
from interview.terminal.screens.base import Actions, Hint, QuestionScreen, file_lines


class FileScreen(QuestionScreen[AnyAnswer]):
    """The question's files, above a field for one more path."""

    has_field = True

    def __init__(self, flow: Flow) -> None:
        super().__init__(flow)
        self._field = Field()
        self._focused_id: str | None = None
        self._candidates = ""

    @property
    def _upload(self) -> Upload | None:
        """The file that has the focus, unless the field has it."""
        return next((file for file in self.answer.item.files if file.id == self._focused_id), None)

    def controls(self, width: int) -> list[Pane]:
        lines: list[Line] = []
        focus = None
        for file in self.answer.item.files:
            drawn = file_lines([file], width, focused=file.id == self._focused_id)
            if file.id == self._focused_id:
                focus = range(len(lines), len(lines) + len(drawn))
            lines += drawn
        lines += paragraph(self.t("picker.path"), width, indent=0)
        if focus is None:
            field, cursor = self._field.lines(width)
            focus = range(len(lines) + cursor.start, len(lines) + cursor.stop)
        else:
            field = paragraph(self._field.text, width, DIM)
        if self._candidates:
            field += prefixed([("", "  ")], shorten([(DIM, self._candidates)], width - 2, 3))
        return [self.pane.show(lines + field, focus)]

    def remarks(self, width: int) -> list[Line]:
        return self.note_lines(width)

    def hints(self) -> list[Hint]:
        moving = [("↑/↓", "picker.navigate")] if self.answer.item.files else []
        if self._upload:
            return [*moving, ("backspace", "picker.remove"), *self.leaving_hints()]
        if self._field.text.strip():
            return [("tab", "picker.complete"), ("enter", "page.add"), ("esc", "page.clear")]
        return moving + self.leaving_hints()

    def actions(self) -> Actions:
        moves: Actions = {"up": partial(self._move, -1), "down": partial(self._move, 1)}
        if self._upload:
            return self.leaving_actions() | moves | dict.fromkeys(["backspace", "delete"], self._remove)
        if self._field.text.strip():
            return moves | {"tab": self._complete, "enter": self.add, "escape": self._field.buffer.reset}
        return self.leaving_actions() | moves

    def press(self, key: Key) -> bool:
        self._candidates = ""
        if key.text:
            self._focused_id = None
        return super().press(key) or (not self._upload and self._field.press(key))

    def leaving_hints(self) -> list[Hint]:
        """The keys that leave the screen while the field is empty."""
        return [("enter", "page.submit"), ("esc", "picker.keep" if self.answer.item.files else "picker.skip")]

    def leaving_actions(self) -> Actions:
        """What those keys do."""
        return super().actions()

    def add(self) -> None:
        """Attach the file that the field names."""
        self.flow.client.attach(self.answer.original.id, self._field.text)
        self._field.text = ""

    def _move(self, step: int) -> None:
        stops = [*(file.id for file in self.answer.item.files), None]
        at = stops.index(self._focused_id if self._upload else None)
        self._focused_id = stops[max(0, min(len(stops) - 1, at + step))]

    def _remove(self) -> None:
        if upload := self._upload:
            self.flow.client.detach(upload.id)
        self._focused_id = None

    def _complete(self) -> None:
        """Extend the path as far as every file that it could mean agrees, and list them if they differ."""
        document = Document(self._field.text)
        found = list(PathCompleter(expanduser=True).get_completions(document, CompleteEvent()))
        is_folder = len(found) == 1 and found[0].display_text.endswith("/")
        self._field.press(Key("end"))
        self._field.press(Key("", get_common_complete_suffix(document, found) + os.sep * is_folder))
        self._candidates = "  ".join(each.display_text for each in found) if len(found) > 1 else ""


class Attachments(FileScreen):
    """Files that go along with another kind of answer."""

    def leaving_hints(self) -> list[Hint]:
        return [("enter", "picker.done")]

    def leaving_actions(self) -> Actions:
        return dict.fromkeys(["enter", "escape", "left"], self.close)
