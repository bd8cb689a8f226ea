"""The life of an interview, as a table. The first ending wins."""

from typing import Literal

from interview.model.outcome import Status as Ending

Status = Literal["open"] | Ending
Event = Literal["submit", "cancel", "leave", "expire", "abort"]

TRANSITIONS: dict[tuple[Status, Event], Ending] = {
    ("open", "submit"): "completed",
    ("open", "cancel"): "cancelled",
    ("open", "leave"): "cancelled",
    ("open", "expire"): "timeout",
    ("open", "abort"): "aborted",
}
"""A pair that isn't here changes nothing."""
