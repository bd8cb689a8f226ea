"""jj's own diff format, rewritten as git's.

jj prints both sides' numbers before each line, and may put a line's old and new words in one row. Only its
colours tell those apart, so without them such a row would pass for an unchanged one.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from interview.system.errors import QuestionsError

_KIND = "(?:regular file|executable file|symlink|Git submodule|tree|conflict)"
_HEADER = re.compile(
    rf"(?P<margin>[-+.':/\\ |~─-╿]*)(?P<what>(?:Added|Removed|Modified) {_KIND}|Symlink target changed at"
    rf"|(?i:(?:non-)?{_KIND}) became (?:(?:non-)?executable|{_KIND}) at"
    r"|(?:Modified|Resolved|Created) conflict in) (?P<name>.+):"
)
_NUMBERS = re.compile(r"(?: {4}| {0,3}(\d{1,9})) (?: {4}| {0,3}(\d{1,9})):(?: |$)")
# Its ASCII nodes are also the bullets of lists, so those need a change id behind them.
_GRAPH = re.compile(r"[@○◆×◉]  |[o+x]  [k-z]{8}")
_OTHER_TEXT = re.compile(r"```|~~~|diff -|@@ |[ |/\\_]+diff --git ")
_GAP, _BINARY, _EMPTY = "    ...", "    (binary)", "    (empty)"
_STYLE = re.compile(r"\x1b\[([\d;]*)m")
_SIGNS = {
    **dict.fromkeys(("31", "91", "38;5;1", "38;5;9"), "-"),
    **dict.fromkeys(("32", "92", "38;5;2", "38;5;10"), "+"),
    **dict.fromkeys(("", "0", "39"), " "),
}
_MODES = {"non-executable": "100644", "regular": "100644", "executable": "100755", "symlink": "120000"}


class _Row(NamedTuple):
    old: int | None
    new: int | None
    old_text: str
    new_text: str
    is_changed: bool
    is_coloured: bool


def as_git(source: str) -> str | None:
    """The same changes and messages in git's format. None for other text, even if it quotes them.

    Raises `QuestionsError` if a row may hold both old and new words, and has no colours to tell.
    """
    printed = source.removesuffix("\n").split("\n")
    plain = [_STYLE.sub("", line).removesuffix("\r") for line in printed]
    lines, at, is_jjs, has_graph = [], 0, False, False
    while at < len(plain):
        header = _HEADER.fullmatch(plain[at])
        following = plain[at + 1] if at + 1 < len(plain) else ""
        if header is None or not _is_header(header["margin"], printed[at], following, has_graph=has_graph):
            has_graph |= bool(_GRAPH.match(plain[at]))
            if not is_jjs and _OTHER_TEXT.match(plain[at]):
                return None
            lines.append(plain[at])
            at += 1
            continue
        margin, start, is_coloured = len(header["margin"]), at + 1, "\x1b" in printed[at]
        at = next((end for end in range(start, len(plain)) if not _is_body(plain[end][margin:])), len(plain))
        body = [line[margin:] for line in plain[start:at]]
        rows = [_row(line, margin, is_coloured) for line in printed[start:at]]
        lines += _file(header, [row for row in rows if row], is_binary=_BINARY in body)
        is_jjs |= bool(body) or " became " in header["what"] or " => " in header["name"]
    return "\n".join(lines) + "\n" if is_jjs else None


def _is_header(margin: str, printed: str, following: str, *, has_graph: bool) -> bool:
    """A message may read like one, so behind a margin it needs a colour of its own, or a graph and a row."""
    has_row = _is_body(following[len(margin) :])
    return not margin or printed.startswith(f"{margin}\x1b") or (has_graph and has_row)


def _is_body(line: str) -> bool:
    return line in (_GAP, _BINARY, _EMPTY) or bool(_NUMBERS.match(line))


def _row(printed: str, margin: int, is_coloured: bool) -> _Row | None:
    # Where the header has no colour, the escapes are the file's own.
    pieces = _STYLE.split(printed) if is_coloured else [printed]
    numbers = _NUMBERS.match("".join(pieces[::2])[margin:])
    if numbers is None:
        return None
    texts, sign, skip = {"-": list[str](), "+": list[str]()}, " ", margin + numbers.end()
    in_text, in_numbers = set[str](), set[str]()
    for style, text in zip(["0", *pieces[1::2]], pieces[::2], strict=True):
        sign = _SIGNS.get(style, sign)
        (in_numbers if skip else in_text).add(sign)
        for side in "-+" if sign == " " else sign:
            texts[side].append(text[skip:])
        skip = max(skip - len(text), 0)
    old, new = (int(number) if number else None for number in numbers.groups())
    is_changed = None in (old, new) or bool(in_text - {" "})
    return _Row(old, new, "".join(texts["-"]), "".join(texts["+"]), is_changed, in_numbers >= {"-", "+"})


def _file(header: re.Match[str], rows: list[_Row], *, is_binary: bool) -> Iterator[str]:
    old, new = (f"{side}/{name}" for side, name in zip("ab", _names(header["name"]), strict=True))
    what = header["what"].lower().split()
    yield f"diff --git {old} {new}"
    modes = [_MODES.get(word, "160000") for word in what if word in (*_MODES, "submodule")] or ["100644"]
    if what[0] == "added":
        old = "/dev/null"
        yield f"new file mode {modes[0]}"
    elif what[0] == "removed":
        new = "/dev/null"
        yield f"deleted file mode {modes[0]}"
    elif len(modes) == 2:
        yield from (f"old mode {modes[0]}", f"new mode {modes[1]}")
    else:
        yield f"index 0..0 {modes[0]}"
    if any(row.old and row.new and not row.is_coloured for row in rows):
        raise QuestionsError(
            "This diff is in jj's own format, which without colours runs a line's old and new words "
            "together. Print it with `--git`, as in `jj diff --git`."
        )
    yield from [f"Binary files {old} and {new} differ"] if is_binary else [f"--- {old}", f"+++ {new}"]
    for hunk in _hunks(rows):
        yield from _hunk(hunk)


def _names(printed: str) -> tuple[str, str]:
    """A file that was moved or copied is `NEW (OLD => NEW)`."""
    head, _, new = printed.removesuffix(")").rpartition(" => ")
    return (head.removeprefix(f"{new} ("), new) if head.startswith(f"{new} (") else (printed, printed)


def _hunks(rows: list[_Row]) -> list[list[_Row]]:
    """A new one starts wherever a side's numbers jump."""
    hunks: list[list[_Row]] = []
    last: dict[int, int] = {}
    for row in rows:
        own = {side: number for side, number in enumerate((row.old, row.new)) if number is not None}
        if not hunks or any(number - last.get(side, number) not in (0, 1) for side, number in own.items()):
            hunks.append([])
            last = {}
        hunks[-1].append(row)
        last |= own
    return hunks


def _hunk(rows: list[_Row]) -> Iterator[str]:
    """Where a line was split or joined, the other side's line is spread over several rows."""
    olds: dict[int | None, list[str]] = {}
    news: dict[int | None, list[str]] = {}
    for row in rows:
        olds.setdefault(row.old, []).append(row.old_text)
        news.setdefault(row.new, []).append(row.new_text)
    olds.pop(None, None)
    news.pop(None, None)
    yield f"@@ -{next(iter(olds), 0)},{len(olds)} +{next(iter(news), 0)},{len(news)} @@"

    def is_changed(row: _Row) -> bool:
        return row.is_changed or len(olds[row.old]) > 1 or len(news[row.new]) > 1

    for are_changed, group in groupby(rows, is_changed):
        same = list(group)
        if not are_changed:
            yield from (f" {row.new_text}" for row in same)
            continue
        yield from (f"-{''.join(olds[at])}" for at in dict.fromkeys(row.old for row in same) if at in olds)
        yield from (f"+{''.join(news[at])}" for at in dict.fromkeys(row.new for row in same) if at in news)
