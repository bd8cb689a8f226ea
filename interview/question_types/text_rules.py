"""A text's lengths, `format` and `pattern`, with the meanings that JSON Schema gives them."""

import datetime
import ipaddress
import math
import re
from functools import lru_cache
from typing import Any

from interview.model.fields import FieldReader

EXAMPLES = {
    "email": "name@example.com",
    "uri": "https://example.com/page",
    "date": "2030-12-31",
    "date-time": "2030-12-31T17:30:00Z",
    "time": "17:30:00Z",
    "uuid": "123e4567-e89b-42d3-a456-426614174000",
    "ipv4": "192.0.2.1",
    "ipv6": "2001:db8::1",
}
"""The formats that are enforced."""
MATCH_TIMEOUT = 0.05
MAX_PATTERN_LENGTH = 2000
MAX_UNROLLED = 1_000_000
"""Compiling writes a counted repeat out, so nested ones could fill the memory."""

_DATE = r"\d{4}-\d\d-\d\d"
_TIME = r"\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)"
_SHAPES = {
    "email": r"[^@\s<>,;]++@[^@\s<>,;.]++(\.[^@\s<>,;.]++)++",
    "uri": r"[a-z][a-z\d+.-]*+:(?!/*+$)[^\s<>\"]++",
    "date-time": f"{_DATE}T{_TIME}",
    "time": _TIME,
    "uuid": r"[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}",
}


def read(fields: FieldReader) -> dict[str, Any]:
    """The rules that a question gives. One that can't be enforced is named in the repairs."""
    shortest, longest = fields.whole("minLength"), fields.whole("maxLength")
    if longest is not None and longest < (shortest or 1):
        fields.ignore("maxLength", "no text could be that short")
        longest = None
    pattern = fields.verbatim("pattern") or None
    if pattern and (flaw := _flaw(pattern)):
        fields.ignore("pattern", flaw)
        pattern = None
    format = fields.text("format")
    if format and format not in EXAMPLES:
        fields.ignore("format", f"the form checks only {', '.join(EXAMPLES)}")
        format = None
    return {"min_length": shortest, "max_length": longest, "pattern": pattern, "format": format}


def has_format(text: str, format: str) -> bool:
    """Whether the text is of one of the formats in `EXAMPLES`. A date has its own parser."""
    parsers: dict[str, Any] = {
        "date-time": datetime.datetime.fromisoformat,
        "time": datetime.time.fromisoformat,
        "ipv4": ipaddress.IPv4Address,
        "ipv6": ipaddress.IPv6Address,
    }
    try:
        parsers.get(format, str)(text.upper())
    except ValueError:
        return False
    return re.fullmatch(_SHAPES.get(format, ".*"), text, re.IGNORECASE | re.ASCII) is not None


@lru_cache(maxsize=64)
def matches(pattern: str, text: str) -> bool | None:
    """Whether the pattern is found in the text, or None if that takes too long to tell."""
    import regex  # Unlike `re`, it can give up, and lets other threads run meanwhile.

    try:
        return regex.search(pattern, text, timeout=MATCH_TIMEOUT, concurrent=True) is not None
    except (TimeoutError, MemoryError):
        return None


def _flaw(pattern: str) -> str | None:
    import regex

    if len(pattern) > MAX_PATTERN_LENGTH or _unrolled_size(pattern) > MAX_UNROLLED:
        return "it is too large to be checked"
    if re.search(r"\(\?[\w-]*x", pattern):  # Its spaces and comments would hide repeats from that bound.
        return "verbose mode isn't supported"
    try:
        regex.compile(pattern)
    except (regex.error, ValueError, KeyError, OverflowError, RecursionError) as error:
        return f"it is no regular expression ({error})"
    return None


def _unrolled_size(pattern: str) -> int:
    """An upper bound, which takes every repeated group to lie inside the next."""
    groups = (int(count or 1) + 1 for count in re.findall(r"\)(?:\{(\d+)|\+)", pattern))
    single = max(map(int, re.findall(r"(?<!\))\{(\d+)", pattern)), default=0)
    return math.prod(groups) * (len(pattern) + single)
