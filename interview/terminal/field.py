"""A text field: prompt_toolkit's buffer and editing keys, drawn as lines."""

from functools import cache, lru_cache

from prompt_toolkit.application import Application
from prompt_toolkit.application.current import set_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.input import DummyInput
from prompt_toolkit.layout import BufferControl, Layout, Window
from prompt_toolkit.output import DummyOutput
from prompt_toolkit.utils import get_cwidth

from interview.system.text import printable, well_formed
from interview.terminal.drawing.lines import ACCENT, CURSOR, DIM, Line, prefixed, wrap
from interview.terminal.keys import Key

# The rest of its Emacs keys either are the picker's own, or enter a mode that nothing here would show.
_EDITING_KEYS = {
    *("home", "end", "c-home", "c-end", "c-a", "c-e", "c-b", "c-left", "c-right", "alt-b", "alt-f"),
    *("alt-left", "alt-right", "backspace", "delete", "c-d", "c-delete", "alt-d", "alt-backspace"),
    *("c-w", "c-u", "c-k", "c-y", "alt-y", "c-_"),
}


class Field:
    """Text and a cursor."""

    def __init__(self, placeholder: str | None = None, *, multiline: bool = False) -> None:
        self.buffer = Buffer(multiline=multiline)
        self.multiline = multiline
        self._placeholder = placeholder or ""

    @property
    def text(self) -> str:
        """What it holds. If another text is set, the cursor goes to its end."""
        return self.buffer.text

    @text.setter
    def text(self, text: str) -> None:
        if text != self.text:
            self.buffer.reset(Document(text))

    def press(self, key: Key) -> bool:
        """Act on a key, and say whether it was the field's. `←` and `→` past the text's ends aren't."""
        buffer = self.buffer
        if key.text:
            self._insert(key.text)
        elif key.name in ("c-j", "alt-enter") and self.multiline:
            self._insert("\n")
        elif key.name in ("left", "right"):
            before = buffer.cursor_position
            buffer.cursor_position += 1 if key.name == "right" else -1
            return buffer.cursor_position != before
        elif key.name in ("up", "down"):
            (buffer.cursor_up if key.name == "up" else buffer.cursor_down)()
        elif key.name in _EDITING_KEYS:
            editor, control = _editor()
            control.buffer = buffer
            with set_app(editor):
                editor.key_processor.feed_multiple(key.presses())
                editor.key_processor.process_keys()
        else:
            return False
        return True

    def lines(self, width: int, prompt: str = "> ") -> tuple[list[Line], range]:
        """The field as it is drawn, and the line that has the cursor."""
        width -= len(prompt)
        *above, before = self.buffer.document.text_before_cursor.split("\n")
        after, *below = self.buffer.document.text_after_cursor.split("\n")
        style, after = ("", after) if self.text else (DIM, self._placeholder)
        size = 1 if get_cwidth(after[1:2]) else 2  # Parted from its letter, a joiner would show as its code.
        under = (f"{style} {CURSOR}", after[:size] or " ")
        current = wrap([("", before), under, (style, after[size:])], width, exact=True)
        lines = [line for text in above for line in _wrapped(text, width)]
        at = len(lines) + next((n for n, line in enumerate(current) if has_cursor(line)), 0)
        lines += current + [line for text in below for line in _wrapped(text, width)]
        return prefixed([(ACCENT, prompt)], lines), range(at, at + 1)

    def _insert(self, text: str) -> None:
        # Bytes that aren't UTF-8 arrive as lone surrogates, which can't be saved.
        text = well_formed(printable(text.replace("\r\n", "\n").replace("\r", "\n")))
        if not self.multiline:
            text = text.strip("\n").replace("\n", " ")
        if len(text) > 1 or text.isspace():  # Undo takes back a paste, or a word.
            self.buffer.save_to_undo_stack()
        self.buffer.insert_text(text)


def has_cursor(line: Line) -> bool:
    """Whether a field's cursor is in this line."""
    return any(CURSOR in style for style, _ in line)


@cache
def _editor() -> tuple[Application[None], BufferControl]:
    """The editing keys act on an application's focused buffer. This one is never run or drawn."""
    control = BufferControl()
    editor: Application[None] = Application(Layout(Window(control)), input=DummyInput(), output=DummyOutput())
    editor.timeoutlen = None  # type: ignore[assignment]  # Documented: no timer, and so no event loop.
    return editor, control


@lru_cache(maxsize=2**16)
def _wrapped(text: str, width: int) -> list[Line]:
    return wrap([("", text)], width, exact=True)
