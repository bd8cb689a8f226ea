"""A review's comments: as the draft keeps them, and as they are reported."""

from pathlib import PurePath
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from interview.markup.code import with_codes
from interview.model.form import Media, Question
from interview.model.response import Line, Translate
from interview.question_types.review.subject import locate

Count = Annotated[int, Meta(ge=0, lt=2**31)]
Pixels = Annotated[int, Meta(gt=0, lt=2**31)]

MAX_QUOTE_IN_WORDS = 600
"""A summary leaves out the middle of a longer quote, if it has line numbers to find it by."""


class Comment(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A comment in the draft. It holds no quote, since the whole entry is sent and stored at every key."""

    id: Annotated[str, Meta(max_length=32)]
    text: str = ""
    suggestion: str | None = None
    """What should stand in place of the quote. Empty means that it should go."""
    rows: tuple[Count, Count] | None = None
    """Its first and last line in the content's `source`, from 1."""
    side: Literal["old", "new"] | None = None
    columns: tuple[Count, Count] | None = None
    """For a selection: where it starts in the first of those lines and ends in the last, in characters."""
    image: Count = 0
    """For a box: the place of its image among the question's `media`."""
    box: tuple[Count, Count, Count, Count] | None = None
    size: tuple[Pixels, Pixels] | None = None
    """The image's width and height, by which the box is drawn at any scale."""

    @property
    def order(self) -> tuple[int, ...]:
        """Sorts text before images, and each from the top."""
        if self.box:
            return (1, self.image, self.box[1], self.box[0])
        first, last = self.rows or (0, 0)
        return (0, first, self.columns[0] if self.columns else 0, last)


def is_image(media: Media) -> bool:
    """Whether a block is a picture that can be commented on."""
    return media.type == "image" and media.src is not None


def image_name(question: Question, index: int) -> str | None:
    """Its file's name, or its whole `src` where that alone wouldn't tell which it is."""
    src = _source(question.media[index])
    if src.startswith(("data:", "http:", "https:")):
        return None if src.startswith("data:") else src
    names = [PurePath(_source(media)).name for media in question.media]
    return names[index] if names.count(names[index]) == 1 else src


def report(question: Question, comment: Comment) -> dict[str, Any] | None:
    """An item of the response's `comments`. None if the question has no such place."""
    if comment.box and not comment.rows:
        if comment.image >= len(question.media) or not is_image(question.media[comment.image]):
            return None
        return {"file": image_name(question, comment.image), "box": comment.box, "text": comment.text}
    if comment.box or not (comment.rows and question.content):
        return None
    place = locate(question.content, comment.rows, comment.side, comment.columns)
    if place is None:
        return None
    return {
        "file": place.file,
        **({"side": place.side} if place.side else {}),
        "lines": place.lines,
        "quote": place.quote,
        "text": comment.text,
        # The field starts out holding the quote.
        **({} if comment.suggestion in (None, place.quote) else {"suggestion": comment.suggestion}),
    }


def where(reported: dict[str, Any], t: Translate) -> str:
    """A reported comment's place in words, such as "src/db.py, line 14 (new)"."""
    parts = [with_codes(reported["file"])] if reported["file"] else []
    if box := reported.get("box"):
        x, y, width, height = box
        key = "summary.box" if width or height else "summary.point"
        parts.append(t(key, x=x, y=y, width=width, height=height))
    elif lines := reported["lines"]:
        key = "script.line" if lines[0] == lines[1] else "script.lines"
        parts.append(t(key, first=lines[0], last=lines[1]))
    side = reported.get("side") and t(f"script.side_{reported['side']}")
    return (", ".join(parts) + (f" ({side})" if side else "")).strip()


def line(number: int, reported: dict[str, Any], t: Translate) -> Line:
    """A reported comment in words. What is quoted has `>` before each line, and what is suggested `+`."""
    quote = reported.get("quote", "")
    if len(quote) > MAX_QUOTE_IN_WORDS and reported["lines"] and "suggestion" not in reported:
        quote = f"{quote[: MAX_QUOTE_IN_WORDS // 2]} […] {quote[-MAX_QUOTE_IN_WORDS // 2 :]}"
    parts = [f"> {with_codes(each)}" for each in quote.split("\n")] if quote else []
    parts += [reported["text"]] if reported["text"].strip() else []
    if suggestion := reported.get("suggestion"):
        parts += [t("summary.suggestion"), *(f"+ {each}" for each in suggestion.split("\n"))]
    elif suggestion is not None:
        parts.append(t("summary.suggestion_delete"))
    return Line("\n".join([where(reported, t), *parts]), t("summary.comment", number=number))


def marked_name(media: Media, index: int) -> str:
    """The name of an image's marked copy. It is unique within the question."""
    stem = "image" if _source(media).startswith("data:") else PurePath(_source(media)).stem
    return f"{stem}-marked{f'-{index + 1}' if index else ''}.png"


def _source(media: Media) -> str:
    return media.origin or media.src or ""
