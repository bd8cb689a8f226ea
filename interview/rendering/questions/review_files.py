"""The files of a review, as `templates/review/files.html` takes them."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from interview.languages import Translator
from interview.markup.diff import File, Row
from interview.markup.markdown import is_markdown_name
from interview.model.form import Content, Version
from interview.question_types.review import folding
from interview.question_types.review.since import SinceFile
from interview.question_types.review.subject import files_of, has_sides, is_whole, kind_of, version_of
from interview.rendering import diff
from interview.rendering.code import visible
from interview.rendering.document import document

MAX_COLOURED_AT_ONCE = 3000
"""A snapshot with more rows than this is plain, since a submit may be waiting for it."""
MAX_RENDERED_AT_ONCE = 200_000
"""Characters of markdown in one review. Further files are rendered when the person asks."""
STEP = 20
"""How many lines an arrow shows. `gaps.js` has it too."""

_BLOCK = re.compile(r' data-at="(\d+)"(?: data-to="(\d+)")?')


class ShownFile(NamedTuple):
    """A file with its rows as HTML. `place` is its index in the content, and `sides` those with numbers."""

    place: int
    file: File
    version: Version | None
    sides: tuple[str, ...]
    rows: Markup
    added: int
    removed: int
    digits: int
    notices: list[tuple[str, dict[str, str]]]
    fold: str | None
    is_markdown: bool
    rendered: Markup | None
    since: SinceFile | None


class Folder(NamedTuple):
    """A part of the file tree. A file is there by its index among those shown."""

    name: str
    items: "list[Folder | int]"


def shown_files(
    content: Content, since: Sequence[SinceFile] | None, prefix: str, t: Translator, *, is_live: bool
) -> list[ShownFile]:
    """All of the content's files, or those of the changes since the last round."""
    files = [(x.index, x.file, x) for x in since] if since is not None else None
    listed = files if files is not None else [(at, file, None) for at, file in enumerate(files_of(content))]
    is_coloured = not is_live and sum(len(file.rows) for _, file, _ in listed) <= MAX_COLOURED_AT_ONCE
    shown, room = [], MAX_RENDERED_AT_ONCE if is_live else 0
    for place, file, changed in listed:
        is_diff = has_sides(content) or bool(changed and not changed.is_own_diff)
        one_side = {"added": ("new",), "message": ("new",), "deleted": ("old",)}
        sides = one_side.get(file.status, ("old", "new")) if is_diff else ("new",)
        coloured = diff.colour(file, lang_of(content)) if is_coloured else {}
        has_gaps = (is_diff and is_whole(content)) or bool(changed and not changed.is_own_diff)
        rows = _rows(file, sides, coloured, t if is_live else None, is_whole(content), has_gaps)
        added, removed, version = file.count("added"), file.count("removed"), version_of(content, place)
        to_read = added + removed if is_diff else len(file.rows)
        fold = folding.reason_to_fold(file, version, to_read) if is_live and len(listed) > 1 else None
        is_markdown = is_live and is_whole(content) and _is_markdown(file)
        rendered = None
        if is_markdown and not fold and sides == ("new",) and (room := room - _size(file)) >= 0:
            rendered = rendered_file(file, version, f"{prefix}{place}-")
        highest = max((max(row.old or 0, row.new or 0) for row in file.rows[-3:]), default=0)
        digits, notices = len(str(highest)), _notices(file, version, is_diff)
        shown.append(
            ShownFile(
                place,
                file,
                version,
                sides,
                rows,
                added,
                removed,
                digits,
                notices,
                fold,
                is_markdown,
                rendered,
                changed,
            )
        )
    return shown


def lang_of(content: Content) -> str | None:
    """None where each file's name tells."""
    return None if kind_of(content) == "diff" else content.lang


def rendered_file(file: File, version: Version | None, prefix: str) -> Markup | None:
    """The new side of a markdown file. Its blocks name their rows, and say whether one of those is new."""
    rows = [row for row in file.rows if row.new]
    pictures = {
        written: x for written, x in (version.pictures if version else ()) if x.startswith("data:image/")
    }
    found = document([row.text for row in rows], 1, prefix, pictures.get)
    is_all_new = all(row.kind == "added" for row in rows)

    def block(attributes: re.Match[str]) -> str:
        own = rows[int(attributes[1]) - 1 : int(attributes[2] or attributes[1])] or rows[-1:]
        is_changed = not is_all_new and any(row.kind == "added" for row in own)
        return f' data-at="{own[0].at}" data-to="{own[-1].at}"' + " data-changed" * is_changed

    # Only inside tags, since a document's own text may read the same.
    return found and Markup(re.sub(r"<[^<>]+>", lambda tag: _BLOCK.sub(block, tag[0]), found.html))


def tree(files: Sequence[ShownFile]) -> "list[Folder | int]":
    """The files under their folders, in their own order. A folder's only folder is joined to it."""

    def branch(paths: list[tuple[int, list[str]]]) -> "list[Folder | int]":
        items: list[Folder | int] = []
        for start, group in groupby(paths, lambda each: each[1][:1]):
            inside = [(index, folders[1:]) for index, folders in group]
            if not start:
                items += [index for index, _ in inside]
                continue
            own = branch(inside)
            only = own[0] if len(own) == 1 else None
            items.append(
                Folder(f"{start[0]}/{only.name}", only.items)
                if isinstance(only, Folder)
                else Folder(start[0], own)
            )
        return items

    return branch([(at, (x.file.name or "").split("/", 40)[:-1]) for at, x in enumerate(files)])


def _notices(file: File, version: Version | None, is_diff: bool) -> list[tuple[str, dict[str, str]]]:
    instead: dict[str, str | None] = {} if is_diff else {"review.no_lines": "review.empty"}
    if version and (version.is_too_large or version.old_image or version.new_image):
        instead["review.binary"] = "review.too_large" if version.is_too_large else None
    return [(shown, values) for key, values in file.notices() if (shown := instead.get(key, key))]


def _is_markdown(file: File) -> bool:
    return is_markdown_name(file.name) and file.mode != "120000" and any(row.new for row in file.rows)


def _size(file: File) -> int:
    return sum(len(row.text) for row in file.rows)


def _rows(
    file: File,
    sides: Sequence[str],
    coloured: dict[int, str],
    t: Translator | None,
    is_whole: bool,
    has_gaps: bool,
) -> Markup:
    """A whole file needs no hunk's header."""
    start = int(is_whole and bool(file.rows) and file.rows[0].kind == "hunk")
    return Markup().join(
        _gap(file.rows, span, t, is_code=not _is_markdown(file))
        if is_gap
        else diff.rows_html(
            file, sides=sides, coloured=coloured, span=range(max(start, span.start), span.stop)
        )
        for is_gap, span in (folding.spans(file.rows) if has_gaps else [(False, range(len(file.rows)))])
    )


def _gap(rows: Sequence[Row], span: range, t: Translator | None, *, is_code: bool) -> Markup:
    """Its lines come as one text, of which `gaps.js` makes rows: a browser reads that far sooner."""
    hidden, first = rows[span.start : span.stop], rows[span.start]
    if t is None:
        return Markup('<div class="diff-row hunk"><code>⋯</code></div>')
    # The function or the section that the next change is in. Like git, it goes by a line's first character.
    starts = (x.text for x in reversed(hidden) if (x.text[:1].isalpha() if is_code else x.text[:1] == "#"))
    heading = next(starts, "") if span.stop < len(rows) else ""
    ends = {"top": span.start > 1, "bottom": span.stop < len(rows) - 1}
    arrow = Markup(
        '<button type="button" class="icon" data-show="{0}" data-repeats aria-label="{1}" title="{1}">'
        "</button>"
    )
    labels = {"top": t("review.show_below", number=STEP), "bottom": t("review.show_above", number=STEP)}
    return Markup(
        '<div class="diff-row hunk gap" data-at="{}" data-to="{}" data-start="{} {} {}">{}'
        '<button type="button" data-show="all">{}</button><code>{}</code>'
        '<script type="text/plain">{}</script></div>'
    ).format(
        *(first.at, hidden[-1].at, span.start, first.old, first.new),
        Markup().join(arrow.format(end, labels[end]) for end in ends if ends[end] and len(span) > STEP),
        t("script.show_lines", count=len(hidden)),
        Markup(visible(heading[:120])),
        Markup("\n".join([visible(row.text) for row in hidden])),
    )
