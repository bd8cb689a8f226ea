"""The screen of each question type: the class `NameScreen` in the module `name`."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from interview.terminal.screens.base import QuestionScreen
from interview.terminal.screens.notices import BrowserOnly


def screen_class(name: str) -> type[QuestionScreen[Any]]:
    """A type's screen. A type with none is shown with the key that opens the browser."""
    module = f"{__name__}.{name}"
    if find_spec(module) is None:
        return BrowserOnly
    found: type[QuestionScreen[Any]] = getattr(
        import_module(module), name.title().replace("_", "") + "Screen"
    )
    return found
