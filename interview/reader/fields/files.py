"""The text files that a form shows. Each is read as the form is asked, so the form holds its text."""

import os
import re
import stat
import sys
from pathlib import Path

from interview.model.form import Content
from interview.reader.diagnostics import show_path
from interview.reader.fields.context import Context
from interview.reader.fields.paths import local_path
from interview.reader.limits import MAX_BYTES, MAX_FILE_BYTES, too_large
from interview.reader.private import refuse_private
from interview.system.errors import QuestionsError
from interview.system.text import decode, well_formed

_RANGE = r"(?i)\s*+L?(\d{1,9})\s*+(?:([-–—:]|\.\.|to)\s*+L?(\d{1,9})?\s*+)?"
# The renderer treats these apart from other languages.
_LANGUAGES = {".md": "md", ".markdown": "md", ".mdx": "md", ".diff": "diff", ".patch": "diff"}


def read_content_file(
    file: str, *, lines: str | None = None, folder: Path | None = None, anywhere: bool = False
) -> Content:
    """A text file, or a range of its lines, with the language that its name suggests.

    A relative name starts at `folder`, then at the working one. Unless `anywhere` is true, the file has
    to be inside one of those or the temporary folder. Raises `QuestionsError`, which names the file.
    """
    text, lang = read_text_file(file, folder, anywhere=anywhere), _language(file)
    if lang != "diff":  # A diff may change nothing but line ends.
        text = text.replace("\r\n" if "\n" in text else "\r", "\n")
    if lines is not None:
        text, lines = _excerpt(text, lines, file)
    return Content(text, lang, file, lines)


def illustrated(content: Content, folder: Path | None = None, *, anywhere: bool = False) -> Content:
    """A document with the pictures that it names. With `anywhere`, its own folder is allowed too."""
    if "![" not in content.source and "<img" not in content.source:
        return content
    from interview.reader.fields.pictures import with_pictures

    path = content.file and local_path(content.file, folder)
    beside = Path(path).parent if path else folder
    return with_pictures(content, beside, allowed_folders(beside if anywhere else folder))


def read_text_file(file: str, folder: Path | None, *, anywhere: bool = False) -> str:
    """The whole text of a file, by the rules of `read_content_file`."""
    name, path = show_path(file), local_path(file, folder)
    if path is None:
        raise QuestionsError(f"{name} is no path of a file on this machine.")
    try:
        real = Path(os.path.realpath(path))
        if not anywhere and not any(map(real.is_relative_to, allowed_folders(folder))):
            raise QuestionsError(
                f"{name} leads outside the project, the questions file's folder and the temporary folder. "
                "Copy it into one of those, or give its text."
            )
        data = read_regular(real, name)
    except FileNotFoundError:
        raise QuestionsError(f"{name} doesn't exist (looked for {show_path(path)}).") from None
    except OSError as error:
        raise QuestionsError(f"{name} can't be read: {error.strerror}.") from None
    return decode_file(data, name)


def decode_file(data: bytes, name: str) -> str:
    """A file's bytes as text. Raises `QuestionsError`, with that name, if they are too many or no text."""
    if len(data) > MAX_FILE_BYTES:
        raise QuestionsError(f"{name} is larger than the limit of {MAX_FILE_BYTES >> 20} MB for a file.")
    try:
        text = decode(data, "surrogateescape")
    except UnicodeDecodeError:
        text = None
    # Text has zero bytes only as UTF-16 or UTF-32, and a binary file may happen to decode as those.
    if b"\0" in data and (text is None or re.search(r"[\0-\x06]", text)):
        raise QuestionsError(f"{name} is a binary file, and only text can be shown.")
    # A diff passes on each file's bytes, and one line in Latin-1 is no reason to refuse the rest.
    if text is None or ((marked := well_formed(text)) != text and not _is_diff(marked)):
        raise QuestionsError(f"{name} is binary, or text that isn't UTF-8. Save text as UTF-8.")
    return marked


def _is_diff(text: str) -> bool:
    from interview.markup.diff import looks_like_diff
    from interview.markup.diff_printing import undecorated

    return looks_like_diff(undecorated(text))


def storable(path: Path | str) -> str:
    """A path as text. Raises `QuestionsError` for one that no form could hold."""
    if well_formed(text := str(path)) != text:
        raise QuestionsError(f"The name {show_path(text)} isn't valid in this locale's encoding. Rename it.")
    return text


def count_included(text: str, context: Context) -> None:
    """Count a file's text towards the limit on the whole form."""
    context.included += len(text.encode())
    if context.included > MAX_BYTES:
        raise too_large()


def allowed_folders(folder: Path | None) -> list[str]:
    """The project, `folder` and the temporary folders, with their links followed."""
    return [*map(os.path.realpath, (os.curdir, folder or os.curdir)), *temporary_folders()]


def temporary_folders() -> list[str]:
    """With their links followed. macOS gives each user one, but agents write to /tmp there too."""
    from tempfile import gettempdir

    return [os.path.realpath(each) for each in (gettempdir(), *["/tmp"] * (sys.platform == "darwin"))]


def read_regular(path: Path, name: str) -> bytes:
    """A file's bytes, up to one past the limit. Raises `OSError`, or `QuestionsError` with that name."""

    def refuse_special(mode: int) -> None:
        if not stat.S_ISREG(mode):
            kind = "a folder" if stat.S_ISDIR(mode) else "a pipe, a socket or a device"
            raise QuestionsError(f"{name} is {kind}, and no regular file.")

    refuse_private(path, name)
    refuse_special(path.stat().st_mode)
    # It may be swapped for a pipe or a link between that look and this one.
    careful = getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_NOFOLLOW", 0)
    with open(path, "rb", opener=lambda target, flags: os.open(target, flags | careful)) as file:
        refuse_special(os.fstat(file.fileno()).st_mode)
        return file.read(MAX_FILE_BYTES + 1)


def _excerpt(text: str, lines: str, file: str) -> tuple[str, str]:
    """The lines of a range, and that range as far as the file goes."""
    # Editors and git count line feeds alone, unlike str.splitlines.
    rows = text.removesuffix("\n").split("\n")
    found = re.fullmatch(_RANGE, lines)
    first = int(found[1]) if found else 0
    last = int(found[3] or len(rows)) if found and found[2] else first
    if first > len(rows):
        raise QuestionsError(f"{show_path(file)} ends at line {len(rows)}, so it has no line {first}.")
    if not 1 <= first <= last:
        raise QuestionsError(f'the "lines" of {show_path(file)} must be one range such as "10-20", from 1.')
    last = min(last, len(rows))
    return "\n".join(rows[first - 1 : last]), f"{first}-{last}" if last > first else str(first)


def _language(file: str) -> str | None:
    if special := _LANGUAGES.get(Path(file).suffix.lower()):
        return special
    from pygments.lexers import find_lexer_class_for_filename

    lexer = find_lexer_class_for_filename(file)
    return next(iter(lexer.aliases), None) if lexer else None
