"""Files by their paths: an `image` question, and attachments to any other."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from interview.model.draft import Upload
from interview.store.typed_paths import locate
from interview.terminal.drawing.lines import ACCENT, DIM, GOOD, Line, hang, paragraph, wrap
from interview.terminal.drawing.panes import Pane
from interview.terminal.field import Field, Key
from interview.terminal.flow import Flow
from interview.terminal.screens.base import Asking, Hint


def file_lines(files: Iterable[Upload], width: int, *, focused: bool = False) -> list[Line]:
    """Each file's name and size."""
    lead = [(ACCENT, "> " if focused else "  "), (GOOD, "+ ")]
    named = ([(ACCENT if focused else "", file.name), (DIM, f" {_size(file.size)}")] for file in files)
    return [line for name in named for line in hang(lead, wrap(name, width - 4))]


class Images(Asking):
    """An `image` question: the files so far, above a field for one more path."""

    types = True

    def __init__(self, flow: Flow) -> None:
        super().__init__(flow)
        self._field = Field()
        self._chosen: str | None = None

    @property
    def _upload(self) -> Upload | None:
        """The file that has the focus, unless the field has it."""
        return next((file for file in self.answer.item.files if file.id == self._chosen), None)

    def panes(self, width: int) -> list[Pane]:
        lines: list[Line] = []
        focus = None
        for file in self.answer.item.files:
            drawn = file_lines([file], width, focused=file.id == self._chosen)
            if file.id == self._chosen:
                focus = range(len(lines), len(lines) + len(drawn))
            lines += drawn
        lines += paragraph(self.t("picker.path"), width, indent=0)
        if focus is None:
            field, cursor = self._field.lines(width)
            focus = range(len(lines) + cursor.start, len(lines) + cursor.stop)
        else:
            field = paragraph(self._field.text, width, DIM)
        return [self.heading(width), self.pane.show(lines + field, focus)]

    def hints(self) -> list[Hint]:
        moving = [("↑/↓", "picker.navigate")] if self.answer.item.files else []
        if self._upload:
            return [*moving, ("backspace", "picker.remove"), *self._leaving()]
        if self._field.text.strip():
            return [("tab", "picker.complete"), ("enter", "page.add"), ("esc", "page.clear")]
        return moving + self._leaving()

    def actions(self) -> dict[str, Callable[[], object]]:
        moves: dict[str, Callable[[], object]] = {"up": lambda: self._move(-1), "down": lambda: self._move(1)}
        if self._upload:
            return self._ways_out() | moves | dict.fromkeys(["backspace", "delete"], self._remove)
        if self._field.text.strip():
            return moves | {"tab": self._complete, "enter": self._add, "escape": lambda: self._field.hold("")}
        return self._ways_out() | moves

    def press(self, key: Key) -> bool:
        if key.text:
            self._chosen = None
        return super().press(key) or (not self._upload and self._field.press(key))

    def _leaving(self) -> list[Hint]:
        return [("enter", "page.submit"), ("esc", "picker.keep" if self.answer.item.files else "picker.skip")]

    def _ways_out(self) -> dict[str, Callable[[], object]]:
        return super().actions()

    def _move(self, step: int) -> None:
        stops = [*(file.id for file in self.answer.item.files), None]
        at = stops.index(self._chosen if self._upload else None)
        self._chosen = stops[max(0, min(len(stops) - 1, at + step))]

    def _remove(self) -> None:
        if upload := self._upload:
            self.flow.interview.draft.detach(upload.id)
        self._chosen = None

    def _add(self) -> None:
        before = len(self.answer.attachments())
        with self.flow.interview.busy():
            self.flow.interview.draft.attach(self.question.id, locate(self._field.text))
        self._field.hold("")
        if self.question.type == "image" and (others := self.answer.attachments()[before:]):
            self.flow.message = self.t("script.attached_as_file", name=others[0].name)

    def _complete(self) -> None:
        """Extend the path as far as every file that it could mean agrees."""
        text = self._field.text
        folder, start = os.path.split(text)
        with suppress(OSError, ValueError, RuntimeError):
            names = [
                path.name + os.sep * path.is_dir()
                for path in Path(folder).expanduser().iterdir()
                if path.name.startswith(start)
            ]
            shared = next(iter(names), "")
            while not all(name.startswith(shared) for name in names):
                shared = shared[:-1]
            self._field.press(Key("end"))
            self._field.press(Key("", shared[len(start) :]))


class Attachments(Images):
    """Files that go along with another kind of answer."""

    def _leaving(self) -> list[Hint]:
        return [("enter", "picker.done")]

    def _ways_out(self) -> dict[str, Callable[[], object]]:
        return dict.fromkeys(["enter", "escape", "left"], self.close)


def _size(size: int) -> str:
    if size < 2**10:
        return f"{size} B"
    return f"{size / 2**10:.0f} kB" if size < 2**20 else f"{size / 2**20:.1f} MB"
