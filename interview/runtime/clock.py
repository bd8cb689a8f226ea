"""The time that events are stamped with. Tests replace this function to move it."""

import time


def now() -> float:
    """Seconds since some fixed moment."""
    return time.monotonic()
