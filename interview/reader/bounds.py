"""`min`, `max`, `step` and `default`, kept only as far as an answer can satisfy them."""

import math
from typing import Any

from interview.reader.fields import Fields


def number_bounds(fields: Fields, *, whole: bool) -> dict[str, Any]:
    """The fields of a `number`. A `whole` one has a step of 1 unless it names another."""
    low, high = _ordered(fields, fields.number("min"), fields.number("max"))
    step, default = fields.number("step"), fields.number("default")
    if step is not None and step <= 0:
        fields.ignore("step", "it must be above 0")
        step = None
    if whole and step is None:
        step = 1
    if default is not None and not _allowed(default, low, high, step):
        fields.ignore("default", 'it doesn\'t fit "min", "max" and "step"')
        default = None
    return {"min": low, "max": high, "step": step, "default": default, "unit": fields.text("unit")}


def count_bounds(fields: Fields, available: int) -> dict[str, Any]:
    """The fields of a `multi` in which `available` things can be ticked."""
    low, high = fields.whole("min"), fields.whole("max")
    if high == 0:
        fields.ignore("max", "it must be at least 1")
        high = None
    if low is not None and low > available:
        fields.repair(f'lowered "min" to {available}, as no more can be picked.')
        low = available
    return dict(zip(("min", "max"), _ordered(fields, low, high), strict=True))


def _ordered(fields: Fields, low: float | None, high: float | None) -> tuple[float | None, float | None]:
    if low is None or high is None or low <= high:
        return low, high
    fields.ignore("min", 'it is above "max"')
    fields.ignore("max", 'it is below "min"')
    return None, None


def _allowed(value: float, low: float | None, high: float | None, step: float | None) -> bool:
    if (low is not None and value < low) or (high is not None and value > high):
        return False
    steps = (float(value) - (low or 0)) / step if step else 0
    return math.isfinite(steps) and math.isclose(steps, round(steps), rel_tol=1e-12, abs_tol=1e-9)
