"""What is under review, and the place in it that a comment means."""

import re
from bisect import bisect_left, bisect_right
from typing import TYPE_CHECKING, Literal, NamedTuple
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from interview.markup.code import is_diff
from interview.markup.markdown import MAX_LENGTH, is_document, is_markdown_name
from interview.model.form import Content, Media, Version

if TYPE_CHECKING:
    from interview.markup.diff import File, Row, Side

Kind = Literal["document", "diff", "code"]

_MARKDOWN = re.compile(r"\A\s*# |^(?:#{2,6} |```|[-*] |\d+\. )", re.MULTILINE)
_parsed: "WeakKeyDictionary[Content, list[File]]" = WeakKeyDictionary()
"""For as long as the form is in memory."""


class Place(NamedTuple):
    """Some text of a file. `lines` is None where the numbers can't be known."""

    file: str | None
    side: "Side | None"
    lines: tuple[int, int] | None
    quote: str


def with_language(content: Content) -> Content:
    """With a `lang` for a diff or a document that states none, going by its name or by what it looks like.

    A diff loses its colours and its graph. Raises `QuestionsError` for one whose lines can't be told.
    """
    from interview.markup.diff import looks_like_diff
    from interview.markup.diff_printing import require_whole_lines, undecorated

    if content.versions or (content.lang and not is_diff(content.lang)):
        return content
    content = replace(content, source=undecorated(content.source))
    require_whole_lines(content.source)
    if content.lang:
        return content
    if is_diff(None, content.file) or looks_like_diff(content.source):
        return replace(content, lang="diff")
    is_markdown = is_markdown_name(content.file) if content.file else _MARKDOWN.search(content.source)
    return replace(content, lang="md") if is_markdown else content


def kind_of(content: Content) -> Kind:
    """How the content is shown."""
    if is_diff(content.lang):
        return "diff"
    return "document" if is_document(content) and len(content.source) < MAX_LENGTH else "code"


def is_whole(content: Content) -> bool:
    """Whether it is a diff that has all of each file."""
    return bool(content.versions) and kind_of(content) == "diff"


def has_sides(content: Content) -> bool:
    """Whether it is a diff of changes, and not merely a list of files."""
    return kind_of(content) == "diff" and bool(content.git or not content.versions)


def version_of(content: Content, index: int) -> Version | None:
    """What is known of a file beyond its rows."""
    return content.versions[index] if index < len(content.versions) else None


def source_of(page: Media) -> Content:
    """A page's HTML, as lines to comment on."""
    return Content(page.html or "", "html", page.site.name if page.site else None)


def file_index(content: Content, at: int) -> int:
    """The place of the file that has this line of the source, or else of the next."""
    files = files_of(content)
    return next(
        (index for index, file in enumerate(files) if file.rows and file.rows[-1].at >= at), len(files)
    )


def files_of(content: Content) -> "list[File]":
    """A diff's files. A document or code is one file, whose rows have their numbers in `new`."""
    if (files := _parsed.get(content)) is None:
        files = _parsed[content] = _parse(content)
    return files


def _parse(content: Content) -> "list[File]":
    from interview.markup import whole_diff
    from interview.markup.diff import File, Row, parse

    if is_whole(content):
        return whole_diff.parse(content.source)
    if kind_of(content) == "diff":
        files = parse(content.source)
        if not is_diff(None, content.file):  # Beside bare hunks, `file` says what they change.
            for file in files:
                file.name = file.name or (content.file if file.status != "message" else None)
        return files
    start = re.search(r"\d{1,9}", content.lines or "")
    offset = int(start[0]) - 1 if start else 0
    lines = enumerate(content.source.removesuffix("\n").split("\n"), 1)
    rows = [Row(at, "context", line.removesuffix("\r"), None, at + offset) for at, line in lines]
    return [File(rows, content.file)]


def locate(
    content: Content, span: tuple[int, int], side: "Side | None", columns: tuple[int, int] | None
) -> Place | None:
    """The place of a comment's `rows`, `side` and `columns`. None if the content has no such place."""
    if (index := file_index(content, span[0])) == len(files_of(content)):
        return None
    file = files_of(content)[index]
    spanned = file.rows[bisect_left(file.rows, span[0], key=_at) : bisect_right(file.rows, span[1], key=_at)]
    side = (side or "new") if has_sides(content) and file.status != "message" else None
    rows = [row for row in spanned if row.is_on(side)]
    # Between two hunks lie lines that the diff doesn't have, so no quote could be found in the file.
    if not rows or (rows[0].at, rows[-1].at) != span or any(row.kind == "hunk" for row in spanned):
        return None
    texts = [row.text for row in rows]
    if columns:
        texts[-1] = texts[-1][: columns[1]]
        texts[0] = texts[0][columns[0] :]
    first, last = (row.old if side == "old" else row.new for row in (rows[0], rows[-1]))
    name = file.old_name if side == "old" and file.old_name else file.name
    return Place(name, side, None if first is None or last is None else (first, last), "\n".join(texts))


def _at(row: "Row") -> int:
    return row.at
