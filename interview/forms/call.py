"""A questionnaire, with the parts of a call that are code."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from interview.forms.loading import Questionnaire
from interview.runtime.caller import Validate


class Call(NamedTuple):
    """What a program asks."""

    questionnaire: Questionnaire
    validate: Validate | None = None
    hosted: bool = False
    as_values: Callable[[Mapping[str, Any]], Mapping[str, Any]] = dict
    """Turns a test's reply, which may hold a class's own kinds of value, into a result's values."""
