"""What a review shows in place of a question's usual content and images."""

from typing import Any, NamedTuple

from markupsafe import Markup

from interview.languages import Translator
from interview.markup.diff import File
from interview.model.form import Content
from interview.question_types.review import ReviewAnswer
from interview.question_types.review.comments import image_name
from interview.question_types.review.subject import files_of, kind_of
from interview.rendering import diff
from interview.rendering.code import COLUMN_WIDTH
from interview.rendering.document import Document, document
from interview.rendering.environment import environment
from interview.rendering.media import Addresses, pictures_of
from interview.rendering.questions import review_images

LONG_FROM = 30
"""From this many lines on, it takes the window's width and may have contents."""
MAX_COLOURED_AT_ONCE = 3000
"""A snapshot with more rows than this is plain, since a submit may be waiting for it."""


class ShownFile(NamedTuple):
    """A file with its rows as HTML. `sides` are those that have numbers."""

    file: File
    sides: tuple[str, ...]
    rows: Markup
    added: int
    removed: int
    digits: int


class Extent(NamedTuple):
    """How much the content is."""

    rows: int
    is_wide: bool


def view(answer: ReviewAnswer) -> Extent:
    """A long content takes the window's width, and so do long lines of code."""
    content = answer.question.content
    rows = [row for file in files_of(content) for row in file.rows] if content else []
    is_code = content is not None and kind_of(content) != "document"
    has_long_lines = is_code and any(len(row.text) > COLUMN_WIDTH - 10 for row in rows[:LONG_FROM])
    return Extent(len(rows), len(rows) >= LONG_FROM or has_long_lines)


def subject(answer: ReviewAnswer, position: int, t: Translator, addresses: Addresses) -> Markup:
    """The content and the images, ready for comments. In a snapshot, which has no frames, only to be read."""
    content, is_live = answer.question.content, addresses.frame is not None
    document = content and _document(content, f"q{position}-line", addresses)
    extent = view(answer)
    coloured = not is_live and extent.rows <= MAX_COLOURED_AT_ONCE
    template = environment().get_template("review/subject.html")
    html = template.render(
        answer=answer,
        image_name=image_name,
        images=review_images,
        position=position,
        t=t,
        addresses=addresses,
        is_live=is_live,
        is_long=extent.rows >= LONG_FROM,
        is_wide=extent.is_wide,
        is_diff=content and kind_of(content) == "diff",
        document=document,
        files=_files(content, coloured) if content and not document else [],
    )
    return Markup(html)


def since(answer: ReviewAnswer, round: int, earlier: ReviewAnswer, position: int, t: Translator) -> Markup:
    """The person's comments in an earlier round, and what has changed since."""
    from interview.rendering.questions import review_changes

    return review_changes.render(answer, earlier, round, position, t)


def script_data(answer: ReviewAnswer) -> dict[str, Any] | None:
    """A document's source. The rows of a diff or of code are in the page as they are."""
    content = answer.question.content
    if not content or kind_of(content) != "document":
        return None
    rows = files_of(content)[0].rows
    return {"file": content.file, "first": rows[0].new, "source": [row.text for row in rows]}


def part(answer: ReviewAnswer, name: str) -> dict[int, str] | None:
    """The coloured rows of `FILE-PART`, each counted from 0. Lexing a long diff would delay the first key."""
    content, (index, _, number) = answer.question.content, name.partition("-")
    try:
        return diff.colour(files_of(content)[int(index)], _lang(content), int(number)) if content else None
    except (IndexError, ValueError):
        return None


def shown_file(file: File, coloured: dict[int, str], *, is_diff: bool = True) -> ShownFile:
    """A file as `templates/review/files.html` takes it."""
    one_side = {"added": ("new",), "message": ("new",), "deleted": ("old",)}
    sides = one_side.get(file.status, ("old", "new")) if is_diff else ("new",)
    highest = max((max(row.old or 0, row.new or 0) for row in file.rows[-3:]), default=0)
    rows = diff.rows_html(file, sides=sides, coloured=coloured)
    return ShownFile(file, sides, rows, file.count("added"), file.count("removed"), len(str(highest)))


def _lang(content: Content) -> str | None:
    return None if kind_of(content) == "diff" else content.lang


def _files(content: Content, coloured: bool) -> list[ShownFile]:
    is_diff = kind_of(content) == "diff"
    return [
        shown_file(file, diff.colour(file, _lang(content)) if coloured else {}, is_diff=is_diff)
        for file in files_of(content)
    ]


def _document(content: Content, prefix: str, addresses: Addresses) -> Document | None:
    if kind_of(content) != "document":
        return None
    rows = files_of(content)[0].rows
    return document([row.text for row in rows], rows[0].new or 1, prefix, pictures_of(content, addresses))
