"""`review`: a verdict on a document, a diff, code, images or a page, with comments on their parts."""

from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any, ClassVar, Self

from msgspec import field
from msgspec.structs import asdict, replace

from interview.model.answer import Output, Progress
from interview.model.draft import Item, normalize_text
from interview.model.fields import FieldReader
from interview.model.form import Watch
from interview.model.response import Line, Summary, Translate
from interview.model.rounds import EarlierRound
from interview.question_types.choice import Choice, ChoiceAnswer, ChoiceEntry, ChoiceResponse
from interview.question_types.options import WithOptions
from interview.question_types.review import comments
from interview.question_types.review.comments import is_image, is_page
from interview.question_types.review.entry import Comment, ReviewEntry
from interview.question_types.review.previous import Previous
from interview.question_types.review.subject import source_of, with_language
from interview.system import images
from interview.system.errors import QuestionsError, Refusal

VERDICTS = ({"label": "Approve", "value": "approve"}, {"label": "Request changes", "value": "changes"})


class Review(Choice, frozen=True, kw_only=True, tag="review"):
    """The value is the verdict, which is never preselected. Comments take the place of a write-in."""

    write_in: bool | str = False
    replies: dict[str, str] = field(default_factory=dict)
    watched: tuple[Watch, ...] = ()
    previous: Previous | None = None

    keeps_images: ClassVar = True
    recalls: ClassVar = True
    descriptions: ClassVar = {
        **WithOptions.descriptions,
        "replies": "in a thread's later round, your answer to each of the person's comments, by its id.",
    }
    example: ClassVar = {
        "question": "Is this plan right?",
        "content": {"source": "# Plan\n\nPoll every 200 ms.\n", "lang": "md", "file": "PLAN.md"},
    }
    example_entry: ClassVar = {
        "picks": ["Request changes"],
        "comments": [{"id": "a", "rows": [3, 3], "columns": [5, 17], "text": "Why poll?"}],
    }

    @classmethod
    def read(cls, fields: FieldReader) -> dict[str, Any]:
        sources = [media.src or "" for media in fields.media() if is_image(media)]
        page = next(filter(is_page, fields.media()), None)
        content = fields.content(whole=True) or (page and source_of(page))
        if not (sources or content):
            fields.problem(
                'a review needs something to review. Add "content": {"file": "PLAN.md"} or {"git": true}, '
                'or "media": {"type": "image", "src": "home.png"}.'
            )
        # A saved review opens whatever has become of its image, since it holds somebody's comments.
        for src in () if fields.saved else sources:
            if not src.startswith(("data:", "http:", "https:")) and not images.sniff(Path(src)):
                fields.problem(f'"{src}" is missing or is no image, so nobody could review it.')
        try:
            content = with_language(content) if content and not fields.saved else content
        except QuestionsError as error:
            fields.problem(str(error))
        return {
            **fields.options(write_in=False, default=VERDICTS),
            "content": content,
            "replies": fields.texts("replies"),
            "watched": fields.stored("watched", tuple[Watch, ...])
            or (() if fields.saved else fields.watches()),
            "previous": fields.stored("previous", Previous),
        }

    def following(self, rounds: Sequence[EarlierRound]) -> Self:
        if self.previous or not (rounds or self.replies):  # A saved one keeps what its draft refers to.
            return self
        from interview.question_types.review.rounds import previous

        return replace(self, previous=previous(self, rounds))

    def as_asked(self) -> Self:
        return replace(self, watched=(), previous=None)

    def watches(self) -> Sequence[Watch]:
        return self.watched

    @property
    def preselected(self) -> tuple[str, ...]:
        return ()

    def answer(self, item: Item) -> "ReviewAnswer":
        return ReviewAnswer(self, item)


class ReviewResponse(ChoiceResponse, frozen=True, kw_only=True):
    """The key that only a review has."""

    comments: list[dict[str, Any]]


class ReviewAnswer(ChoiceAnswer[Review]):
    """A comment is a remark: writing one picks no verdict."""

    entry_type = ReviewEntry
    entry: ReviewEntry

    def __init__(self, question: Review, item: Item) -> None:
        super().__init__(question, item)
        self._first_id = item.first_id or 1
        if not self.entry.touched:  # A snapshot brings its comments, but its verdict would be a preselection.
            self.entry = replace(self.entry, picks=())

    def initial_entry(self) -> ReviewEntry:
        return ReviewEntry(viewed=self.question.previous.viewed if self.question.previous else ())

    def accept(self, entry: ChoiceEntry) -> ReviewEntry:
        entry = super().accept(entry)
        assert isinstance(entry, ReviewEntry)
        if not all(comments.report(self.question, comment) for comment in entry.comments):
            raise Refusal("refusal.does_not_fit")
        kept = (
            replace(x, text=normalize_text(x.text), suggestion=x.suggestion and normalize_text(x.suggestion))
            for x in entry.comments
        )
        return replace(entry, comments=tuple(kept))

    @property
    def comments(self) -> list[tuple[Comment, dict[str, Any]]]:
        """Those that say something, in the document's order, each with what is reported of it."""
        return [(x, {"id": f"c{n}", **told}) for n, (x, told) in enumerate(self._reported, self._first_id)]

    @cached_property
    def _reported(self) -> list[tuple[Comment, dict[str, Any]]]:
        ordered = sorted(self.entry.comments, key=partial(comments.order, self.question))
        pairs = ((comment, comments.report(self.question, comment)) for comment in ordered)
        return [(comment, told) for comment, told in pairs if told and comments.says_something(told)]

    def take_ids(self, first: int) -> range:
        self._first_id = max(first, self.item.first_id)
        return range(self._first_id, self._first_id + len(self._reported))

    def advice(self) -> str | None:
        if not self.comments:
            return None
        example = f'{{"{self.comments[0][1]["id"]}": "What you changed, or why not."}}'
        return (
            f"When you have [{self.original.id}] reviewed again, answer each comment by its id: "
            f'add "replies": {example} to the question, or give `interview review` that JSON as `--replies`.'
        )

    def has_remarks(self) -> bool:
        return super().has_remarks() or bool(self._reported)

    def with_remarks(self, entry: ChoiceEntry) -> ReviewEntry:
        entry = super().with_remarks(entry)
        assert isinstance(entry, ReviewEntry)
        by_id = {comment.id: comment for comment in (*entry.comments, *self.entry.comments)}
        return replace(entry, comments=tuple(by_id.values()))

    @property
    def progress(self) -> Progress:
        """However many comments it has, a review needs the person until it has a verdict."""
        return super().progress if self.deferred or self.given() else "open"

    def outputs(self) -> Sequence[Output]:
        made = []
        for index, media in enumerate(self.question.media):
            numbered = enumerate((comment for comment, _ in self.comments), 1)
            boxes = [(number, x.box) for number, x in numbered if x.box and x.image == index]
            if boxes and media.src and not media.src.startswith(("http:", "https:")):
                from interview.question_types.review.marking import marked_copy

                made.append(
                    Output(comments.marked_name(media, index), partial(marked_copy, media.src, boxes))
                )
        return made

    def response(self) -> ReviewResponse:
        fields = asdict(super().response())
        fields["attachments"] = [*self.item.outputs.values(), *fields["attachments"]]
        return ReviewResponse(**fields, comments=[reported for _, reported in self.comments])

    def summarize(self, t: Translate, answer: Sequence[Line], remarks: Sequence[Line] = ()) -> Summary:
        lines = [comments.line(number, told, t) for number, (_, told) in enumerate(self.comments, 1)]
        lines += [Line(name, t("summary.marked"), path) for name, path in self.item.outputs.items()]
        return super().summarize(t, answer, [*remarks, *lines])
