"""Whatever the caller passed, as text or as data."""

import os
from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from interview.reader.diagnostics import show_path
from interview.reader.limits import MAX_BYTES, too_large
from interview.reader.private import refuse_private
from interview.system.errors import QuestionsError
from interview.system.text import decode

BOM = "\ufeff"


class Source(Struct, frozen=True):
    """The input before it is understood: `text`, or else `data`. `path` is the file that it came from."""

    text: str | None
    data: object
    path: Path | None
    repairs: tuple[str, ...] = ()


def load(questions: object) -> Source:
    """Fetch and decode a path, inline text or bytes. A dict or a list passes through."""
    if isinstance(questions, Mapping | list | tuple):
        return Source(None, questions, None)
    if isinstance(questions, bytes | bytearray):
        return _decode(bytes(questions), None)
    if isinstance(questions, str) and _is_inline(questions):
        if len(questions) > MAX_BYTES or len(questions.encode(errors="replace")) > MAX_BYTES:
            raise too_large()
        return _text(questions, None, ())
    if isinstance(questions, str | os.PathLike):
        return _read_file(os.fsdecode(questions))
    raise QuestionsError(
        f"The questions must be a path, JSON text, a dict or a list, not {type(questions).__name__}."
    )


def _is_inline(text: str) -> bool:
    start = text.lstrip(BOM + " \t")
    looks_inline = (
        not start or start.startswith(("{", "[", "<", '"{', '"[', "```")) or "\n" in text or "\r" in text
    )
    # Unlike Path.is_file, this takes a name that is too long for the system as "no".
    return looks_inline and not os.path.isfile(text)  # noqa: PTH113


def _read_file(name: str) -> Source:
    # Unlike Path.expanduser, this leaves an unknown "~user" alone.
    path = Path(os.path.expanduser(name))  # noqa: PTH111
    shown = show_path(name)
    try:
        path = path.absolute()
        if path.is_dir():
            raise QuestionsError(f"{shown} is a folder. Name the file that holds the questions.")
        refuse_private(path, shown)
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise QuestionsError(
            f"No such file: {shown}. Give the path of a questions file, or JSON text that starts with {{."
        ) from None
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise QuestionsError(
            f"Can't read {shown}: {reason}. Give the path of a readable file, "
            "or JSON text that starts with {."
        ) from None
    return _decode(raw, path)


def _decode(raw: bytes, path: Path | None) -> Source:
    if len(raw) > MAX_BYTES:
        raise too_large()
    try:
        text = decode(raw)
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        if error.reason in ("unexpected end of data", "truncated data"):
            raise QuestionsError(
                f"line {line}: the input is cut off inside a character. Send all of it, as UTF-8."
            ) from None
        raise QuestionsError(
            f"line {line}: the input isn't UTF-8 (byte 0x{raw[error.start]:02X}), "
            "and its encoding can't be told for sure. Save it as UTF-8."
        ) from None
    was_plain = text.encode() == raw
    repairs = (
        () if was_plain else ("Read the input as UTF-16, UTF-32 or UTF-8 with a BOM; send plain UTF-8.",)
    )
    return _text(text, path, repairs)


def _text(text: str, path: Path | None, repairs: tuple[str, ...]) -> Source:
    if text.startswith(BOM):
        return Source(text.lstrip(BOM), None, path, (*repairs, "Skipped a byte order mark (BOM)."))
    return Source(text, None, path, repairs)
