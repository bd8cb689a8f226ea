"""Making a review's `Previous` of its thread's earlier rounds."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec.structs import replace

from interview.model.form import Content, Media, Question
from interview.model.rounds import EarlierRound
from interview.question_types.review import changes
from interview.question_types.review.changes import Pair
from interview.question_types.review.comments import media_name
from interview.question_types.review.entry import Comment
from interview.question_types.review.previous import Change, Conversation, Message, Previous
from interview.question_types.review.subject import file_index, files_of, has_sides, kind_of, locate
from interview.system.errors import UsageError

if TYPE_CHECKING:
    from interview.question_types.review import Review, ReviewAnswer


class Earlier(NamedTuple):
    """A review that was submitted."""

    round: int
    answer: "ReviewAnswer"


def previous(question: "Review", rounds: Sequence[EarlierRound]) -> Previous | None:
    """None if no round has anything for it. Raises `UsageError` for a reply to no comment."""
    reviews = [
        Earlier(round.number, answer)  # type: ignore[arg-type]
        for round in reversed(rounds)
        for answer in round.answers or ()
        if answer.visible and answer.original.type == question.type
    ]
    last = _same_subject(question, reviews)
    found = _compared(question, last) if last else Previous()
    conversations = list(found.conversations)
    for id, reply in question.replies.items():
        if (own := Previous(conversations=tuple(conversations)).conversation_of(id)) is None:
            conversations.append(own := _elsewhere(id, reviews, question))
        messages = tuple(replace(each, reply=reply) if each.id == id else each for each in own.messages)
        conversations[conversations.index(own)] = replace(own, messages=messages, is_current=True)
    return replace(found, conversations=tuple(conversations)) if last or conversations else None


def _same_subject(question: "Review", reviews: Sequence[Earlier]) -> Earlier | None:
    """The latest with this id and a name in common, or much the same text. Else the one replied to."""
    own = [each for each in reviews if each.answer.original.id == question.id]
    names = _names(question)
    named = [each for each in own if names & _names(each.answer.original)]
    # A look at one file of a diff comes between that diff's rounds, and is none of them.
    named.sort(key=lambda each: _is_diff(each.answer.original) != _is_diff(question))
    alike = (each for each in own if _are_alike(each.answer.original, question))
    answered = (x for x in reviews if any(told["id"] in question.replies for _, told in x.answer.comments))
    return next(iter(named), None) or next(alike, None) or next(answered, None)


def _is_diff(question: Question) -> bool:
    return question.content is not None and kind_of(question.content) == "diff"


def _names(question: Question) -> set[object]:
    content = question.content
    files = (name for file in files_of(content) for name in (file.name, file.old_name)) if content else ()
    media = (each.origin or each.src or (each.site and each.site.name) for each in question.media)
    return {*files, *media, content and content.git and (content.git,)} - {None, ""}


def _are_alike(before: Question, after: Question) -> bool:
    """Two texts are, if half of the shorter one's lines are in both, as after a rename."""
    if not (before.content and after.content) or _is_diff(before) or _is_diff(after):
        return False
    # An id that the author chose says that it is the same thing, where no name says otherwise.
    if not (re.fullmatch(r"review|q\d+", after.id) or (before.content.file and after.content.file)):
        return True
    old, new = ({*map(str.strip, x.source.splitlines())} - {""} for x in (before.content, after.content))
    return 2 * len(old & new) >= min(len(old), len(new))


def _compared(question: "Review", last: Earlier) -> Previous:
    asked = last.answer.question
    before, after = asked.content, question.content
    is_comparable = _is_diff(asked) == _is_diff(question)
    pairs = changes.pair_files(before, after) if before and after and is_comparable else {}
    conversations = tuple(_moved(each, asked, question, pairs) for each in _conversations(last))
    if not (before and after and is_comparable):
        return Previous(last.round, conversations)
    by_index = {pair.index: pair for pair in pairs.values()}
    changed = tuple(
        by_index[index].change() if index in by_index else Change(index)
        for index in range(len(files_of(after)))
        if not (index in by_index and by_index[index].is_same)
    )
    dropped = tuple(file.name or "" for at, file in enumerate(files_of(before)) if at not in pairs)
    viewed = tuple(pairs[at].index for at in last.answer.entry.viewed if at in pairs and pairs[at].is_same)
    old, new = ([*map(_essence, x)] for x in (asked.media + before.pictures, question.media + after.pictures))
    is_same = old == new and not (changed or dropped)
    return Previous(last.round, conversations, changed, tuple(filter(None, dropped)), viewed, is_same)


def _essence(media: Media) -> Media:
    """An interview's copy of an image is named by its content."""
    return replace(media, src=re.split(r"[/\\]", media.src)[-1]) if media.src and media.is_local else media


def _conversations(earlier: Earlier) -> Iterator[Conversation]:
    """Those that a round showed, with the comments that were made in it."""
    shown = earlier.answer.question.previous or Previous()
    made = earlier.answer.comments
    for old in shown.conversations:
        more = [
            _message(told, earlier.round)
            for x, told in made
            if shown.conversation_of(x.reply_to or "") is old
        ]
        yield replace(old, messages=(*old.messages, *more), is_current=bool(more))
    for comment, told in made:
        if not comment.reply_to:
            place = replace(comment, id="", text="", suggestion=None)
            yield Conversation((_message(told, earlier.round),), told["file"], told.get("quote"), place)


def _message(told: dict[str, Any], round: int) -> Message:
    return Message(told["id"], round, told["text"], told.get("suggestion"))


def _elsewhere(id: str, reviews: Sequence[Earlier], question: "Review") -> Conversation:
    """A comment on another subject. It has no place here, but its reply has to be seen."""
    for each in reviews:
        if found := Previous(conversations=tuple(_conversations(each))).conversation_of(id):
            return replace(found, place=None)
    known = [told["id"] for each in reversed(reviews) for _, told in each.answer.comments]
    advice = (
        f"The thread's latest comments are {', '.join(known[-10:])}."
        if known
        else "Ask in the thread of the round that had it."
    )
    raise UsageError(
        f"The replies of {question.id!r} name {id[:40]!r}, which is no earlier comment. {advice}"
    )


def _moved(
    conversation: Conversation, before: Question, after: Question, pairs: dict[int, Pair]
) -> Conversation:
    place, is_same = conversation.place, True
    if place and (place.box or place.element):
        place, is_same = _on_media(place, before, after)
    elif place and before.content and after.content:
        place, is_same = _on_lines(place, before.content, after.content, pairs)
    else:
        place = None
    return replace(conversation, place=place, is_changed=conversation.is_changed or not is_same)


def _on_media(place: Comment, before: Question, after: Question) -> tuple[Comment | None, bool]:
    old, name = before.media[place.image], media_name(before, place.image)
    for index, new in enumerate(after.media):
        is_only = len(before.media) == len(after.media) == 1
        if new.type == old.type and (
            is_only or (media_name(after, index) == name and (name or index == place.image))
        ):
            is_same = _essence(old) == _essence(new)
            element = place.element if is_same or not place.element else replace(place.element, lines=None)
            return replace(place, image=index, element=element), is_same
    return None, False


def _on_lines(
    place: Comment, before: Content, after: Content, pairs: dict[int, Pair]
) -> tuple[Comment | None, bool]:
    pair = pairs.get(file_index(before, place.rows[0]) if place.rows else place.file or 0)
    if pair is None:
        return None, False
    on_file = Comment("", file=pair.index)
    if not place.rows:
        return on_file, pair.is_same
    if pair.is_same:
        shift = pair.new.rows[0].at - pair.old.rows[0].at
        return replace(place, rows=(place.rows[0] + shift, place.rows[1] + shift)), True
    side, found = place.side or "new", locate(before, place.rows, place.side, None)
    moved = pair.moved(side, *found.lines) if found and found.lines else None
    if moved is None:
        return on_file, False
    first, last, is_same = moved
    rows = [row for row in pair.new.rows if first <= (getattr(row, side) or 0) <= last]
    start = getattr(rows[0], side) if rows else 0
    # As far as one hunk has them.
    kept = [row for _, row in takewhile(lambda x: getattr(x[1], side) == x[0], enumerate(rows, start))]
    if not kept:
        return on_file, is_same
    columns = place.columns if is_same and len(kept) == last - first + 1 else None
    span = (kept[0].at, kept[-1].at)
    return Comment("", rows=span, side=side if has_sides(after) else None, columns=columns), is_same
