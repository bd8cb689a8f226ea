"""What every screen has, and what those of a question share."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar, cast

from interview.model.answer import AnyAnswer
from interview.model.draft import Upload
from interview.model.form import Question
from interview.terminal.drawing.blocks import question_lines
from interview.terminal.drawing.lines import ACCENT, DIM, GOOD, WARNING, Line, prefixed, shorten, spaced, wrap
from interview.terminal.drawing.markdown import prose
from interview.terminal.drawing.panes import Pane
from interview.terminal.flow import Flow
from interview.terminal.keys import Key

A = TypeVar("A", bound=AnyAnswer)
Hint = tuple[str, str]
"""A key as the person knows it, and the catalogue's key for what it does."""
Actions = dict[str, Callable[[], object]]
"""What keys do, by their names."""

PAGE_STEP = 10
"""How many rows of a list a page key passes."""


class Screen:
    """One thing to look at. Another may be opened over it, such as the field for a note."""

    has_field = False
    """Whether letters go into a field, and so are no shortcuts."""
    listed_keys: tuple[Hint, ...] = (
        ("1–9", "keys.digits"),
        ("↑ ↓ k j", "keys.options"),
        ("x space", "keys.toggle"),
        ("n", "picker.key_note"),
        ("/", "keys.filter"),
    )
    """What the list of keys starts with: those of a choice, unless a type has its own."""

    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        self.t = flow.t
        self.pane = Pane()
        self._overlay: Screen | None = None
        self._closed = False

    def top(self) -> "Screen":
        """The screen that shows: this one, or the last that was opened over it."""
        if self._overlay and self._overlay._closed:
            self._overlay = None
        return self._overlay.top() if self._overlay else self

    def open(self, overlay: "Screen | None") -> None:
        """Show another screen over this one, until that closes."""
        self._overlay = overlay

    def close(self) -> None:
        """Give way to the screen beneath."""
        self._closed = True

    def panes(self, width: int) -> list[Pane]:
        """What it shows."""
        raise NotImplementedError

    def hints(self) -> list[Hint]:
        """Its main keys."""
        raise NotImplementedError

    def extras(self) -> list[Hint]:
        """Its lesser keys."""
        return []

    def actions(self) -> Actions:
        """What its keys do. An action may raise `Refusal`, whose message is then shown."""
        return {}

    def press(self, key: Key) -> bool:
        """Act on a key, and say whether it was this screen's."""
        if action := self.actions().get(key.name):
            action()
        return action is not None


class QuestionScreen(Screen, Generic[A]):
    """The current question, then the type's `controls`, then the person's note and attachments."""

    def __init__(self, flow: Flow) -> None:
        super().__init__(flow)
        self.at = flow.at
        self._heading = Pane()
        self._drawn_for: tuple[str, int] | None = None

    @property
    def answer(self) -> A:
        """The question with its part of the draft, as it is now."""
        return cast(A, self.flow.answers()[self.at])

    def controls(self, width: int) -> list[Pane]:
        """What the answer is given with."""
        return []

    def cleared(self) -> dict[str, object]:
        """The entry's fields after a skip: nothing picked or prefilled, and all that was typed."""
        return {}

    def change(self, **fields: object) -> None:
        """Set fields of the entry, as the person's own answer."""
        self.flow.change(touched=True, **fields)

    def skip(self) -> None:
        """Go on without an answer."""
        self.flow.change(**self.cleared())
        self.flow.forward()

    def page_down(self) -> bool:
        """Show more of the question, and say whether it is too long to show whole."""
        self._heading.scroll(1)
        return self._heading.is_too_tall()

    def shown_question(self) -> Question:
        """The question as `heading` draws it."""
        question: Question = self.answer.question
        return question

    def heading(self, width: int) -> Pane:
        """The question and its content. The form's description goes before the first."""
        asked, lead = list(self.flow.asked()), ""
        if self.at in asked:
            lead = self.t("picker.question", number=asked.index(self.at) + 1, total=len(asked))
        if self._drawn_for != (lead, width):
            self._drawn_for = (lead, width)
            question = question_lines(self.shown_question(), lead, self.t, width)
            self._heading.show(spaced([self._introduction(width), question, self._reminder(width)]))
        return self._heading

    def remarks(self, width: int) -> list[Line]:
        """What goes along with the answer."""
        return self.note_lines(width) + file_lines(self.answer.item.files, width)

    def note_lines(self, width: int) -> list[Line]:
        """The start of the note on the question."""
        note = self.answer.entry.note
        return (
            prefixed([(WARNING, "  ✎ ")], shorten([("italic", note)], width - 4, 3)) if note.strip() else []
        )

    def panes(self, width: int) -> list[Pane]:
        return [self.heading(width), *self.controls(width), Pane().show(self.remarks(width))]

    def hints(self) -> list[Hint]:
        return [("enter", "picker.continue")]

    def actions(self) -> Actions:
        return {"enter": self.flow.accept, "escape": self.skip}

    def _reminder(self, width: int) -> list[Line]:
        if not (last := self.flow.client.reminders.get(self.answer.original.id)):
            return []
        parts = [(DIM, f"{last.lead} "), ("", last.answer), (DIM, f" · {last.when}")]
        return prefixed([("", "  ")], wrap(parts, width - 2))

    def _introduction(self, width: int) -> list[Line]:
        description = self.flow.client.form.description
        if self.at or not description:
            return []
        return prefixed([(DIM, "▎ ")], prose(description, width - 2), [(DIM, "▎ ")])


def moved(cursor: int, step: int, count: int) -> int:
    """A cursor in a list after a step. A single step wraps round, and a longer one stops at the end."""
    count = max(1, count)
    return (cursor + step) % count if abs(step) == 1 else max(0, min(count - 1, cursor + step))


def file_lines(files: Iterable[Upload], width: int, *, focused: bool = False) -> list[Line]:
    """Each file's name and size."""
    lead = [(ACCENT, "> " if focused else "  "), (GOOD, "+ ")]
    named = ([(ACCENT if focused else "", file.name), (DIM, f" {_size(file.size)}")] for file in files)
    return [line for name in named for line in prefixed(lead, wrap(name, width - 4))]


def _size(size: int) -> str:
    if size < 2**10:
        return f"{size} B"
    return f"{size / 2**10:.0f} kB" if size < 2**20 else f"{size / 2**20:.1f} MB"
