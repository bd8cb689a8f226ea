"""What every host does with settings and a tool's arguments before it asks."""

import math
from collections.abc import Mapping

from msgspec.structs import replace

from interview.forms.loading import Questionnaire
from interview.system import settings
from interview.system.text import one_line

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


def with_round(
    questionnaire: Questionnaire, arguments: Mapping[str, object], client: str | None
) -> Questionnaire:
    """With a call's `thread`, `last` and `from`. The asker defaults to the form's own, then the client."""
    return questionnaire.with_fields(
        thread=_one_line(arguments.get("thread")),
        last=str(arguments.get("last")).lower() == "true",
        asker=_one_line(arguments.get("from")) or questionnaire.form.asker or _one_line(client),
    )


def key_of(arguments: Mapping[str, object]) -> str | None:
    """A call's `key`. A model may give a number, or an empty one for none."""
    return _one_line(arguments.get("key")) or None


def _one_line(given: object) -> str:
    return one_line(str(given)) if type(given) in (str, int) else ""


def host_settings(defaults: Mapping[str, object] | None = None, /, **arguments: object) -> settings.Settings:
    """The settings in force, but never the terminal picker: the host is drawing on that terminal."""
    chosen = settings.load(defaults, **arguments)
    return replace(chosen, launcher="auto") if chosen.launcher == "terminal" else chosen
