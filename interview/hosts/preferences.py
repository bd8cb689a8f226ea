"""What every host does with settings before it asks."""

import math

from msgspec.structs import replace

from interview import settings

SHORTEST_TIMEOUT = 60.0


def model_timeout(given: object) -> float | None:
    """A timeout that a model chose, made long enough for a person. None leaves it to the settings."""
    if isinstance(given, bool) or not isinstance(given, int | float | str):
        return None
    try:
        seconds = float(given)
    except (ValueError, OverflowError):
        return None
    return max(seconds, SHORTEST_TIMEOUT) if 0 < seconds < math.inf else None


def host_settings(**arguments: object) -> settings.Settings:
    """The settings in force, but never the terminal picker: the host is drawing on that terminal."""
    chosen = settings.load(**arguments)
    return replace(chosen, launcher="auto") if chosen.launcher == "terminal" else chosen
