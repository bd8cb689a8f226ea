"""An outcome in words, for a model to read. Always in English, and each thing only once."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from interview.languages import Translator
from interview.model.answer import AnyAnswer
from interview.model.form import Form
from interview.model.last_time import LastTime
from interview.model.outcome import Outcome
from interview.model.response import Line, Summary
from interview.system.text import printable

_NO_APPROVAL = "Nothing was submitted, and this is no approval: don't go ahead as if it had been answered."
_OPENINGS = {
    "completed": "The person submitted the form.",
    "cancelled": f"The person cancelled the form. {_NO_APPROVAL}",
    "closed": f"The form's window or tab was closed. {_NO_APPROVAL}",
    "timeout": f"The form timed out. {_NO_APPROVAL} Don't ask again unless the person prompts you to.",
    "unattended": (
        "Nobody is there to answer: the setting `unattended` is on, so the form was not shown. "
        f"{_NO_APPROVAL} Don't ask again."
    ),
    "aborted": f"The interview was aborted before the person finished. {_NO_APPROVAL}",
    "failed": f"The form couldn't be shown, through a fault in agent-interview. {_NO_APPROVAL}",
}
# Answers that the person did nothing to share a line.
_UNTOUCHED = {
    "default": "Defaults that the person submitted untouched",
    "skipped": "Skipped, with no answer",
    "hidden": "Hidden by their conditions, so not asked",
}


def describe(
    outcome: Outcome, form: Form, answers: Sequence[AnyAnswer], cause: str, last_times: Mapping[str, LastTime]
) -> str:
    """The whole outcome. `answers` are those of its responses, or of its draft. `cause` is why it ended."""
    parts = [_OPENINGS[cause]]
    if outcome.draft:
        parts.append("Their unfinished draft follows. These are not answers:")
    parts += describe_answers(answers, outcome.comment, "Draft" if outcome.draft else "Answer")
    if outcome.status == "completed":
        parts += _changes(answers, last_times)
        parts += _next_steps(outcome, form, answers)
    if outcome.recovery:
        parts.append(
            f"If they want to go on, `interview resume {outcome.id}` brings the form back with their draft. "
            f"Recovery file: {outcome.recovery}"
        )
    if outcome.snapshot:
        parts.append(f"Snapshot: {outcome.snapshot}")
    if outcome.repairs:
        parts.append(format_field("Your questions needed these repairs", "\n" + "\n".join(outcome.repairs)))
    return printable("\n\n".join(parts))


def describe_stale(ids: Sequence[str]) -> str:
    """What leads the text of an outcome whose subject has changed."""
    return (
        f"Stale: what {', '.join(f'[{id}]' for id in ids)} showed has changed on disk since it was asked. "
        "The person hasn't seen it as it is now, so this approves nothing: have it reviewed again."
    )


def describe_open(id: str, url: str) -> str:
    """An interview that hasn't ended."""
    return (
        f"The form is still open, and nothing has been submitted yet. The person can answer at {url} "
        f"and `interview wait {id} --timeout 50` collects the result. Repeat that while the status is open."
    )


def describe_answers(answers: Sequence[AnyAnswer], comment: str | None, label: str) -> Iterator[str]:
    """A paragraph for each, and one for the comment on the whole form."""
    t = Translator("en")
    untouched: dict[str, list[str]] = {how: [] for how in _UNTOUCHED}
    for answer in answers:
        summary = answer.summary(t)
        if answer.how == "answered" or summary.remarks:
            yield "\n".join(_block(answer, summary, label))
        else:
            untouched[answer.how].append(_mention(answer, summary))
    for how, mentions in untouched.items():
        if mentions:
            yield format_field(_UNTOUCHED[how], "; ".join(mentions))
    if comment:
        yield format_field("The person's comment", comment)


def _block(answer: AnyAnswer, summary: Summary, label: str) -> Iterator[str]:
    # The author knows the rest of its own text, but not the assistant's rewording.
    shown = answer.question
    yield format_field(
        f"[{shown.id}]", shown.heading if shown.question == answer.original.question else shown.question, " "
    )
    if answer.how == "default":
        label = "Default, left untouched"
    if not summary.answer:
        is_none = answer.empty_is_answer and answer.touched and answer.how == "answered"
        yield "  The person chose none of the options." if is_none else "  No answer."
    elif len(summary.answer) == 1:
        yield format_field(f"  {label}", _brief(summary.answer[0]))
    else:
        yield f"  {label}:"
        yield from (format_field("  -", _brief(line), " ") for line in summary.answer)
    yield from (format_field(" ", format_line(line), " ") for line in summary.remarks)


def _mention(answer: AnyAnswer, summary: Summary) -> str:
    question = answer.original
    # An id that the author didn't choose may tell it nothing.
    name = f"[{question.id}] {question.heading}" if re.fullmatch(r"q\d+", question.id) else f"[{question.id}]"
    return f"{name} = {', '.join(map(_brief, summary.answer))}" if summary.answer else name


def _changes(answers: Sequence[AnyAnswer], last_times: Mapping[str, LastTime]) -> Iterator[str]:
    t, changed = Translator("en"), []
    for answer in answers:
        last = last_times.get(answer.original.id)
        if last and last.differs_from(answer, answer.summary(t).answer):
            where = f' in "{last.title}"' if last.title else ""
            default = "Today's is an untouched default. " if answer.how == "default" else ""
            changed.append(f"[{answer.original.id}] {default}On {last.date}{where} it was: {last.words(t)}")
    if changed:
        yield format_field(
            "Changed since the person last answered the same question", "\n".join(["", *changed]), ":"
        )


def _next_steps(outcome: Outcome, form: Form, answers: Sequence[AnyAnswer]) -> Iterator[str]:
    asked = ", ".join(f"[{each.original.id}]" for each in answers if each.entry.asked_back.strip())
    delegated = ", ".join(f"[{each.original.id}]" for each in answers if each.entry.delegated)
    if asked and outcome.enough:
        yield f"The person asked you something on {asked}. Answer it in your reply."
    elif asked:
        where = f' in the thread "{form.thread}"' if form.thread else ""
        yield (
            f"The person asked you something on {asked}, which has no answer yet. "
            f"Answer them in that question's context, and ask it again{where}."
        )
    if delegated:
        yield f"The person leaves {delegated} to you. Decide, and tell them what you chose."
    if outcome.enough:
        yield 'The person pressed "Enough". Ask no more questions, and go on with what you have.'
    elif form.thread and not (form.last or form.last_if):
        yield (
            f'This was round {outcome.round}. To ask more, use the thread "{form.thread}" again: '
            'mark the final one "last".'
        )
        yield from filter(None, (each.advice() for each in answers))


def _brief(line: Line) -> str:
    return format_line(replace(line, text=line.brief or line.text))


def format_line(line: Line) -> str:
    """One part of a summary, with its detail."""
    return f"{line.labelled} ({line.detail})" if line.detail else line.labelled


def format_field(name: str, text: str, separator: str = ": ") -> str:
    """A named text. Its further lines are indented, so that nobody's text can pass for another answer."""
    return f"{name}{separator}{text}".replace("\n", "\n      ")
