"""`review`: the verdict, and a screen for going through the lines and commenting on them."""

import os
from bisect import bisect_left
from functools import partial

from msgspec.structs import replace

from interview.markup.code import with_codes
from interview.model.form import Question
from interview.question_types.review import Review, ReviewAnswer
from interview.question_types.review.comments import report, where
from interview.question_types.review.entry import Comment
from interview.question_types.review.previous import Conversation, Previous
from interview.question_types.review.subject import files_of, has_sides, is_whole
from interview.system.errors import Refusal
from interview.terminal.drawing.code import revealed
from interview.terminal.drawing.lines import DIM, Line, prefixed, shorten, wrap
from interview.terminal.drawing.panes import Pane
from interview.terminal.drawing.review import (
    Drawn,
    abridged,
    comment_lines,
    conversation_lines,
    draw_rows,
    marked,
)
from interview.terminal.flow import Flow
from interview.terminal.screens.base import PAGE_STEP, Actions, Hint, QuestionScreen, Screen
from interview.terminal.screens.choice import ChoiceScreen
from interview.terminal.screens.remarks import Remark

_ANY_WIDTH = 80


class ReviewScreen(ChoiceScreen[Review]):
    """The content is read as any question's is. `l` goes to its lines.

    `enter` turns a pager's page and ends a comment, so it gives a verdict only once the cursor has moved.
    """

    def __init__(self, flow: Flow) -> None:
        super().__init__(flow)
        self._lines: LinesScreen | None = None
        self._has_moved = False

    def shown_question(self) -> Question:
        question = super().shown_question()
        return replace(question, content=question.content and revealed(abridged(question.content, self.t)))

    def remarks(self, width: int) -> list[Line]:
        answer = self.answer
        assert isinstance(answer, ReviewAnswer)
        listed = (comment_lines(told, self.t, width - 2, with_file=True)[0] for _, told in answer.comments)
        previous = answer.question.previous or Previous()
        current = (each for each in previous.conversations if each.is_current)
        earlier = [line for each in current for line in conversation_lines(each, self.t, width - 2)]
        lines = [*self._changes(previous, width - 2), *earlier, *listed]
        return [[("", "  "), *line] for line in lines] + super().remarks(width)

    def _changes(self, previous: Previous, width: int) -> list[Line]:
        content, number = self.answer.question.content, previous.round
        if previous.is_same:
            return wrap([(DIM, self.t("review.unchanged_since", number=number))], width)
        if not (content and (previous.changes or previous.dropped)):
            return []
        names = [*(files_of(content)[each.file].name for each in previous.changes or ()), *previous.dropped]
        said = [self.t("review.changed_since", number=number), ", ".join(filter(None, names))]
        return wrap([(DIM, with_codes(": ".join(filter(None, said))))], width)

    def picking_hints(self) -> list[Hint]:
        commenting = [("l", "picker.comment_on_lines")] if self.answer.question.content else []
        digits = "/".join(filter(None, (key.text for key in self._keys)))
        picking = super().picking_hints() if self._has_moved or not digits else [(digits, "picker.select")]
        return super().picking_hints() if self.has_field else [*picking, *commenting]

    def actions(self) -> Actions:
        can_open = self.answer.question.content and not self.has_field
        paging: Actions = {} if self.has_field else {" ": self.page_down}  # One too many gives no verdict.
        if not (self.has_field or self._has_moved):
            paging |= dict.fromkeys(["enter", "x"], self._ask_for_a_choice)
        return super().actions() | paging | ({"l": self._open_lines} if can_open else {})

    def open(self, overlay: Screen | None) -> None:
        self._has_moved = False
        super().open(overlay)

    def _move(self, step: int) -> None:
        self._has_moved = True
        super()._move(step)

    def _ask_for_a_choice(self) -> None:
        self.flow.message = self.t("picker.choose_verdict")

    def _open_lines(self) -> None:
        self._lines = LinesScreen(self.flow, self._lines.cursor if self._lines else 0)
        self.open(self._lines)


class LinesScreen(QuestionScreen[ReviewAnswer]):
    """The source with a cursor. A document shows as it is written, since that has the lines."""

    listed_keys = (
        ("↑ ↓ k j", "picker.navigate"),
        ("enter c", "script.comment"),
        ("v", "keys.review_range"),
        ("e", "script.suggest"),
        ("[ ]", "review.file_list"),
        ("f", "review.comment_on_file"),
        ("a", "picker.all_lines"),
        ("r", "review.reply"),
        ("esc l", "picker.back"),
    )

    def __init__(self, flow: Flow, cursor: int) -> None:
        super().__init__(flow)
        self.cursor = cursor
        self._anchor: int | None = None
        self._rows: list[Drawn] = []
        self._width = 0
        self._shows_all = False
        self._laid_out: object = None
        self._all: list[Line] = []
        self._spans: list[range] = []
        self._marked = range(0)

    def panes(self, width: int) -> list[Pane]:
        content = self.answer.question.content
        if content and width != self._width:
            places = (*self.answer.entry.comments, *(each.place for each in self._conversations()))
            kept = None if self._shows_all else {each.rows[1] for each in places if each and each.rows}
            at = self._rows[self.cursor].row.at if self._rows else None
            self._rows, self._width = draw_rows(content, self.t, width - 2, kept), width
            if at is not None:
                self.cursor = bisect_left(self._rows, at, key=lambda each: each.row.at)
            self._laid_out, self._marked = None, range(0)
            self._move(0)
        if not self._rows:
            return super().panes(width)
        if self._laid_out != (width, self.answer.entry.comments):
            self._laid_out = (width, self.answer.entry.comments)
            self._lay_out(width)
        # In place, since a diff may have tens of thousands of lines and this runs at every key.
        before, self._marked = self._marked, self._chosen()
        for index in {*before, *self._marked}:
            mark = ">" if index == self.cursor else "│" if index in self._marked else " "
            lines, start = self._rows[index].lines, self._spans[index].start + len(self._rows[index].above)
            self._all[start : start + len(lines)] = marked(lines, mark, "bold" * (mark != " "))
        name = self._rows[self.cursor].file.name
        title = Pane().show(shorten([(DIM, with_codes(name))], width) if name else [])
        return [title, self.pane.show(self._all, self._spans[self.cursor])]

    def hints(self) -> list[Hint]:
        return [("↑/↓", "picker.navigate"), ("enter", "script.comment"), ("esc", "picker.back")]

    def extras(self) -> list[Hint]:
        files = (
            [("[ ]", "review.file_list")]
            if self._rows and self._rows[0].file is not self._rows[-1].file
            else []
        )
        content = self.answer.question.content
        more = [("a", "picker.all_lines")] if content and is_whole(content) and has_sides(content) else []
        more += [("r", "review.reply")] if self._conversations() else []
        return [
            ("v", "keys.review_range"),
            ("e", "script.suggest"),
            *files,
            ("f", "review.comment_on_file"),
            *more,
        ]

    def actions(self) -> Actions:
        if not self._width:  # Over a slow link, keys come in a batch, with no drawing between them.
            self.panes(_ANY_WIDTH)
        if not self._rows:
            return {"escape": self.close}
        far = len(self._rows)
        steps = {"up": -1, "k": -1, "down": 1, "j": 1, "pageup": -PAGE_STEP, "pagedown": PAGE_STEP}
        steps |= {" ": PAGE_STEP, "home": -far, "end": far}
        return {
            **{name: partial(self._move, step) for name, step in steps.items()},
            **dict.fromkeys(["enter", "c"], partial(self._comment, CommentText)),
            **dict.fromkeys(["escape", "left", "l"], self._leave),
            "e": partial(self._comment, Suggestion),
            "v": self._toggle_range,
            "a": self._toggle_all,
            "f": self._comment_on_file,
            "r": self._reply,
            "[": partial(self._to_file, -1),
            "]": partial(self._to_file, 1),
        }

    def _lay_out(self, width: int) -> None:
        below: dict[int, list[Line]] = {}
        for each in self._conversations():
            if each.place and each.place.rows:
                lines = conversation_lines(each, self.t, width - 4)
                below.setdefault(each.place.rows[1], []).extend(prefixed([("", "    ")], lines))
        for comment, told in self.answer.comments:
            if comment.rows:
                lines = comment_lines(told, self.t, width - 4, with_file=False)
                below.setdefault(comment.rows[1], []).extend(prefixed([("", "    ")], lines))
        self._all, self._spans = [], []
        for drawn in self._rows:
            start = len(self._all)
            self._all += [*marked([*drawn.above, *drawn.lines], " "), *below.get(drawn.row.at, ())]
            self._spans.append(range(start, len(self._all)))

    def _chosen(self) -> range:
        anchor = self.cursor if self._anchor is None else self._anchor
        return range(min(anchor, self.cursor), max(anchor, self.cursor) + 1)

    def _move(self, step: int) -> None:
        self.cursor = max(0, min(len(self._rows) - 1, self.cursor + step))

    def _to_file(self, step: int) -> None:
        rows = self._rows
        starts = [at for at, each in enumerate(rows) if not at or each.file is not rows[at - 1].file]
        self.cursor = next((at for at in starts[::step] if (at - self.cursor) * step > 0), self.cursor)

    def _toggle_range(self) -> None:
        self._anchor = self.cursor if self._anchor is None else None

    def _toggle_all(self) -> None:
        self._shows_all, self._width, self._anchor = not self._shows_all, 0, None

    def _conversations(self) -> tuple[Conversation, ...]:
        return (self.answer.question.previous or Previous()).conversations

    def _comment_on_file(self) -> None:
        content, file = self.answer.question.content, self._rows[self.cursor].file
        index = next(at for at, each in enumerate(files_of(content) if content else ()) if each is file)
        there = (
            x for x in self.answer.entry.comments if (x.file, x.quote, x.reply_to) == (index, None, None)
        )
        self.open(CommentText(self.flow, next(there, Comment(os.urandom(4).hex(), file=index))))

    def _reply(self) -> None:
        """Answer the conversation at the cursor, or else go to the next."""
        ends = {x.place.rows[1]: x for x in self._conversations() if x.place and x.place.rows}
        found = [at for at, each in enumerate(self._rows) if each.row.at in ends]
        if self.cursor not in found:
            self.cursor = next((at for at in found if at > self.cursor), next(iter(found), self.cursor))
            return
        conversation = ends[self._rows[self.cursor].row.at]
        last = conversation.messages[-1].id
        new = replace(conversation.place or Comment(""), id=os.urandom(4).hex(), reply_to=last)
        self.open(
            CommentText(self.flow, next((x for x in self.answer.entry.comments if x.reply_to == last), new))
        )

    def _leave(self) -> None:
        if self._anchor is None:
            self.close()
        self._anchor = None

    def _comment(self, field: type["CommentText"]) -> None:
        """Edit the comment that ends at the cursor, or else start one."""
        chosen = [self._rows[index] for index in self._chosen()]
        if chosen[0].file is not chosen[-1].file or chosen[0].hunk != chosen[-1].hunk:
            raise Refusal("refusal.across_hunks")
        kinds = {each.row.kind for each in chosen}
        is_old = "removed" in kinds and "added" not in kinds
        kept = [each.row.at for each in chosen if each.row.is_on("old" if is_old else "new")]
        span, is_range = (kept[0], kept[-1]), self._anchor is not None
        there = (
            x
            for x in self.answer.entry.comments
            if x.rows and (x.rows == span if is_range else x.rows[1] == span[1])
        )
        new = Comment(os.urandom(4).hex(), rows=span, side="old" if is_old else None)
        self._anchor = None
        self.open(field(self.flow, next(there, new)))


class CommentText(Remark[ReviewAnswer]):
    """A comment under the lines that it is on. With nothing in it, it is no longer in the entry."""

    def __init__(self, flow: Flow, comment: Comment) -> None:
        super().__init__(flow)
        self._comment = comment
        self.reported = report(self.answer.question, comment) or {}

    @property
    def comment(self) -> Comment:
        """As the draft has it, which a page may have changed."""
        return next((x for x in self.answer.entry.comments if x.id == self._comment.id), self._comment)

    def save(self, comment: Comment) -> None:
        """Put it in the entry in place of its earlier self."""
        self._comment = comment
        others = tuple(x for x in self.answer.entry.comments if x.id != comment.id)
        is_empty = not comment.text and comment.suggestion is None
        self.flow.change(comments=others if is_empty else (*others, comment))

    def read(self) -> str:
        return self.comment.text

    def write(self, text: str) -> None:
        self.save(replace(self.comment, text=text))

    def title(self) -> Line:
        return [("", self.t("script.comment"))]

    def heading(self, width: int) -> Pane:
        quote = prefixed(
            [(DIM, "▎ ")],
            wrap([("", with_codes(self.reported.get("quote", "")))], width - 2, exact=True),
            [(DIM, "▎ ")],
        )
        return Pane().show(
            [*wrap([("bold", where(self.reported, self.t))], width), *quote * ("quote" in self.reported)]
        )


class Suggestion(CommentText):
    """What should stand in place of the lines. It starts out as they are."""

    def read(self) -> str:
        suggestion = self.comment.suggestion
        return str(self.reported["quote"]) if suggestion is None else suggestion

    def write(self, text: str) -> None:
        self.save(replace(self.comment, suggestion=None if text == self.reported["quote"] else text))

    def title(self) -> Line:
        return [("", self.t("script.suggestion"))]
