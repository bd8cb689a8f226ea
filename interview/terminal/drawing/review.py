"""The lines under review, with their numbers and their comments."""

from collections.abc import Container, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from interview.languages import Translator
from interview.markup.code import with_codes
from interview.markup.diff import File, Row
from interview.model.form import Content
from interview.question_types.review import folding
from interview.question_types.review.comments import where
from interview.question_types.review.previous import Conversation
from interview.question_types.review.subject import files_of, has_sides, is_whole, kind_of
from interview.terminal.drawing.code import highlighted, revealed
from interview.terminal.drawing.lines import ACCENT, BAD, DIM, GOOD, WARNING, Line, prefixed, styled, wrap

_SIGNS = {"added": (GOOD, "+"), "removed": (BAD, "-")}


class Drawn(NamedTuple):
    """One row as it is shown. `above` is its file's header or its hunk's, if it is the first under that."""

    file: File
    hunk: int
    row: Row
    above: list[Line]
    lines: list[Line]


def draw_rows(content: Content, t: Translator, width: int, kept: Container[int] | None = None) -> list[Drawn]:
    """The rows that can be commented on. With `kept`, those far from a change only if their `at` is in it."""
    is_diff, drawn = kind_of(content) == "diff", []
    coloured = [] if is_diff else highlighted(revealed(content))
    above: list[Line] = []
    for file in files_of(content):
        above += [[], *wrap(_header(file, t), width)] if is_diff else []
        for key, values in file.notices() if is_diff else ():
            above += wrap([(WARNING, t(key, **values))], width)
        shows_ends = file.changes_line_ends
        bar = "│ " if file.is_patch else ""
        digits = len(str(max((max(row.old or 0, row.new or 0) for row in file.rows), default=0)))
        hunk = 0
        for row in _rows(content, file, t, kept):
            if not row.is_on("old") and not row.is_on("new"):
                above += wrap([(ACCENT if row.kind == "hunk" else DIM, with_codes(row.text))], width)
                hunk = row.at if row.kind == "hunk" else hunk
                continue
            style, sign = _SIGNS.get(row.kind, ("", " "))
            numbers = "".join(
                f"{n or '':>{digits}} " for n in ((row.old, row.new) if has_sides(content) else (row.new,))
            )
            text = coloured[row.at - 1] if row.at <= len(coloured) else [(style, with_codes(row.text))]
            text = [*text, (WARNING, " CRLF")] if row.crlf and shows_ends else text
            lead = [(DIM, numbers), (style, f"{sign} " if is_diff else ""), (DIM, bar)]
            room = width - len(numbers) - 2 * is_diff - len(bar)
            drawn.append(Drawn(file, hunk, row, above, prefixed(lead, wrap(text, room, exact=True))))
            above = []
    if drawn and drawn[0].above[:1] == [[]]:
        del drawn[0].above[0]
    return drawn


def comment_lines(reported: dict[str, Any], t: Translator, width: int, *, with_file: bool) -> list[Line]:
    """A comment after its place, and its suggestion below."""
    place = where(reported if with_file else {**reported, "file": None}, t)
    lines = wrap([(DIM, place and f"{place}: "), ("italic", reported["text"])], width - 2)
    if (suggestion := reported.get("suggestion")) is not None:
        lines += wrap([(GOOD, suggestion or t("summary.suggestion_delete"))], width - 2, exact=True)
    return prefixed([(WARNING, "✎ ")], lines)


def conversation_lines(conversation: Conversation, t: Translator, width: int) -> list[Line]:
    """Earlier rounds' comments, each with the agent's reply."""
    lines: list[Line] = []
    for message in conversation.messages:
        said = message.text or message.suggestion or ""
        lines += wrap([(DIM, f"{t('rounds.number', number=message.round)}: "), ("italic", said)], width - 2)
        lines += (
            wrap([(DIM, f"{t('review.agent')}: "), ("", message.reply)], width - 2) if message.reply else []
        )
    return prefixed([(DIM, "┆ ")], lines, [(DIM, "┆ ")])


def abridged(content: Content, t: Translator) -> Content:
    """A diff that holds its files whole, with the usual context and without its hashes."""
    lines: list[str | None] = list(content.source.split("\n"))
    for file in files_of(content) if is_whole(content) and has_sides(content) else ():
        for rows in (file.rows[x.start : x.stop] for is_gap, x in folding.spans(file.rows) if is_gap):
            lines[rows[0].at - 1 : rows[-1].at] = [_gap(len(rows), t), *[None] * (len(rows) - 1)]
    kept = (
        x for x in lines if x is not None and not (is_whole(content) and x.startswith(("index ", "@@ -")))
    )
    return replace(content, source="\n".join(kept))


def _rows(content: Content, file: File, t: Translator, kept: Container[int] | None) -> list[Row]:
    if not is_whole(content):
        return file.rows
    shown = []
    for is_gap, span in folding.spans(file.rows):
        rows = file.rows[span.start : span.stop]
        is_left_out = (
            is_gap and has_sides(content) and kept is not None and not any(x.at in kept for x in rows)
        )
        shown += [Row(rows[0].at, "hunk", _gap(len(rows), t))] if is_left_out else rows
    return shown[1:]  # Its one hunk's header says nothing.


def _gap(count: int, t: Translator) -> str:
    return f"@@ {t('picker.lines_left_out', count=count)}"


def marked(lines: Sequence[Line], mark: str, style: str = "") -> list[Line]:
    """Lines after the margin in which the cursor and a range show."""
    return [
        [(ACCENT, f"{mark if at == 0 or mark != '>' else ' '} "), *styled(line, style)]
        for at, line in enumerate(lines)
    ]


def _header(file: File, t: Translator) -> Line:
    name = file.name or t("review.message" if file.status == "message" else "review.unnamed")
    added, removed = file.count("added"), file.count("removed")
    return [
        ("bold", with_codes(f"{file.old_name} → {name}" if file.old_name else name)),
        (GOOD, f" +{added}" if added else ""),
        (BAD, f" −{removed}" if removed else ""),
    ]
