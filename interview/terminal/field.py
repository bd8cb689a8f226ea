"""A text field, with the editing keys of a shell."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from prompt_toolkit.document import Document

from interview.terminal.drawing.lines import ACCENT, CURSOR, DIM, Line, hang, wrap
from interview.text import printable


class Key(NamedTuple):
    """A key by prompt_toolkit's name for it, such as `x`, `up` or `c-o`, and the text that it types."""

    name: str
    text: str = ""


def _word_left(document: Document) -> int:
    return document.find_previous_word_beginning() or -document.cursor_position


def _word_right(document: Document) -> int:
    return document.find_next_word_ending(include_current_position=True) or len(document.text_after_cursor)


_Offset = Callable[[Document], int]
_MOVES: dict[str, _Offset] = {
    "left": lambda _: -1,
    "right": lambda _: 1,
    "up": Document.get_cursor_up_position,
    "down": Document.get_cursor_down_position,
    **dict.fromkeys(["home", "c-a"], Document.get_start_of_line_position),
    **dict.fromkeys(["end", "c-e"], Document.get_end_of_line_position),
    **dict.fromkeys(["c-left", "alt-left", "alt-b"], _word_left),
    **dict.fromkeys(["c-right", "alt-right", "alt-f"], _word_right),
}
_DELETES: dict[str, _Offset] = {
    "backspace": _MOVES["left"],
    "delete": _MOVES["right"],
    "c-d": _MOVES["right"],
}
_CUTS: dict[str, _Offset] = {
    "c-u": _MOVES["home"],
    "c-k": _MOVES["end"],
    "c-w": _word_left,
    "alt-backspace": _word_left,
}


class Field:
    """Text and a cursor."""

    def __init__(self, placeholder: str | None = None, *, multiline: bool = False) -> None:
        self.text = ""
        self.cursor = 0
        self.multiline = multiline
        self._placeholder = placeholder or ""
        self._cut = ""

    def hold(self, text: str) -> None:
        """Take this text. If it is new, the cursor goes to its end."""
        if text != self.text:
            self.text, self.cursor = text, len(text)

    def press(self, key: Key) -> bool:
        """Act on a key, and say whether it was the field's. `←` and `→` past the text's ends aren't."""
        if key.text:
            self._insert(key.text)
        elif key.name in ("c-j", "alt-enter") and self.multiline:
            self._insert("\n")
        elif key.name == "c-y":
            self._insert(self._cut)
        elif key.name in _MOVES:
            before, self.cursor = self.cursor, self._reach(_MOVES[key.name])
            return before != self.cursor or key.name not in ("left", "right")
        elif offset := _DELETES.get(key.name) or _CUTS.get(key.name):
            start, end = sorted((self.cursor, self._reach(offset)))
            if key.name in _CUTS and start < end:
                self._cut = self.text[start:end]
            self.text, self.cursor = self.text[:start] + self.text[end:], start
        else:
            return False
        return True

    def lines(self, width: int, prompt: str = "> ") -> tuple[list[Line], range]:
        """The field as it is drawn, and the line that has the cursor."""
        width -= len(prompt)
        *above, before = self.text[: self.cursor].split("\n")
        after, *below = self.text[self.cursor :].split("\n")
        style, after = ("", after) if self.text else (DIM, self._placeholder)
        under = (f"{style} {CURSOR}", after[:1] or " ")
        current = wrap([("", before), under, (style, after[1:])], width, exact=True)
        lines = [line for text in above for line in _wrapped(text, width)]
        at = len(lines) + next((n for n, line in enumerate(current) if has_cursor(line)), 0)
        lines += current + [line for text in below for line in _wrapped(text, width)]
        return hang([(ACCENT, prompt)], lines), range(at, at + 1)

    def _reach(self, offset: _Offset) -> int:
        return max(0, min(len(self.text), self.cursor + offset(Document(self.text, self.cursor))))

    def _insert(self, text: str) -> None:
        # Bytes that aren't UTF-8 arrive as lone surrogates, which can't be saved.
        text = printable(text.replace("\r\n", "\n").replace("\r", "\n")).encode(errors="replace").decode()
        if not self.multiline:
            text = text.strip("\n").replace("\n", " ")
        self.text = self.text[: self.cursor] + text + self.text[self.cursor :]
        self.cursor += len(text)


def has_cursor(line: Line) -> bool:
    """Whether a field's cursor is in this line."""
    return any(CURSOR in style for style, _ in line)


@lru_cache(maxsize=2**16)
def _wrapped(text: str, width: int) -> list[Line]:
    return wrap([("", text)], width, exact=True)
