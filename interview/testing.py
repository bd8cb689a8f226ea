"""A scripted person, for the tests of programs that ask."""

import atexit
import shutil
import tempfile
import threading
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from interview.api import calls
from interview.forms import loading
from interview.forms.loading import Questionnaire
from interview.languages import Translator
from interview.model.answer import AnyAnswer
from interview.model.draft import EMPTY, Draft
from interview.model.evaluation import as_reported, evaluate, problems
from interview.model.form import Form
from interview.model.outcome import Outcome
from interview.model.report import Ending, report
from interview.system.errors import Refusal, UsageError

__all__ = ["person"]

_Reply = Mapping[str, Any] | None


class _Person:
    """Gives each interview the next reply."""

    def __init__(self, replies: Iterable[_Reply]) -> None:
        self.asked: list[dict[str, Any]] = []
        """The forms so far, each as `interview.check` gives it."""
        self._replies = deque(replies)
        self._rounds: Counter[str] = Counter()
        self._outcomes: dict[str, Outcome] = {}
        self._answers: dict[str, dict[str, AnyAnswer]] = {}
        self._keys: dict[str, tuple[Form, Outcome]] = {}
        self._lock = threading.Lock()

    def _answer(self, questionnaire: Questionnaire, key: str | None) -> Outcome:
        form, outcome = self._keys.get(key or "", (questionnaire.form, None))
        if form != questionnaire.form:
            raise UsageError(f"The key {key!r} belongs to an interview which has other questions.")
        if outcome is None or outcome.status != "completed":
            outcome = self._reply(questionnaire)
        elif questionnaire.validate:
            questionnaire.validate(self._answers[outcome.id])
        self._outcomes[outcome.id] = outcome
        if key:
            self._keys[key] = (form, outcome)
        return outcome

    def _result(self, id: str) -> Outcome:
        if id not in self._outcomes:
            raise UsageError(f"person() has answered no interview with the id {id!r}.")
        return self._outcomes[id]

    def _reply(self, call: Questionnaire) -> Outcome:
        form, repairs = call.form, call.repairs
        with self._lock:
            self.asked.append(loading.check(call))
            number, round = len(self.asked), None
            if not self._replies:
                heading = form.title or form.questions[0].heading
                raise UsageError(f"person() has no reply left for interview {number}, {heading!r}.")
            reply = self._replies.popleft()
            if form.thread:
                round = self._rounds[form.thread] = self._rounds[form.thread] + 1
        ending = Ending("cancelled" if reply is None else "completed")
        draft = call.draft if reply is None else _submit(call, call.as_values(reply), number)
        self._answers[f"{number:08x}"] = {each.original.id: each for each in as_reported(form, draft)}
        return report(f"{number:08x}", ending, form, draft, repairs=repairs, round=round)


@contextmanager
def person(*replies: _Reply) -> Iterator[_Person]:
    """Inside this block each interview, in any thread or task, takes the next reply and opens nothing.

    A reply is a dict of values by question id, as a result gives them, or None to cancel. A question that
    it leaves out stays untouched. A reply that no person could submit raises `InterviewError`.
    """
    if not all(reply is None or isinstance(reply, Mapping) for reply in replies):
        raise UsageError("Each reply must be a dict of answers by id, or None to cancel.")
    scripted, outer = _Person(replies), calls.own_stand_in.get()
    calls.stand_ins.append(scripted)
    calls.own_stand_in.set(scripted)
    try:
        yield scripted
    finally:
        calls.own_stand_in.set(outer)  # Not `reset`, since a fixture may end in another context.
        calls.stand_ins.remove(scripted)


def _submit(call: Questionnaire, reply: Mapping[str, Any], number: int) -> Draft:
    """The draft that gives these values, once it has passed every check of a real submit."""
    form, draft, t = call.form, dict(call.draft), Translator("en")
    questions = {question.id: question for question in form.questions if question.takes_answer}
    found = {
        id: f"No such question. The ids are {', '.join(questions)}." for id in reply if id not in questions
    }
    for id, value in reply.items():
        if id in questions:
            answer = questions[id].answer(EMPTY)
            try:
                item = answer.item_for(value)
                draft[id] = replace(item, entry=item.entry and answer.accept(item.entry))
            except Refusal:
                found[id] = f"This {questions[id].type} question can't give {value!r}."
    draft = _with_outputs(form, draft)
    answers = {each.original.id: each for each in evaluate(form, draft) if each.question.takes_answer}
    for id, answer in answers.items():
        if not answer.visible and reply.get(id) not in (None, []):
            found.setdefault(id, "Its condition doesn't hold, so it isn't asked.")
    found = found or {id: t.explain(refusal) for id, refusal in problems(form, draft).items()}
    if not found and call.validate:
        found = dict(call.validate(answers))
    if found:
        lines = (f"- {id}: {text}" if str(id).strip() else f"- {text}" for id, text in found.items())
        raise UsageError("\n".join([f"Nobody could submit reply {number}:", *lines]))
    return draft


def _with_outputs(form: Form, draft: Draft) -> Draft:
    """With the files that a submit makes, such as a secret's. They last until the process exits."""
    done = dict(draft)
    for answer in evaluate(form, draft):
        paths = dict(answer.item.outputs)
        for output in answer.outputs():
            if (data := output.make()) is None:
                continue
            folder = tempfile.mkdtemp(prefix="interview-test-")
            atexit.register(shutil.rmtree, folder, ignore_errors=True)
            path = Path(folder, Path(output.name).name)
            path.touch(0o600)
            path.write_bytes(data)
            paths[output.name] = str(path)
        if paths:
            done[answer.original.id] = replace(answer.item, outputs=paths)
    return done
