"""What changed since the last round, as the files of a diff of their own."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from interview.markup.diff import File, Row
from interview.model.form import Content
from interview.question_types.review.previous import Change, Line, Previous
from interview.question_types.review.subject import file_index, files_of


class SinceFile(NamedTuple):
    """`index` is its place among the content's files. Its rows are counted from 1 over all such files."""

    index: int  # type: ignore[assignment]
    file: File
    origins: list[int]
    """For each row, its `at` in the content. 0 for one that the content doesn't have."""
    is_own_diff: bool
    """Whether its old side is the content's, and not the last round's."""
    is_changed: bool


def since_files(content: Content, previous: Previous) -> list[SinceFile]:
    """The files that differ, and those whose comments the person is to see again."""
    files, changes = files_of(content), {change.file: change for change in previous.changes or ()}
    places = (each.place for each in previous.conversations if each.is_current and each.place)
    discussed = {file_index(content, x.rows[0]) if x.rows else x.file for x in places} - {None}
    found, first = [], 1
    for index in sorted(x for x in {*changes, *discussed} if x is not None and x < len(files)):
        file = files[index]
        unchanged = tuple(Line(row.new, row.new, row.text) for row in file.rows if row.new)
        change = changes.get(index, Change(index, unchanged))
        if change.lines is None:
            rows, origins = file.rows, [row.at for row in file.rows]
            shown = replace(file, old_name=change.old_name or file.old_name)
        else:
            rows, by_number = list(_rows(change.lines)), {row.new: row.at for row in file.rows if row.new}
            origins = [by_number.get(row.new or 0, 0) for row in rows]
            shown = replace(file, old_name=change.old_name, status="renamed" if change.old_name else "")
        shown.rows = [row._replace(at=at) for at, row in enumerate(rows, first)]
        found.append(SinceFile(index, shown, origins, change.lines is None, index in changes))
        first += len(rows)
    return found


def _rows(lines: Sequence[Line]) -> Iterator[Row]:
    last_old = last_new = None
    for old, new, text in lines:
        if (old and last_old and old != last_old + 1) or (new and last_new and new != last_new + 1):
            yield Row(0, "hunk", "⋯")
            last_old = last_new = None
        last_old, last_new = old or last_old, new or last_new
        kind = "context" if old and new else "removed" if old else "added"
        yield Row(0, kind, text.removesuffix("\r"), old, new, text.endswith("\r"))  # type: ignore[arg-type]
