"""From prompt_toolkit's key presses to ours."""

from collections.abc import Callable
from typing import NamedTuple

from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import KEY_ALIASES, Keys

ESCAPE_TIMEOUT = 0.05
"""A terminal sends Alt and a key as Esc and that key, so a lone Esc is known only by the pause after it."""

_NAMES = {"c-m": "enter", "c-i": "tab", "c-h": "backspace"}


class Key(NamedTuple):
    """A key by its name, such as `x`, `up`, `c-o` or `alt-b`, and the text that it types."""

    name: str
    text: str = ""

    def presses(self) -> list[KeyPress]:
        """The same key as prompt_toolkit has it."""
        name = self.name.removeprefix("alt-")
        key = KeyPress(name if len(name) == 1 else Keys(KEY_ALIASES.get(name, name)))
        return [key] if name == self.name else [KeyPress(Keys.Escape), key]


def bindings(press: Callable[[Key], None]) -> KeyBindings:
    """Bindings that hand every key to `press`."""
    keys = KeyBindings()
    in_sequence = False

    @keys.add(Keys.Any)
    def alone(event: KeyPressEvent) -> None:
        nonlocal in_sequence
        key = _key(event.key_sequence[0])
        if in_sequence and len(key.name) == 1:
            in_sequence = " " <= key.name < "@"
        else:
            in_sequence = False
            press(key)

    @keys.add(Keys.Escape, Keys.Any)
    def after_escape(event: KeyPressEvent) -> None:
        nonlocal in_sequence
        key = _key(event.key_sequence[1])
        # The digits in an unknown key's `ESC [ 1 ; 9 u` must not pick options.
        in_sequence = key.name in ("[", "O")
        if key.name == "escape":
            press(key)
        press(key if key.name in ("escape", "c-c") else Key(f"alt-{key.name}"))

    @keys.add(Keys.ControlL)
    def redraw(event: KeyPressEvent) -> None:
        event.app.renderer.clear()

    return keys


def _key(pressed: KeyPress) -> Key:
    if pressed.key == Keys.BracketedPaste:
        return Key("paste", pressed.data)
    if isinstance(pressed.key, Keys):
        return Key(_NAMES.get(pressed.key.value, pressed.key.value))
    return Key(pressed.key, pressed.key)
