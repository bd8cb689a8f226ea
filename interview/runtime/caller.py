"""Whoever asked, as far as an open interview has to know."""

from collections.abc import Callable, Mapping
from typing import Literal

from msgspec import Struct

from interview.model.answer import AnyAnswer

Delivery = Literal["sent", "handed", "saved", "undelivered", "unsaved"]
"""What became of submitted answers. `handed` and `unsaved` couldn't be written to disk."""
Validate = Callable[[Mapping[str, AnyAnswer]], Mapping[str, str]]
WHOLE_FORM = " "
"""Stands for an id where a message is about no one question. No question has a blank id."""


class Caller(Struct, frozen=True):
    """The default is a program that is blocked on the result."""

    is_waiting: Callable[[], bool] = lambda: True
    collects_later: bool = False
    """It will ask for the result by its id."""
    validate: Validate | None = None
    """Is given the answers at a submit, off the loop, and returns a message for each id that it rejects."""

    def delivery(self, *, stored: bool, has_waiter: bool) -> Delivery:
        """What the person is told. `has_waiter` says that somebody is waiting for the stored result."""
        if not stored:
            return "handed" if self.is_waiting() else "unsaved"
        if has_waiter or self.is_waiting():
            return "sent"
        return "saved" if self.collects_later else "undelivered"
