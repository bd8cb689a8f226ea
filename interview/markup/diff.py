"""A diff as files of numbered rows. It takes what git, svn and `diff -u` print, and what a model writes."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec import Struct

from interview.markup import diff_names
from interview.markup.code import diff_kinds, is_diff

Side = Literal["old", "new"]
Status = Literal["added", "deleted", "renamed", "copied", "message", ""]

_COMMIT = re.compile(r"(?:commit|From|Commit ID:) [0-9a-f]{7,64}\b")
_MAIL = re.compile(r"From [0-9a-f]{7,64} ")
_STAT = re.compile(r" \S.* \| +(?:\d|Bin)")
_FENCES = ("```", "~~~")
_GIT_BINARY = "GIT binary patch"
_SVN_BINARY = "Cannot display: file marked as a binary type."
_SVN_PROPERTIES = "Property changes on: "
_CODEX_START, _CODEX_END = "*** Begin Patch", "*** End Patch"
_CODEX_FILE = re.compile(r"\*\*\* (Add|Delete|Update) File: (.*\S)")
_CODEX_STATUS: dict[str, Status] = {"Add": "added", "Delete": "deleted", "Update": ""}
_FILE_START = re.compile(r"diff '?--?[a-zA-Z]|Index: ")
_HEADER = re.compile(
    rf"$|{_FILE_START.pattern}|(?:index|mode) [\w,]+\.\.|={{5}}|(?:new|deleted) file mode |(?:old|new) mode "
    r"|(?:dis)?similarity index |(?:rename|copy) (?:from|to) |Binary files .* differ$"
    rf"|{_GIT_BINARY}$|{_SVN_BINARY}$"
)
_BINARY = re.compile(r"Binary files (?=.* and )(.+) differ$")
_BINARY_DATA = re.compile(r"$|(?:literal|delta) \d+$|[A-Za-z][!-~]{5,}$")
_SIGNATURE = re.compile(r"-- \n\d.*\s*")
"""What `git format-patch` ends with."""
_HUNK = re.compile(r"@@ -\d+(?:,\d+)? \+\d+(?:,\d+)? @@", re.ASCII)
_COMBINED = re.compile(r"@(@@+) -\d")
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
    """False if a hunk's header has no numbers, doesn't fit its lines, or overlaps an earlier one."""
    mode: str | None = None
    """Git's, such as `100755`: after the change, or that of a deleted file."""

    @property
    def is_patch(self) -> bool:
        """Whether the file is itself a diff, so that its lines have signs of their own."""
        return is_diff(None, self.name) and any(row.kind != "context" for row in self.rows)

    @property
    def changes_line_ends(self) -> bool:
        """Whether some of its changed lines end in CRLF, and some don't."""
        return len({row.crlf for row in self.rows if row.kind in ("added", "removed")}) > 1

    def notices(self) -> list[tuple[str, dict[str, str]]]:
        """What the rows don't show, as the keys of messages with their values."""
        is_new = self.status == "added" or bool(self.modes)
        facts = {
            "review.symlink": self.mode == "120000",
            "review.submodule": self.mode == "160000",
            "review.executable": self.mode == "100755" and is_new,
            "review.mode": self.modes,
            "review.binary": self.binary,
            "review.no_lines": not (self.rows or self.modes or self.binary or self.status == "deleted"),
            "review.unnumbered": not self.is_numbered,
            "review.patch_file": self.is_patch,
        }
        modes = dict(zip(("old", "new"), self.modes or (), strict=False))
        return [(key, modes) for key, holds in facts.items() if holds]

    def count(self, kind: str) -> int:
        """How many rows are of that kind."""
        return sum(row.kind == kind for row in self.rows)


def looks_like_diff(text: str) -> bool:
    """Whether text with no name and no language is a diff, and not a document that quotes one."""
    start = re.search(
        r"(?m)^(?:diff --(?:git|cc) |--- .*\n\+\+\+ |@@ -\d|Index: .*\n={60}"
        r"|\*\*\* Begin Patch[ \r]*\n\*\*\* )",
        text,
    )
    if start is None:
        return False
    return bool(_COMMIT.match(text)) or not re.search(r"(?m)^(?:```|~~~)", text[: start.start()])


def parse(source: str) -> list[File]:
    """The files, in the order given."""
    raw = source.removesuffix("\n").split("\n")
    lines = [line.removesuffix("\r") for line in raw]
    # Where the headers end in CRLF too, that is how the diff was saved, and says nothing of the files.
    crlf = [] if raw[0].endswith("\r") else raw
    first = next(
        (line for line in lines if line.startswith((_CODEX_START, "diff -", "@@")) or _COMMIT.match(line)), ""
    )
    if first.rstrip() == _CODEX_START:
        files = list(map(_number_added, _codex_files(lines)))
    else:
        files = [file for start, end in _sections(lines) for file in _files(lines, crlf, start, end)]
    return [file for file in files if file.name or file.rows]


def _sections(lines: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The range of each file and each message."""
    kinds = diff_kinds(lines)
    start, has_names, has_hunk, message_end = 0, False, False, 0
    for at, line in enumerate(lines):
        if at < message_end:
            continue
        if _MAIL.match(line):
            message_end = _mail_end(lines, at)
        names = kinds[at] == "meta" and line.startswith("--- ")
        in_file = _FILE_START.match(lines[start])
        begins = (
            _FILE_START.match(line)
            or line.startswith(("Only in ", _SVN_PROPERTIES))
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


def _mail_end(lines: Sequence[str], start: int) -> int:
    """How far a `format-patch` message surely goes. It isn't indented, and may quote a diff."""
    fence = sure = start
    for at in range(start + 1, len(lines)):
        if _MAIL.match(lines[at]):
            break
        if lines[at - 1] == "---" and _STAT.match(lines[at]) and fence == sure:
            return at
        if lines[at].startswith(_FENCES):  # No line of a hunk starts so.
            fence = at
        elif lines[at].startswith("diff --git ") or lines[at] == "---":
            sure = fence
    return sure


def _files(lines: Sequence[str], crlf: Sequence[str], start: int, end: int) -> Iterator[File]:
    """A section's file if it has one, and then whatever other text it has."""
    first = lines[start]
    has_signs = any(line.startswith(("+", "-")) for line in lines[start:end])
    is_bare = (
        (start, end) == (0, len(lines))
        and has_signs
        and not _COMMIT.match(first)
        and not first.startswith(_SVN_PROPERTIES)
    )
    if first.startswith(("--- ", "@@")) or _FILE_START.match(first) or _BINARY.match(first) or is_bare:
        body = _header_end(lines, start, end)
        file = _header(lines[start:body])
        if not file.name:  # Nothing would be seen of such a header.
            file, body = File([]), start
        if file.binary:
            has_data = _GIT_BINARY in lines[start:body]
            start = next(
                (at for at in range(body, end) if not (has_data and _BINARY_DATA.match(lines[at]))), end
            )
        else:
            by_git = any(line.startswith("index ") for line in lines[start:body])
            start = _hunks_end(lines, body, end, by_git=by_git)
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


def _hunks_end(lines: Sequence[str], start: int, end: int, *, by_git: bool) -> int:
    """Text may follow a last hunk that is counted right: trailers, a signature, or the next commit."""
    hunk = next((at for at in reversed(range(start, end)) if lines[at].startswith("@@")), None)
    if hunk is None:
        return end if _has_changes(lines[start:end]) else start
    text = next((at for at in range(hunk + 1, end) if lines[at][:1] not in ("", " ", "+", "-", "\\")), None)
    # A model forgets the space before a line of context, and miscounts. Git does neither.
    if text is None or (not by_git and _has_changes(lines[text:end])):
        return end
    stops = (text, text - 1) if lines[text - 1] == "-- " else (text,)
    return next((stop for stop in stops if _numbers(lines[hunk:stop]) is not None), end)


def _has_changes(lines: Sequence[str]) -> bool:
    """A signature and a diffstat each follow a line of dashes, which is no change."""
    return any(line.startswith(("+", "-")) and line not in ("-- ", "---") for line in lines)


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
    merged = _COMBINED.match(lines[start])
    if lines[start].startswith("@@"):
        file.rows.append(Row(start + 1, "hunk", lines[start]))
        start += 1
    for at in range(start, end):
        old, new = numbers[at - start] if numbers else (None, None)
        line = _with_one_sign(lines[at], len(merged[1])) if merged else lines[at]
        file.rows.append(_row(at + 1, line, old, new, crlf=bool(crlf) and crlf[at] != lines[at]))


def _with_one_sign(line: str, parents: int) -> str:
    """A merge's combined diff has a sign for each parent."""
    signs = line[:parents]
    return line if signs.strip("+- ") else (signs.strip()[:1] or " ") + line[parents:]


def _row(at: int, line: str, old: int | None = None, new: int | None = None, *, crlf: bool = False) -> Row:
    sign = line[:1]
    if sign == "\\":
        return Row(at, "no_newline", line)
    if sign in ("+", "-"):
        return Row(at, "added" if sign == "+" else "removed", line[1:], old, new, crlf)
    return Row(at, "context", line.removeprefix(" "), old, new, crlf)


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
    git_names = diff_names.split(after("diff --git ") or "", " ")
    if old is None or new is None:
        alone = old or new or after("Index: ") or ""
        old, new = git_names or (binary and diff_names.split(binary[1], " and ")) or (alone, alone)
    old, new = diff_names.without_prefixes(diff_names.unquote(old), diff_names.unquote(new), git_names)
    file = File([], new or None, binary=bool(binary) or _GIT_BINARY in lines or _SVN_BINARY in lines)
    if old == diff_names.NO_FILE or after("new file mode "):
        file.status = "added"
    elif new == diff_names.NO_FILE or after("deleted file mode "):
        file.status, file.name = "deleted", old
    elif (source := after("rename from ", "copy from ")) and (target := after("rename to ", "copy to ")):
        file.status = "copied" if after("copy from ") else "renamed"
        file.old_name, file.name = diff_names.unquote(source), diff_names.unquote(target)
    elif old != new:
        file.old_name = old or None
    if (old_mode := after("old mode ")) and (new_mode := after("new mode ")):
        file.modes = old_mode, new_mode
    file.mode = (
        after("new file mode ", "deleted file mode ", "new mode ")
        or (after("index ") or "").partition(" ")[2]
        or None
    )
    return file


def _codex_files(lines: Sequence[str]) -> Iterator[File]:
    """Codex's `apply_patch` finds a hunk by its text, so only an added file's lines have numbers."""
    file, closed = File([], status="message"), False
    for at, line in enumerate(lines, 1):
        if line.rstrip() in (_CODEX_START, _CODEX_END):
            yield file
            file, closed = File([], status="message"), line.startswith(_CODEX_END)
        elif not closed and (header := _CODEX_FILE.match(line)):
            yield file
            file = File([], header[2], status=_CODEX_STATUS[header[1]])
        elif line.startswith("*** Move to: ") and file.name and not (file.rows or file.status):
            file.old_name, file.name, file.status = file.name, line.partition(": ")[2].rstrip(), "renamed"
        elif file.status == "message":
            file.rows += [Row(at, "context", line)] if file.rows or line.strip() else []
        elif line.startswith(("@@", "*** End of File")):
            file.rows.append(Row(at, "hunk", line))
        else:
            file.rows.append(_row(at, line))
    yield file


def _number_added(file: File) -> File:
    if file.status == "added" and file.count("added") == len(file.rows):
        file.rows = [row._replace(new=number) for number, row in enumerate(file.rows, 1)]
    elif file.status != "message":
        file.is_numbered = not file.rows
    return file
