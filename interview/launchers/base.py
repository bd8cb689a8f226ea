"""What every launcher is given, and what it gives back."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from msgspec import Struct


class Target(Struct, frozen=True):
    """The form to show."""

    url: str
    """Ends in a slash and holds the token, so it must stay out of other processes' arguments."""
    one_time_link: Callable[[], str]
    """Makes a link that leads to `url` once, and so is safe as an argument."""
    title: str
    storage: Path | None
    """A private folder for the window's localStorage, if one could be made."""
    page_arrived: Callable[[], bool]
    """True once a page has reached the server, or the interview has ended."""
    on_closed: Callable[[], None]
    """Call it when the person closes a viewer that can't say so over HTTP."""
    viewer_key: Callable[[], str] = str
    """Lets a page go on to the next form. It goes where `url` does; a one-time link brings its own."""
    browser: str | None = None
    floating: bool = False
    compact: bool = False
    """The form is one short question, so our window fits its card."""


class Viewer(Protocol):
    """A window or a tab that was opened."""

    @property
    def follows_page(self) -> bool:
        """True if it goes on to the next interview with its page, and so may outlive this one."""

    def close(self) -> None:
        """Close it now, if that can be done. Quick, and never raises."""


class LaunchError(Exception):
    """A launcher could not show the form. The message is one line that says why."""
