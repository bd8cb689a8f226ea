"""A diff as files of numbered rows. It takes what git and `diff -u` print, and what a model writes."""

import codecs
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec import Struct

from interview.markup.code import diff_kinds

Side = Literal["old", "new"]
Status = Literal["added", "deleted", "renamed", "copied", "message", ""]

_COMMIT = re.compile(r"(?:commit|From) [0-9a-f]{7,64}\b")
_FILE_START = re.compile(r"diff '?--?[a-zA-Z]|Index: ")
_HEADER = re.compile(
    rf"$|{_FILE_START.pattern}|(?:index|mode) [\w,]+\.\.|={{5}}|(?:new|deleted) file mode |(?:old|new) mode "
    r"|(?:dis)?similarity index |(?:rename|copy) (?:from|to) |Binary files .* differ$|GIT binary patch$"
)
_BINARY = re.compile(r"Binary files (?=.* differ$)(.+) and (.+) differ$")
_BINARY_DATA = re.compile(r"$|(?:literal|delta) \d+$|[A-Za-z][!-~]{5,}$")
_SIGNATURE = re.compile(r"-- \n\d.*\s*")
"""What `git format-patch` ends with."""
_HUNK = re.compile(r"@@ -\d+(?:,\d+)? \+\d+(?:,\d+)? @@", re.ASCII)
_QUOTED = r'"(?:[^"\\]|\\.)*"'
_NO_FILE = "/dev/null"
_MAX_GAP = 10
_MAX_NUMBER = 2**31 - 1


class Row(NamedTuple):
    """One line. `at` is its place in the whole source, from 1, and `text` has no sign and no line end.

    A `hunk` row is a hunk's header. `old` and `new` are None where the line isn't on that side, or where its
    number can't be known.
    """

    at: int
    kind: Literal["context", "added", "removed", "hunk", "no_newline"]
    text: str
    old: int | None = None
    new: int | None = None
    crlf: bool = False

    def is_on(self, side: Side | None) -> bool:
        """Whether it is a line of that side's file."""
        return self.kind in ("context", "removed" if side == "old" else "added")


class File(Struct):
    """One file's part. A commit's message, or other text around the files, has the status `message`."""

    rows: list[Row]
    name: str | None = None
    old_name: str | None = None
    status: Status = ""
    binary: bool = False
    modes: tuple[str, str] | None = None
    is_numbered: bool = True
    """False if a hunk's header doesn't fit its lines, or overlaps an earlier one."""

    def count(self, kind: str) -> int:
        """How many rows are of that kind."""
        return sum(row.kind == kind for row in self.rows)


def looks_like_diff(text: str) -> bool:
    """Whether text with no name and no language is a diff, and not a document that quotes one."""
    start = re.search(r"(?m)^(?:diff --(?:git|cc) |--- .*\n\+\+\+ |@@ -\d)", text)
    return bool(start) and not re.search(r"(?m)^(?:```|~~~)", text[: start.start() if start else 0])


def parse(source: str) -> list[File]:
    """The files, in the order given."""
    raw = source.removesuffix("\n").split("\n")
    lines = [line.removesuffix("\r") for line in raw]
    # Where the headers end in CRLF too, that is how the diff was saved, and says nothing of the files.
    crlf = [] if raw[0].endswith("\r") else raw
    files = [file for start, end in _sections(lines) for file in _files(lines, crlf, start, end)]
    return [file for file in files if file.name or file.rows]


def _sections(lines: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The range of each file and each message."""
    kinds = diff_kinds(lines)
    start, has_names, has_hunk = 0, False, False
    for at, line in enumerate(lines):
        names = kinds[at] == "meta" and line.startswith("--- ")
        in_file = _FILE_START.match(lines[start])
        begins = (
            _FILE_START.match(line)
            or line.startswith("Only in ")
            or _COMMIT.match(line)
            or (names and (has_names or has_hunk or not in_file))
            or (line.startswith("@@") and not (in_file or has_names or has_hunk))
            or (_BINARY.match(line) and (has_hunk or not lines[start].startswith("diff --git")))
        )
        if begins and at:
            yield start, at
            start, has_names, has_hunk = at, False, False
        has_names, has_hunk = has_names or names, has_hunk or line.startswith("@@")
    yield start, len(lines)


def _files(lines: Sequence[str], crlf: Sequence[str], start: int, end: int) -> Iterator[File]:
    """A section's file if it has one, and then whatever other text it has."""
    first = lines[start]
    has_signs = any(line.startswith(("+", "-")) for line in lines[start:end])
    is_bare = (start, end) == (0, len(lines)) and has_signs and not _COMMIT.match(first)
    if first.startswith(("--- ", "@@")) or _FILE_START.match(first) or _BINARY.match(first) or is_bare:
        body = _header_end(lines, start, end)
        file = _header(lines[start:body])
        if not file.name:  # Nothing would be seen of such a header.
            file, body = File([]), start
        if file.binary:
            start = next((at for at in range(body, end) if not _BINARY_DATA.match(lines[at])), end)
        else:
            start = _hunks_end(lines, body, end)
            _add_hunks(file, lines, crlf, body, start)
        yield file
    while end > start and not lines[end - 1].strip():
        end -= 1
    if not _SIGNATURE.fullmatch("\n".join(lines[start:end])):
        yield File([Row(at + 1, "context", lines[at]) for at in range(start, end)], status="message")


def _header_end(lines: Sequence[str], start: int, end: int) -> int:
    """The names come last in a header. What looks like one after them is a changed line."""
    at = next((at for at in range(start, end) if not _HEADER.match(lines[at])), end)
    first, second, *_ = [*lines[at : min(at + 2, end)], "", ""]
    if first.startswith("--- ") and second.startswith("+++ "):
        return next((after for after in range(at + 2, end) if lines[after]), end)
    return at + (first.startswith(("--- ", "+++ ")) and second.startswith("@@"))


def _hunks_end(lines: Sequence[str], start: int, end: int) -> int:
    """Text may follow a last hunk that is counted right: a signature, or the next commit's subject."""
    signed = [at for at in range(start, end) if lines[at].startswith(("+", "-", "\\", "@@"))]
    if not signed or _SIGNATURE.fullmatch("\n".join(lines[start:end])):
        return start
    text = next((at for at in range(signed[-1] + 1, end) if lines[at][:1].strip()), None)
    if text is None:
        return end
    hunk = next((at for at in reversed(signed) if lines[at].startswith("@@")), start)
    stops = (text, text - 1) if lines[text - 1] == "-- " and text - 1 > hunk else (text,)
    return next((stop for stop in stops if _numbers(lines[hunk:stop]) is not None), end)


def _add_hunks(file: File, lines: Sequence[str], crlf: Sequence[str], start: int, end: int) -> None:
    # A model may leave out a hunk's header.
    starts = [at for at in range(start, end) if at == start or lines[at].startswith("@@")]
    for begin, stop in pairwise([*starts, end]):
        _add_hunk(file, lines, crlf, begin, stop)
    for side in ([row.old for row in file.rows], [row.new for row in file.rows]):
        numbers = [0, *(number for number in side if number is not None), _MAX_NUMBER]
        file.is_numbered &= all(a < b for a, b in pairwise(numbers))
    if not file.is_numbered:
        # Whoever got one hunk wrong didn't get the others' starts from a tool either.
        file.rows = [row._replace(old=None, new=None) for row in file.rows]


def _add_hunk(file: File, lines: Sequence[str], crlf: Sequence[str], start: int, end: int) -> None:
    numbers = _numbers(lines[start:end])
    if numbers is None:
        file.is_numbered = False
    else:
        end = start + 1 + len(numbers)
    if lines[start].startswith("@@"):
        file.rows.append(Row(start + 1, "hunk", lines[start]))
        start += 1
    for at in range(start, end):
        line = lines[at]
        old, new = numbers[at - start] if numbers else (None, None)
        sign, has_cr = line[:1], bool(crlf) and crlf[at] != line
        if sign == "\\":
            file.rows.append(Row(at + 1, "no_newline", line))
        elif sign in ("+", "-"):
            file.rows.append(Row(at + 1, "added" if sign == "+" else "removed", line[1:], old, new, has_cr))
        else:
            file.rows.append(Row(at + 1, "context", line.removeprefix(" "), old, new, has_cr))


def _numbers(hunk: Sequence[str]) -> list[tuple[int | None, int | None]] | None:
    """Both sides' numbers for each line under the header. None unless it counts just those lines."""
    if not _HUNK.match(hunk[0]):
        return None
    from unidiff.errors import UnidiffParseError
    from unidiff.patch import PatchSet

    body = list(hunk)
    while len(body) > 1 and not body[-1].strip():
        body.pop()
    # Blank lines at the end are context as far as the header counts them, and then a gap.
    for length in (*range(len(body), len(hunk))[:_MAX_GAP], len(hunk)):
        candidate = hunk[:length]
        try:
            parsed = PatchSet(["--- a\n", "+++ b\n", *(f"{line}\n" for line in candidate)])
        except (UnidiffParseError, ValueError):
            continue
        # unidiff lets blank lines follow a hunk, and gives them no type.
        counted = [line for file in parsed for each in file for line in each if line.line_type]
        if len(counted) == len(candidate) - 1:
            return [(line.source_line_no, line.target_line_no) for line in counted]
    return None


def _header(lines: Sequence[str]) -> File:
    def after(*starts: str) -> str | None:
        return next((x.removeprefix(s) for x in lines for s in starts if x.startswith(s)), None)

    old, new = after("--- "), after("+++ ")
    binary = next(filter(None, map(_BINARY.match, lines)), None)
    git_names = _git_names(after("diff --git ") or "")
    if old is None or new is None:
        alone = old or new or ""
        old, new = git_names or (binary.groups() if binary else (alone, alone))
    old, new = _unquote(old), _unquote(new)
    if not git_names or git_names[0] != git_names[1]:  # They are the same with `--no-prefix`.
        old, new = _without_prefixes(old, new)
    file = File([], new or None, binary=bool(binary) or "GIT binary patch" in lines)
    if old == _NO_FILE or after("new file mode "):
        file.status = "added"
    elif new == _NO_FILE or after("deleted file mode "):
        file.status, file.name = "deleted", old
    elif (source := after("rename from ", "copy from ")) and (target := after("rename to ", "copy to ")):
        file.status = "copied" if after("copy from ") else "renamed"
        file.old_name, file.name = _unquote(source), _unquote(target)
    elif old != new:
        file.old_name = old or None
    if (old_mode := after("old mode ")) and (new_mode := after("new mode ")):
        file.modes = old_mode, new_mode
    return file


def _git_names(both: str) -> tuple[str, str] | None:
    """The two names of a `diff --git` line. With spaces in them, they can be told apart by being alike."""
    if quoted := re.fullmatch(rf"({_QUOTED}) ({_QUOTED})", both):
        return quoted[1], quoted[2]
    return (both[: len(both) // 2], both[len(both) // 2 + 1 :]) if both else None


def _unquote(name: str) -> str:
    """Without the time that follows it, and without git's C-style quoting."""
    name = name.partition("\t")[0] if "\t" in name else name.rstrip()
    if not re.fullmatch(_QUOTED, name):
        return name
    try:
        return codecs.decode(name[1:-1].encode(), "unicode_escape").encode("latin-1").decode(errors="replace")
    except (UnicodeError, DeprecationWarning):
        return name


def _without_prefixes(old: str, new: str) -> tuple[str, str]:
    """Without `a/` and `b/`, or git's mnemonic prefixes. Where both start alike, that is a real folder."""
    named = [name for name in (old, new) if name != _NO_FILE]
    if old[:2] == new[:2] or not all(re.match(r"[abciow12]/.", name) for name in named):
        return old, new
    return old if old == _NO_FILE else old[2:], new if new == _NO_FILE else new[2:]
