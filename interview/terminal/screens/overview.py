"""The last screen: every answer, what is wrong with it, and the way to submit."""

from functools import partial

from interview.markup.markdown import split_question
from interview.model.answer import AnyAnswer
from interview.model.draft import comment_of
from interview.terminal.drawing.lines import (
    ACCENT,
    BAD,
    DIM,
    GOOD,
    WARNING,
    Line,
    paragraph,
    plain,
    prefixed,
    shorten,
    wrap,
)
from interview.terminal.drawing.markdown import inline
from interview.terminal.drawing.panes import Pane
from interview.terminal.flow import Flow
from interview.terminal.screens.base import PAGE_STEP, Actions, Hint, Screen, moved

MAX_REMARKS = 10
"""How many of an answer's notes and attachments are listed."""


class Overview(Screen):
    """The cursor starts on Submit, below the answers. On an answer, `enter` goes back to its question."""

    def __init__(self, flow: Flow, *, on_enough: bool = False) -> None:
        super().__init__(flow)
        self._buttons = {flow.end: "page.submit"}
        if flow.client.state.round:
            self._buttons[flow.end + 1] = "picker.enough"
        self._cursor = flow.end + (on_enough or flow.wants_enough)
        self._drawn: dict[int, tuple[object, list[Line]]] = {}
        if not on_enough:
            self._show_first_problem()

    def panes(self, width: int) -> list[Pane]:
        lines: list[Line] = []
        focus = None
        for number, (at, answer) in enumerate(self.flow.asked().items(), 1):
            state = (number, at == self._cursor, self.flow.objection(answer), width)
            if self._drawn.get(at, (None,))[0] != (answer.item, state):
                self._drawn[at] = (
                    (answer.item, state),
                    self._answer_lines(answer, number, at == self._cursor, width),
                )
            if at == self._cursor:
                focus = range(len(lines), len(lines) + len(self._drawn[at][1]))
            lines += self._drawn[at][1]
        return [
            Pane().show(self._title(width)),
            self.pane.show(lines, focus),
            Pane().show(self._comment(width)),
            Pane().show([line for at in self._buttons for line in self._button(at, width)]),
        ]

    def hints(self) -> list[Hint]:
        enter = ("enter", "page.submit" if self._cursor in self._buttons else "picker.edit")
        return [("↑/↓", "picker.navigate"), enter, ("ctrl+c", "page.cancel")]

    def extras(self) -> list[Hint]:
        unanswered = [("u", "picker.unanswered")] if self.flow.counts()["open"] else []
        return [*unanswered, ("c", "picker.comment")] if self.flow.takes_remarks else unanswered

    def actions(self) -> Actions:
        steps = {"up": -1, "k": -1, "down": 1, "j": 1, "pageup": -PAGE_STEP, "pagedown": PAGE_STEP}
        steps |= {"home": -self.flow.end - 2}
        moves = {name: partial(self._move, step) for name, step in steps.items()}
        return {"enter": self._enter, "end": self._go_to_submit, **moves}

    def _move(self, step: int) -> None:
        stops = [*self.flow.asked(), *self._buttons]
        self._cursor = stops[moved(sum(stop < self._cursor for stop in stops), step, len(stops))]

    def _go_to_submit(self) -> None:
        self._cursor = self.flow.end + self.flow.wants_enough

    def _enter(self) -> None:
        if self._cursor in self._buttons:
            self.flow.submit(enough=self._cursor > self.flow.end)
            self._show_first_problem()
        else:
            self.flow.revisit(self._cursor)

    def _problems(self) -> list[int]:
        return [at for at, answer in self.flow.asked().items() if self.flow.problem(answer)]

    def _show_first_problem(self) -> None:
        if self.flow.refused:
            self._cursor = next(iter(self._problems()), self._cursor)

    def _title(self, width: int) -> list[Line]:
        if self.flow.refused and self._problems():
            return paragraph(self.t("script.problems"), width, f"bold {BAD}", 0)
        return paragraph(self.t("picker.review"), width, "bold", 0)

    def _button(self, at: int, width: int) -> list[Line]:
        style = f"bold {ACCENT}" if at == self._cursor else ""
        return prefixed(
            [(style, "> " if style else "  ")], wrap([(style, self.t(self._buttons[at]))], width - 2)
        )

    def _answer_lines(self, answer: AnyAnswer, number: int, focused: bool, width: int) -> list[Line]:
        own, summary = f"bold {ACCENT}" if focused else "", answer.summary(self.t)
        lead = f"{'>' if focused else ' '} {number:>{len(str(self.flow.end))}}. "
        width, problem = width - len(lead), self.flow.problem(answer)
        heading, body = (text[:1000] for text in split_question(answer.question))
        lines = shorten([(own, plain(inline(heading)) or " ".join(body.split()))], width)
        if (text := summary.one_line) and answer.how == "default":
            lines += shorten([(DIM, f"({self.t('picker.untouched')})  {text}")], width, 3)
        elif text:
            lines += shorten([("" if problem else GOOD, text)], width, 3)
        elif (
            answer.progress == "answered"
            and answer.empty_is_answer
            and answer.touched
            and not answer.deferred
        ):
            lines += paragraph(self.t("picker.none"), width, GOOD, 0)
        for remark in summary.remarks[:MAX_REMARKS]:
            lines += shorten(
                [(WARNING, remark.label and f"{remark.label}: "), ("italic", remark.text)], width, 2
            )
        if (hidden := len(summary.remarks) - MAX_REMARKS) > 0:
            lines += paragraph(self.t("picker.more", count=hidden), width, DIM, 0)
        if problem:
            lines += paragraph(f"! {problem}", width, BAD, 0)
        elif answer.progress == "open":
            lines += paragraph(self.t("snapshot.skipped"), width, DIM, 0)
        return prefixed([(own or DIM, lead)], lines)

    def _comment(self, width: int) -> list[Line]:
        comment = comment_of(self.flow.client.draft)
        line = [(DIM, f"{self.t('picker.comment')}: "), ("italic", comment)]
        return prefixed([("", "  ")], shorten(line, width - 2, 3)) if comment.strip() else []
