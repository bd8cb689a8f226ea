"""Text at the program's edges: from bytes, and to UTF-8 or a terminal."""

import hashlib
import re
from json import detect_encoding

_CONTROL = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]"  # colours and cursor moves
    r"|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)"  # titles, links and the clipboard
    r"|[\x00-\x08\x0b-\x1f\x7f-\x9f]"
)


def decode(data: bytes, errors: str = "strict") -> str:
    """A file's text: UTF-8, UTF-16 or UTF-32, with or without a BOM. Raises `UnicodeDecodeError`."""
    return data.decode(detect_encoding(data), errors)


def well_formed(text: str) -> str:
    """The text with U+FFFD for each lone surrogate, which UTF-8 can't hold."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def digest(data: bytes) -> str:
    """A name for these bytes that no others have."""
    return hashlib.sha256(data).hexdigest()[:32]


def printable(text: str) -> str:
    """The text without anything that a terminal would obey. Tabs and line feeds stay."""
    return _CONTROL.sub("", text)


def one_line(text: str) -> str:
    """The text as one well-formed and printable line, with single spaces."""
    return " ".join(printable(well_formed(text)).split())


def headline(markdown: str) -> str:
    """The first line that says something, without the marks of a heading, a list or bold text."""
    lines = (line.strip() for line in markdown[:10_000].splitlines())
    first = next(
        (line for line in lines if any(map(str.isalnum, line)) and line[:3] != "```"), markdown[:10_000]
    )
    mark, _, rest = first.partition(" ")
    return (first if mark.strip("#>*-") else rest or first).replace("**", "").replace("`", "")
