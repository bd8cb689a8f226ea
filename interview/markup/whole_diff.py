"""A diff that we made, in which each file is one hunk. It needs no guessing, which takes most of the time."""

import re

from interview.markup import diff
from interview.markup.diff import File, Row


def parse(source: str) -> list[File]:
    """The files, as `diff.parse` gives them."""
    files, at = [], 1
    for section in re.split(r"\n(?=diff --git )", source.removesuffix("\n")):
        header, mark, hunk = section.partition("\n@@ ")
        file = next(iter(diff.parse(header)), File([]))
        at += header.count("\n") + 1
        if mark:
            file.rows = _rows(f"@@ {hunk}".split("\n"), at)
            at += len(file.rows)
        files.append(file)
    return files


def _rows(lines: list[str], first: int) -> list[Row]:
    rows, old, new = [Row(first, "hunk", lines[0])], 0, 0
    for at, line in enumerate(lines[1:], first + 1):
        sign, crlf = line[:1], line.endswith("\r")
        text = line[1 : -1 if crlf else None]
        if sign == "+":
            rows.append(Row(at, "added", text, None, new := new + 1, crlf))
        elif sign == "-":
            rows.append(Row(at, "removed", text, old := old + 1, None, crlf))
        elif sign == "\\":
            rows.append(Row(at, "no_newline", line))
        else:
            rows.append(Row(at, "context", text, old := old + 1, new := new + 1, crlf))
    return rows
