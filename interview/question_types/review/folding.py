"""What a diff leaves out until it is asked for: lines far from a change, and files that nobody reads."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from interview.markup.diff import File, Row
from interview.model.form import Version

CONTEXT = 3
MIN_GAP = 3
"""Fewer lines take no more room than the button for them."""
HUGE_FROM = 1500
"""Changed lines in one file."""

_LOCK_FILE = re.compile(
    r"(?:^|/)(?:[^/]*\.lock(?:b|file)?|[^/]*[-.]lock\.(?:json|yaml|hcl)|go\.sum|npm-shrinkwrap\.json)$"
)
_GENERATED_NAME = re.compile(r"(?:\.min\.(?:js|css)|\.(?:js|css)\.map|_pb2\.pyi?|\.pb\.go)$")
_GENERATED_MARK = re.compile(r"\W*(?:@generated\b|Code generated .* DO NOT EDIT)")


def spans(rows: Sequence[Row]) -> Iterator[tuple[bool, range]]:
    """The indexes of the rows in runs, each after whether it is left out."""
    start = at = 0
    for is_context, run in groupby(rows, lambda row: row.kind == "context"):
        first, at = at, at + sum(1 for _ in run)
        above = 0 if first == 0 or rows[first - 1].kind == "hunk" else CONTEXT
        below = 0 if at == len(rows) or rows[at].kind in ("hunk", "no_newline") else CONTEXT
        if is_context and len(gap := range(first + above, at - below)) >= MIN_GAP:
            yield False, range(start, gap.start)
            yield True, gap
            start = gap.stop
    yield False, range(start, at)


def reason_to_fold(file: File, version: Version | None, lines: int) -> str | None:
    """The key of the message that says why a file of so many lines to read starts folded, if it does."""
    name = file.name or ""
    if not lines:
        return None
    if _LOCK_FILE.search(name):
        return "review.lock_file"
    is_marked = any(row.new and row.new <= 3 and _GENERATED_MARK.match(row.text) for row in file.rows[:8])
    if is_marked or (version and version.is_generated) or _GENERATED_NAME.search(name):
        return "review.generated"
    return "review.huge" if lines >= HUGE_FROM else None
