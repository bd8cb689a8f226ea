"""Where the person is in the form, and the steps that lead on from there."""

from msgspec.structs import replace

from interview.languages import Translator
from interview.model import evaluation
from interview.model.answer import AnyAnswer
from interview.model.draft import Draft, Entry, Item
from interview.question_types.choice import ChoiceEntry
from interview.runtime.editing import stamped
from interview.runtime.interview import Interview

PAGE = "terminal"
"""The picker's name among the pages of an interview."""


class Flow:
    """`at` is the place of a question in the form. The place after the last question is the review."""

    def __init__(self, interview: Interview, t: Translator) -> None:
        self.interview = interview
        self.t = t
        self.review = len(interview.form.questions)
        self.at = 0
        self.message = ""
        """What went wrong with the last key."""
        self.refused = False
        """Whether a submit has been refused."""
        self._reviewed: set[int] = set()
        self._draft: Draft | None = None
        self._every: list[AnyAnswer] = []
        self._rows: dict[int, AnyAnswer] = {}
        self._take_up()

    def rows(self) -> dict[int, AnyAnswer]:
        """The questions and panels that show, by their places."""
        draft = self.interview.draft.items()
        if draft != self._draft:
            self._draft, self._every = draft, evaluation.evaluate(self.interview.form, draft)
            self._rows = {at: row for at, row in enumerate(self._every) if row.visible}
        return self._rows

    def here(self) -> AnyAnswer:
        """The current question, even if a page has just hidden it. Not for the review."""
        self.rows()
        return self._every[self.at]

    def asked(self) -> dict[int, AnyAnswer]:
        """The questions that show and take an answer, by their places."""
        return {at: row for at, row in self.rows().items() if row.question.takes_answer}

    def unanswered(self) -> list[int]:
        """The places of the questions that have no answer."""
        return [at for at, row in self.asked().items() if not row.given()]

    def forward(self) -> None:
        """Go to the next question. After an edit from the review, only to one that the edit brought up."""
        ahead = (at for at in self.rows() if at > self.at and at not in self._reviewed)
        self.at = next(ahead, self.review)

    def back(self) -> None:
        """Go to the question before."""
        self._reviewed = set()
        self.at = max((at for at in self.rows() if at < self.at), default=self.at)

    def revisit(self, at: int) -> None:
        """Go from the review to a question."""
        self.at, self._reviewed = at, set(self.rows())

    def seek_unanswered(self) -> None:
        """Go to the next question with no answer, wrapping round at the end. With none, to the review."""
        places, self._reviewed = self.unanswered(), set()
        self.at = min(places, key=lambda at: (at <= self.at, at), default=self.review)

    def seek_review(self) -> None:
        """Go to the review."""
        self.at = self.review

    def restore(self) -> None:
        """Accept the offer of an earlier draft, if there is one."""
        if self.interview.offer:
            self.interview.restore()
            self._take_up()

    def enter(self, id: str, entry: Entry) -> None:
        """Save a question's controls."""
        self.interview.draft.enter(id, replace(entry, at=0, touched=True), by=PAGE)

    def accept(self) -> None:
        """Keep the answer and go on, unless something is wrong with it. A lone question needs no review."""
        row = self.here()
        if row.question.takes_answer and (problem := row.problem()):
            raise problem
        if row.how == "default":
            self.enter(row.original.id, row.entry)
        if self.review == 1:
            self.submit()
        else:
            self.forward()

    def skip(self) -> None:
        """Go on with nothing picked and nothing prefilled. What the person typed or attached stays."""

        def cleared(answer: AnyAnswer) -> Item:
            if answer.touched and not isinstance(answer.entry, ChoiceEntry):
                return answer.item
            blank = {"picks": (), "write_in_picked": False} if isinstance(answer.entry, ChoiceEntry) else {}
            entry = replace(answer.entry, **blank) if blank else answer.entry_type()
            return replace(answer.item, entry=stamped(replace(entry, touched=False), answer))

        if (row := self.here()).question.takes_answer:
            self.interview.draft.update(row.original.id, cleared, by=PAGE)
        self.forward()

    def submit(self) -> None:
        """Complete the interview, or else show what to mend."""
        if self.interview.submit():
            self.at, self.refused = self.review, True

    def _take_up(self) -> None:
        """If the draft holds earlier work, go to the last question that the person touched."""
        touched = (at for at, row in self.asked().items() if row.touched)
        self.at = max(touched, default=self.at)
