"""A review's comments as they are reported."""

from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from interview.markup.code import with_codes
from interview.model.form import Media, Question
from interview.model.response import Line, Translate
from interview.question_types.review.entry import Comment, Element
from interview.question_types.review.subject import file_index, files_of, locate

if TYPE_CHECKING:
    from interview.question_types.review import Review

MAX_QUOTE_IN_WORDS = 600
"""A summary leaves out the middle of a longer quote, if it has line numbers to find it by."""


def order(question: Question, comment: Comment) -> tuple[int, ...]:
    """Sorts text before images and pages, and each from the top. `inOrder` in `entry.js` is its twin."""
    if comment.box:
        return (1, comment.image, comment.box[1], comment.box[0])
    if comment.element:
        return (1, comment.image, *(comment.element.lines or (0, 0)))
    if comment.rows and question.content:
        start = comment.columns[0] if comment.columns else 0
        return (0, file_index(question.content, comment.rows[0]), comment.rows[0], start, comment.rows[1])
    return (2,) if comment.file is None else (0, comment.file, 0, *(comment.since or (0, 0)))


def is_image(media: Media) -> bool:
    """Whether a block is a picture that can be commented on."""
    return media.type == "image" and media.src is not None


def is_page(media: Media) -> bool:
    """Whether a block is HTML whose elements can be commented on."""
    return media.type == "html" and media.html is not None


def media_name(question: Question, index: int) -> str | None:
    """A page's file. An image's file name, or its whole `src` where that alone wouldn't tell which it is."""
    if site := question.media[index].site:
        return site.name
    src = _source(question.media[index])
    if src.startswith(("data:", "http:", "https:")):
        return None if src.startswith("data:") else src
    names = [PurePath(_source(media)).name for media in question.media]
    return (names[index] if names.count(names[index]) == 1 else src) or None


def report(question: "Review", comment: Comment) -> dict[str, Any] | None:
    """An item of the response's `comments`, but for its id. None if the question has no such place."""
    earlier = comment.reply_to and question.previous and question.previous.conversation_of(comment.reply_to)
    places = [each for each in (comment.rows, comment.box, comment.element, comment.file) if each is not None]
    if places[1:] or not (earlier or (places and comment.reply_to is None)):
        return None
    place = _place(question, comment) if places else earlier and {"file": earlier.file, "lines": None}
    if not place:
        return None
    # The field starts out holding the quote.
    suggests = comment.rows and comment.suggestion not in (None, place["quote"])
    return {
        **place,
        "text": comment.text,
        **({"suggestion": comment.suggestion} if suggests else {}),
        **({"reply_to": comment.reply_to} if earlier else {}),
    }


def says_something(reported: dict[str, Any]) -> bool:
    """A mark on an image does even with no words, unless it only stands where an earlier one did."""
    is_mark = "box" in reported and "reply_to" not in reported
    return bool(reported["text"].strip()) or "suggestion" in reported or is_mark


def _place(question: Question, comment: Comment) -> dict[str, Any] | None:
    content = question.content
    if comment.box or comment.element:
        media = question.media[comment.image] if comment.image < len(question.media) else None
        if media and comment.element:
            return _on_element(media, comment.element, comment.quote) if is_page(media) else None
        return (
            {"file": media_name(question, comment.image), "box": comment.box}
            if media and is_image(media)
            else None
        )
    if content and comment.rows:
        found = locate(content, comment.rows, comment.side, comment.columns)
        return found and {key: x for key, x in found._asdict().items() if x or key != "side"}
    if content is None or comment.file is None or comment.file >= len(files_of(content)):
        return None
    name = files_of(content)[comment.file].name
    if comment.quote is None:
        return {"file": name, "lines": None}
    return {"file": name, "side": comment.side or "new", "lines": None, "quote": comment.quote}


def _on_element(page: Media, element: Element, quote: str | None) -> dict[str, Any] | None:
    site, name, last = page.site, page.site and page.site.name, (page.html or "").count("\n") + 1
    if element.page:
        if site is None or element.page not in site.files:
            return None
        name, last = (
            site.name.removesuffix(site.page) + element.page,
            site.files[element.page].count(b"\n") + 1,
        )
    lines = element.lines if element.lines and 1 <= element.lines[0] <= element.lines[1] <= last else None
    return {"file": name, "selector": element.selector, "lines": lines, "quote": quote or ""}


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
    elif "quote" not in reported and "reply_to" not in reported:
        parts.append(t("script.whole_file"))
    if selector := reported.get("selector"):
        parts.append(with_codes(selector))
    if earlier := reported.get("reply_to"):
        parts.append(t("summary.reply_to", id=earlier))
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
    return Line(
        "\n".join([where(reported, t), *parts]), t("summary.comment", number=number, id=reported["id"])
    )


def marked_name(media: Media, index: int) -> str:
    """The name of an image's marked copy. It is unique within the question."""
    stem = "image" if _source(media).startswith("data:") else PurePath(_source(media)).stem
    return f"{stem}-marked{f'-{index + 1}' if index else ''}.png"


def _source(media: Media) -> str:
    return media.origin or media.src or ""
