"""What a joined machine says, and making that safe to list."""

import re
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from interview.server.machines.errors import JunkError
from interview.server.protocol import Row
from interview.store.record import Timestamp
from interview.system.text import one_line

GREETING = b"agent-interview bridge "
"""Starts the bridge's first line, which ends with its server's alias. A login script may print before it."""
MAX_ROWS = 1000
MAX_MESSAGE_MB = 8
MAX_NAME = 300
"""Characters, in a title or the like."""

T = TypeVar("T")


class Feed(Struct, frozen=True):
    """A machine's rows, the most urgent first, and the time by its clock."""

    rows: Annotated[tuple[Row, ...], Meta(max_length=MAX_ROWS)]
    now: Timestamp


def decode(data: bytes | bytearray, kind: type[T]) -> T:
    """Raises `JunkError`."""
    try:
        return msgspec.json.decode(data, type=kind)
    except (ValueError, RecursionError):
        raise JunkError from None


def short(text: str) -> str:
    """A line that fits a row."""
    return one_line(text[:MAX_NAME])


def checked_row(row: Row, machine: str, skew: float) -> Row:
    """The row as that machine's, with nothing in it that could upset a list. Raises `JunkError`."""
    is_sound = (
        re.fullmatch(r"[0-9a-f]{8,16}", row.id)
        and re.fullmatch(r"[0-9a-f]{32}" if row.kind in ("question", "review") else "", row.token)
        and row.status in ("open", "cancelled", "timeout", "aborted")
        and 0 <= row.created < 2**34
        and 0 <= (row.round or 0) < 2**31
    )
    if not is_sound:
        raise JunkError
    texts = {name: short(x) for name in row.__struct_fields__ if isinstance(x := getattr(row, name), str)}
    return replace(
        replace(row, **texts), machine=machine, created=row.created + skew, url=None, recovery=None
    )
