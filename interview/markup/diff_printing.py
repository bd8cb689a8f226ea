"""What a tool prints around a diff: colours, a graph and a prefix."""

import re
from contextlib import suppress

from interview.markup.diff import File, looks_like_diff, parse
from interview.markup.diff_jj import as_git
from interview.system.errors import QuestionsError

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_RED_OR_GREEN = re.compile(r"\x1b\[3[12]m[^|\\/\x1b]")
_EDGES = " |\\/_~│├┤─┬┴┼╭╮╯╰"
_NODE = re.compile(rf"[{re.escape(_EDGES)}]*+[*@○◆×](?:-+\.)? [{re.escape(_EDGES)}]*+")
"""The graph on a commit's first line, in git or jj. It is as wide on the commit's other lines."""
_PREFIXED = re.compile(r"(?m)^(.{0,200}?)diff --(?:git|cc) ")
_CHANGED_WORD = re.compile(r"\[-(?:(?!\[-).)+?-\]|\{\+(?:(?!\{\+).)+?\+\}")
_PORCELAIN = re.compile(r"(?m)^@@ -\d.*\n(?:[-+ ].*\n)*+~$")


def undecorated(source: str) -> str:
    """A diff as git would print it to a file. Any other text stays as it is.

    Raises `QuestionsError` if only its colours tell what changed.
    """
    with suppress(QuestionsError):  # Beside a question it can stand as text. A review refuses it.
        if rewritten := as_git(source):
            return rewritten
    printed = source.split("\n")
    plain = _COLOUR.sub("", source)
    lines = _without_margin(plain.split("\n"), _PREFIXED.search(plain))
    bare = "\n".join(lines)
    if bare == source or not looks_like_diff(bare):
        return source
    # Where a header has no colour, the escapes are the files' own.
    if not any(
        "\x1b" in raw and line.startswith(("diff ", "@@ ")) for raw, line in zip(printed, lines, strict=True)
    ):
        kept = zip(printed, plain.split("\n"), lines, strict=True)
        return "\n".join(raw[len(whole) - len(line) :] for raw, whole, line in kept)
    for file in parse(bare):
        for row in file.rows if file.status != "message" else ():
            if row.kind not in ("hunk", "no_newline") and (text := row.text.strip()):
                before, _, after = lines[row.at - 1].rpartition(text)
                lines[row.at - 1] = before + _with_own_escapes(printed[row.at - 1], text, len(after)) + after
        texts = ((printed if row.kind == "context" else lines)[row.at - 1] for row in file.rows)
        if _is_misread(file) and any(map(_RED_OR_GREEN.search, texts)):
            raise QuestionsError(_refusal("`--color-words`"))
    return "\n".join(lines)


def require_whole_lines(source: str) -> None:
    """Raise `QuestionsError` for a diff that runs the old and the new words of a line together."""
    as_git(source)
    if _PORCELAIN.search(source) and looks_like_diff(source):
        raise QuestionsError(_refusal("`--word-diff`"))
    for file in parse(source) if _CHANGED_WORD.search(source) and looks_like_diff(source) else ():
        adds = file.count("added")
        rows = (row for row in file.rows if row.kind == "context" or not adds)
        if _is_misread(file) and any(_CHANGED_WORD.search(row.text) for row in rows):
            raise QuestionsError(_refusal("`--word-diff`"))


def _refusal(option: str) -> str:
    return f"This diff was printed with {option}, which loses the lines' signs. Print it without that."


def _is_misread(file: File) -> bool:
    """Whether it has a tool's hunk headers, but they count other lines, or no change."""
    has_header = any(row.kind == "hunk" and row.text.startswith("@@ -") for row in file.rows)
    return has_header and not (
        file.is_numbered and any(row.kind in ("added", "removed") for row in file.rows)
    )


def _without_margin(lines: list[str], first_file: re.Match[str] | None) -> list[str]:
    """Without the graph of `log --graph`, or what starts every line, as with `--line-prefix`."""
    prefix = first_file[1] if first_file else ""
    if not prefix or prefix[0] in "+-":
        return lines
    if not _NODE.match(lines[0]):
        is_everywhere = all(
            line.startswith(prefix) or line.rstrip() in ("", prefix.rstrip()) for line in lines
        )
        return [line[len(prefix) :] for line in lines] if is_everywhere else lines
    bare, width = [], 0
    for line in lines:
        drawn = len(line) - len(line.lstrip(_EDGES))
        # Past the graph, a space starts a line of a file, whatever follows it.
        if (node := _NODE.match(line)) and (drawn <= width or line[width] != " "):
            drawn = width = node.end()
        elif line.startswith("diff --", drawn) and drawn < width:
            width = drawn
        bare.append(line[min(drawn, width) :])
    return bare


def _with_own_escapes(printed: str, text: str, from_end: int) -> str:
    """The text as it was printed. A tool colours whole lines, so an escape inside one is the file's."""
    pieces = re.split(f"({_COLOUR.pattern})", printed)
    at = len(text) + from_end - sum(map(len, pieces[::2]))
    kept = []
    for index, piece in enumerate(pieces):
        if index % 2 == 0:
            kept.append(piece[max(-at, 0) : max(len(text) - at, 0)])
            at += len(piece)
        elif 0 < at < len(text):
            kept.append(piece)
    return "".join(kept)
