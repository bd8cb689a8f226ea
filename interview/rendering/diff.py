"""The rows of a diff or of code, as HTML. `templates/review/files.html` puts them under their headers."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise

from markupsafe import Markup

from interview.markup.code import tokens
from interview.markup.diff import File, Row
from interview.markup.diff_words import changed_words
from interview.rendering.code import visible

PART_ROWS = 1000
"""A file is coloured in parts of this many rows, each of which the page can fetch as it comes near."""
CHUNK_ROWS = 100
"""The browser lays out only the chunks that are near the screen."""


def rows_html(
    file: File, *, sides: Sequence[str], coloured: Mapping[int, str], span: range | None = None
) -> Markup:
    """The rows in `span`, or all, with a number for each of `sides`. One not in `coloured` is plain."""
    span = range(len(file.rows)) if span is None else span
    shows_ends = (
        len({row.crlf for row in file.rows[span.start : span.stop] if row.kind in ("added", "removed")}) > 1
    )

    def html(row: Row) -> str:
        text = coloured.get(row.at) or visible(row.text)
        if row.kind in ("hunk", "no_newline"):
            return f'<div class="diff-row {row.kind}" data-at="{row.at}"><code>{text}</code></div>'
        numbers = "".join([f'<span class="{side}">{getattr(row, side) or ""}</span>' for side in sides])
        ending = " crlf" if shows_ends and row.crlf else ""
        return (
            f'<div class="diff-row {row.kind}{ending}" data-at="{row.at}">{numbers}<code>{text}</code></div>'
        )

    pieces = []
    for part, chunk in _chunks(file.rows, span):
        pieces.append(f'<div class="diff-chunk" data-part="{part}" style="--rows: {len(chunk)}">')
        for is_change, run in groupby(chunk, lambda row: row.kind not in ("context", "hunk")):
            # Side by side, the removed and the added lines of one change share their rows.
            rows = "".join(map(html, run))
            pieces.append(f'<div class="change">{rows}</div>' if is_change else rows)
        pieces.append("</div>")
    return Markup("".join(pieces))


def colour(file: File, lang: str | None = None, part: int | None = None) -> dict[int, str]:
    """By each row's `at`, its text with syntax colours and changed words. One part of the file, or all."""
    if part is None:
        parts = range(len(file.rows) // PART_ROWS + 1)
        return {at: html for each in parts for at, html in colour(file, lang, each).items()}
    rows = file.rows[part * PART_ROWS : (part + 1) * PART_ROWS]
    marks, found = changed_words(rows), {}
    # Each side of each hunk is lexed alone, so that a string which one leaves open spoils no other.
    for _, run in groupby(rows, lambda row: row.kind == "hunk"):
        hunk = list(run)
        for side in ("old", "new") if any(row.kind == "removed" for row in hunk) else ("new",):
            lines = [row for row in hunk if row.is_on("old" if side == "old" else "new")]
            pieces = tokens("\n".join(row.text for row in lines), lang, file.name)
            for row, line in zip(lines, _by_line(pieces), strict=False):
                found[row.at] = _line(line, marks.get(row.at, ()), "del" if side == "old" else "ins")
    return found


def _chunks(rows: Sequence[Row], span: range) -> Iterator[tuple[int, Sequence[Row]]]:
    """Runs of rows, each after the number of its part. Only a very long change is cut."""
    start = span.start
    for at in span:
        limit = CHUNK_ROWS if rows[at].kind in ("context", "hunk") else 3 * CHUNK_ROWS
        if at > start and (at - start >= limit or at % PART_ROWS == 0):
            yield start // PART_ROWS, rows[start:at]
            start = at
    if span:
        yield start // PART_ROWS, rows[start : span.stop]


def _by_line(pieces: Sequence[tuple[str, str]]) -> list[list[tuple[str, str]]]:
    lines: list[list[tuple[str, str]]] = [[]]
    for name, text in pieces:
        first, *rest = text.split("\n")
        lines[-1].append((name, first))
        lines += [[(name, each)] for each in rest]
    return lines


def _line(pieces: Sequence[tuple[str, str]], marks: Sequence[tuple[int, int]], tag: str) -> str:
    """The pieces are cut where a mark starts or ends, so that the tags nest."""
    tags = {at: text for start, end in marks for at, text in ((start, f"<{tag}>"), (end, f"</{tag}>"))}
    html, offset = [], 0
    for name, text in pieces:
        cuts = [at - offset for at in tags if offset < at < offset + len(text)]
        for start, end in pairwise([0, *cuts, len(text)] if text else []):
            inner = visible(text[start:end])
            html += [tags.get(offset + start, ""), f'<span class="{name}">{inner}</span>' if name else inner]
        offset += len(text)
    return "".join([*html, tags.get(offset, "")])
