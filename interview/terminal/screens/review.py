"""The review: every answer, what is wrong with it, and the way to submit."""

from collections.abc import Callable
from functools import partial

from interview.model.answer import AnyAnswer
from interview.model.draft import comment_of
from interview.terminal.drawing.lines import ACCENT, BAD, DIM, GOOD, WARNING, Line, hang, paragraph, shorten
from interview.terminal.drawing.markup import gist, label
from interview.terminal.drawing.panes import Pane
from interview.terminal.flow import Flow
from interview.terminal.screens.base import Hint, Screen
from interview.terminal.screens.choice import LEAP
from interview.terminal.screens.files import file_lines


class Review(Screen):
    """The cursor starts on Submit, below the answers. On an answer, `enter` goes back to its question."""

    def __init__(self, flow: Flow) -> None:
        super().__init__(flow)
        self._cursor = flow.review
        self._drawn: dict[int, tuple[object, list[Line]]] = {}
        self._show_first_problem()

    def panes(self, width: int) -> list[Pane]:
        lines: list[Line] = []
        focus = None
        for number, (at, row) in enumerate(self.flow.asked().items(), 1):
            state = (number, at == self._cursor, width)
            if self._drawn.get(at, (None,))[0] != (row.item, state):
                self._drawn[at] = ((row.item, state), self._answer(row, *state))
            if at == self._cursor:
                focus = range(len(lines), len(lines) + len(self._drawn[at][1]))
            lines += self._drawn[at][1]
        own = "" if focus else f"bold {ACCENT}"
        submit = [(own, "  " if focus else "> "), (own, self.t("page.submit"))]
        return [
            Pane().show(self._title(width)),
            self.pane.show(lines, focus),
            Pane().show(self._comment(width)),
            Pane().show([submit]),
        ]

    def hints(self) -> list[Hint]:
        on_submit = self._cursor == self.flow.review
        enter = ("enter", "page.submit" if on_submit else "picker.edit")
        return [("↑/↓", "picker.navigate"), enter, ("ctrl+c", "page.cancel")]

    def extras(self) -> list[Hint]:
        unanswered = [("u", "picker.unanswered")] if self.flow.unanswered() else []
        return [*unanswered, ("c", "picker.comment")]

    def actions(self) -> dict[str, Callable[[], object]]:
        steps = {"up": -1, "k": -1, "down": 1, "j": 1, "pageup": -LEAP, "pagedown": LEAP}
        steps |= {"home": -self.flow.review - 1, "end": self.flow.review + 1}
        return {"enter": self._enter, **{name: partial(self._move, step) for name, step in steps.items()}}

    def _move(self, step: int) -> None:
        stops = [*self.flow.asked(), self.flow.review]
        to = sum(stop < self._cursor for stop in stops) + step
        self._cursor = stops[to % len(stops) if abs(step) == 1 else max(0, min(len(stops) - 1, to))]

    def _enter(self) -> None:
        if self._cursor == self.flow.review:
            self.flow.submit()
            self._show_first_problem()
        else:
            self.flow.revisit(self._cursor)

    def _problems(self) -> list[int]:
        return [at for at, row in self.flow.asked().items() if row.problem()]

    def _show_first_problem(self) -> None:
        if self.flow.refused:
            self._cursor = next(iter(self._problems()), self.flow.review)

    def _title(self, width: int) -> list[Line]:
        if self.flow.refused and self._problems():
            return paragraph(self.t("script.problems"), width, f"bold {BAD}", 0)
        return paragraph(self.t("picker.review"), width, "bold", 0)

    def _answer(self, row: AnyAnswer, number: int, focused: bool, width: int) -> list[Line]:
        answer, own = row, f"bold {ACCENT}" if focused else ""
        lead = f"{'>' if focused else ' '} {number:>{len(str(self.flow.review))}}. "
        width -= len(lead)
        lines = shorten([(own, gist(row.question.question))], width)
        summary = answer.summary(self.t)
        if text := "".join(text for _, text in label(summary.one_line)):
            untouched = [(DIM, f"  ({self.t('picker.untouched')})")] if row.how == "default" else []
            lines += shorten([(GOOD, text), *untouched], width, 3)
        for note in answer.response().notes.values():
            lines += shorten([(WARNING, "✎ "), ("italic", note)], width)
        lines += [line[1:] for line in file_lines(answer.item.files, width + 2)]
        if problem := answer.problem():
            lines += paragraph(f"! {self.t.explain(problem)}", width, BAD, 0)
        elif not answer.given():
            lines += paragraph(self.t("snapshot.skipped"), width, DIM, 0)
        return hang([(own or DIM, lead)], lines)

    def _comment(self, width: int) -> list[Line]:
        comment = comment_of(self.flow.interview.draft.items())
        line = [(DIM, f"{self.t('picker.comment')}: "), ("italic", comment)]
        return hang([("", "  ")], shorten(line, width - 2, 3)) if comment.strip() else []
