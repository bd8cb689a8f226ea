"""The deadline, which counts from the person's last activity."""

import math
from collections.abc import Callable

GRACE = 30.0
"""How long a page that is there at zero may ask whether to go on."""


class Clock:
    """Stands still until `reset` is first called. A timeout of 0 or less never runs out."""

    def __init__(self, timeout: float, now: Callable[[], float]) -> None:
        self.timeout = timeout if 0 < timeout < math.inf else None
        self.grace = min(GRACE, self.timeout or GRACE)
        self.holds = 0
        """How many things the clock is waiting for, such as an upload or the assistant's reply."""
        self._now = now
        self._last: float | None = None

    def start(self) -> None:
        """Begin to count, unless it has begun."""
        if self._last is None:
            self.reset()

    def reset(self) -> None:
        """Count from now."""
        self._last = self._now()

    def remaining(self) -> float | None:
        """Seconds until zero, negative past it. None while nothing is being counted."""
        if self.timeout is None or self._last is None or self.holds:
            return None
        return self._last + self.timeout - self._now()

    def expired(self, *, watched: bool) -> bool:
        """Whether time is up. Only a form that somebody may be looking at gets the grace."""
        remaining = self.remaining()
        return remaining is not None and remaining <= (-self.grace if watched else 0)
