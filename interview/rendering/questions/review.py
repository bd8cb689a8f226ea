"""What a review shows in place of a question's usual content and media."""

from functools import lru_cache
from typing import Any, NamedTuple

from markupsafe import Markup

from interview.languages import Translator
from interview.model.form import Content
from interview.question_types.review import ReviewAnswer
from interview.question_types.review.comments import is_page, media_name
from interview.question_types.review.previous import Previous
from interview.question_types.review.since import SinceFile, since_files
from interview.question_types.review.subject import files_of, has_sides, kind_of, source_of, version_of
from interview.rendering import diff
from interview.rendering.code import COLUMN_WIDTH
from interview.rendering.document import Document, document
from interview.rendering.environment import environment
from interview.rendering.media import Addresses, pictures_of
from interview.rendering.questions import review_images
from interview.rendering.questions.review_files import lang_of, rendered_file, shown_files, tree

LONG_FROM = 30
"""From this many lines on, it takes the window's width and may have contents."""

_since_files = lru_cache(maxsize=1)(since_files)  # A page asks for its colours part by part.


class Extent(NamedTuple):
    """How much the content is."""

    rows: int
    is_wide: bool


def view(answer: ReviewAnswer) -> Extent:
    """A long content takes the window's width, and so do long lines of code."""
    content = answer.question.content
    files = files_of(content) if content else []
    is_code = content is not None and kind_of(content) != "document"
    first_rows = (row for file in files[:LONG_FROM] for row in file.rows[:LONG_FROM])
    has_long_lines = is_code and any(len(row.text) > COLUMN_WIDTH - 10 for row in first_rows)
    rows = sum(len(file.rows) for file in files)
    return Extent(rows, rows >= LONG_FROM or has_long_lines)


def subject(answer: ReviewAnswer, position: int, t: Translator, addresses: Addresses) -> Markup:
    """The content and the media, ready for comments. In a snapshot, which has no frames, only to be read."""
    question, is_live = answer.question, addresses.frame is not None
    content, extent, since = question.content, view(answer), _since(answer) if is_live else None
    document = content and _document(content, f"q{position}-line", addresses)
    files = (
        shown_files(content, None, f"q{position}-md", t, is_live=is_live) if content and not document else []
    )
    template = environment().get_template("review/subject.html")
    html = template.render(
        answer=answer,
        media_name=media_name,
        is_page=is_page,
        tree=tree,
        source_of=source_of,
        images=review_images,
        position=position,
        t=t,
        addresses=addresses,
        is_live=is_live,
        is_long=extent.rows >= LONG_FROM,
        is_wide=extent.is_wide,
        is_diff=content and kind_of(content) == "diff",
        has_sides=content and has_sides(content),
        document=document,
        files=files,
        changed=shown_files(content, since, f"q{position}-since-md", t, is_live=True)
        if content and since is not None
        else None,
    )
    return Markup(html)


def script_data(answer: ReviewAnswer) -> dict[str, Any] | None:
    """`Data` in `views.js`. The rows of a diff or of code are in the page as they are."""
    content, data = answer.question.content, dict[str, Any]()
    if content and kind_of(content) == "document":
        rows = files_of(content)[0].rows
        data["document"] = {"file": content.file, "first": rows[0].new, "source": [row.text for row in rows]}
    if since := _since(answer):
        data["origins"] = [at for file in since for at in file.origins]
    return data or None


def part(answer: ReviewAnswer, name: str) -> Any:
    """What would delay the first key: the coloured rows of `VIEW-FILE-PART`, or `VIEW-FILE-rendered`.

    The view is `all` or `since`, and the numbers count from 0.
    """
    if (content := answer.question.content) is None:
        return None
    try:
        which, index, number = name.split("-")
        since = (_since(answer) or [])[int(index)] if which == "since" else None
        file, place = (since.file, since.index) if since else (files_of(content)[int(index)], int(index))
        if number == "rendered":
            return str(rendered_file(file, version_of(content, place), f"{answer.question.id}-{name}") or "")
        return diff.colour(file, lang_of(content), int(number))
    except (IndexError, ValueError):
        return None


def _since(answer: ReviewAnswer) -> list[SinceFile] | None:
    content, previous = answer.question.content, answer.question.previous or Previous()
    return _since_files(content, previous) if content and previous.changes is not None else None


def _document(content: Content, prefix: str, addresses: Addresses) -> Document | None:
    if kind_of(content) != "document":
        return None
    rows = files_of(content)[0].rows
    return document([row.text for row in rows], rows[0].new or 1, prefix, pictures_of(content, addresses))
