"""Noticing that the package was deleted or upgraded while its server runs."""

from contextlib import suppress
from pathlib import Path

_SIGN = Path(__file__).parents[1] / "__init__.py"


def _stamp() -> tuple[int, int] | None:
    with suppress(OSError):
        found = _SIGN.stat()
        return found.st_ino, found.st_mtime_ns
    return None


_at_start = _stamp()


def has_changed() -> bool:
    """Whether what is yet to be imported or read may be gone, or of another release."""
    return _stamp() != _at_start
