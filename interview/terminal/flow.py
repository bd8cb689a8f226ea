"""Where the person is in the form, and the steps that lead on from there."""

from collections import Counter

from msgspec.structs import replace

from interview.model import evaluation
from interview.model.answer import AnyAnswer, Progress
from interview.model.draft import Draft, Entry, comment_of
from interview.terminal.client import Client


class Flow:
    """`at` is the index of a question in the form. `end`, the index after the last, is the overview."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.t = client.t
        self.end = len(client.form.questions)
        self.at = 0
        self.message = ""
        """What went wrong with the last key."""
        self.refused = False
        """Whether a submit has been refused."""
        self.wants_enough = False
        """Whether that submit was "Enough", which is then the default for the next."""
        self._objections: dict[str, tuple[Entry, str]] = {}
        """What the caller said at the last submit, by question id, with the entry that it was about."""
        self._asked_if_blank = False
        self._reviewed: set[int] = set()
        self._draft: Draft | None = None
        self._answers: list[AnyAnswer] = []
        self._progress: dict[int, Progress] = {}
        self._go_to_last_edit()

    def answers(self) -> list[AnyAnswer]:
        """Every question and panel, hidden or not."""
        if self.client.draft is not self._draft:
            self._draft = self.client.draft
            self._answers = evaluation.evaluate(self.client.form, self._draft)
            self._progress = {at: answer.progress for at, answer in self.asked().items()}
        return self._answers

    def here(self) -> AnyAnswer:
        """The current question. Not for the overview."""
        return self.answers()[self.at]

    def shown(self) -> dict[int, AnyAnswer]:
        """The questions and panels that show, by index."""
        return {at: answer for at, answer in enumerate(self.answers()) if answer.visible}

    def asked(self) -> dict[int, AnyAnswer]:
        """The questions that show and take an answer, by index."""
        return {at: answer for at, answer in self.shown().items() if answer.question.takes_answer}

    def counts(self) -> Counter[Progress]:
        """How many of those are open, at their default, and answered."""
        self.answers()
        return Counter(self._progress.values())

    def objection(self, answer: AnyAnswer) -> str:
        """What the caller has against this answer, until it is changed or the next submit."""
        entry, message = self._objections.get(answer.original.id, (None, ""))
        return message if entry == answer.entry else ""

    def problem(self, answer: AnyAnswer) -> str:
        """Why this answer can't be submitted, or nothing."""
        refusal = answer.problem()
        return self.t.explain(refusal) if refusal else self.objection(answer)

    @property
    def takes_remarks(self) -> bool:
        """Whether notes, files and comments would reach the caller."""
        return self.client.state.audience != "program"

    def can_defer(self) -> bool:
        """Whether the current question may be asked back, or left to the agent."""
        deferrable = self.client.state.deferrable
        return self.at in self.asked() and (
            deferrable == "all" or (deferrable == "optional" and not self.here().question.required)
        )

    def forward(self) -> None:
        """Go to the next question. After an edit from the overview, only to one that the edit brought up."""
        ahead = (at for at in self.shown() if at > self.at and at not in self._reviewed)
        self.at = next(ahead, self.end)

    def back(self) -> None:
        """Go to the question before."""
        self._reviewed = set()
        self.at = max((at for at in self.shown() if at < self.at), default=self.at)

    def revisit(self, at: int) -> None:
        """Go from the overview to a question."""
        self.at, self._reviewed = at, set(self.shown())

    def go_to_open(self) -> None:
        """Go to the next open question, wrapping round at the end. With none, to the overview."""
        gaps = (at for at, answer in self.asked().items() if answer.progress == "open")
        self.at, self._reviewed = min(gaps, key=lambda at: (at <= self.at, at), default=self.end), set()

    def go_to_overview(self) -> None:
        """Go to the list of all answers."""
        self.at = self.end

    def change(self, **fields: object) -> None:
        """Set fields of the current question's entry. Whether it counts as touched is one of them."""
        answer = self.here()
        if (entry := replace(answer.entry, **fields)) != answer.entry:
            self.client.enter(answer.original.id, entry)

    def accept(self) -> None:
        """Keep the answer and go on, unless something is wrong with it. A lone question is submitted."""
        answer = self.here()
        if answer.question.takes_answer and (problem := answer.problem()):
            raise problem
        if answer.how == "default" and answer.given():
            self.change(touched=True)
        if self.end == 1:
            self.submit(enough=self.wants_enough)
        else:
            self.forward()

    def submit(self, *, enough: bool = False) -> None:
        """Complete the interview, or else show what to mend. A form with nothing in it asks once."""
        if not enough and not self._asked_if_blank and self._is_blank():
            self.at, self._asked_if_blank, self.message = self.end, True, self.t("picker.blank")
        elif problems := self.client.submit(enough=enough):
            self.at, self.refused, self.wants_enough = self.end, True, enough
            asked = {answer.original.id: answer for answer in self.asked().values()}
            sound = (id for id in problems if id in asked and not asked[id].problem())
            self._objections = {id: (asked[id].entry, problems[id]) for id in sound}
            self.message = " ".join(problems[id] for id in problems if id not in asked)

    def _is_blank(self) -> bool:
        asked = self.asked().values()
        is_unanswered = all(x.progress == "open" and not (x.problem() or x.given()) for x in asked)
        return bool(asked) and is_unanswered and not comment_of(self.client.draft).strip()

    def _go_to_last_edit(self) -> None:
        self.at = max((at for at, answer in self.asked().items() if answer.item.edited), default=self.at)
