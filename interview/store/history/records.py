"""What the history keeps of an interview."""

import hashlib
from collections.abc import Sequence
from pathlib import PurePath
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct

from interview.languages import Translator
from interview.model.answer import AnyAnswer
from interview.model.form import Content, Form, Question
from interview.model.outcome import Outcome
from interview.model.response import How, Line
from interview.question_types.grid import Grid
from interview.question_types.options import WithOptions
from interview.question_types.review.subject import files_of, kind_of
from interview.store.files import Stored
from interview.store.history.words import fold
from interview.store.record import Record

MAX_DOCUMENT = 200_000
"""How many characters of a document are kept."""
_Time = Annotated[float, Meta(ge=0, lt=2**34)]


class Subject(Struct, frozen=True, omit_defaults=True):
    """What a question showed: the names of its files, and the text if it was a document. Code isn't kept."""

    names: list[str] = []
    text: str = ""


class PastAnswer(Struct, frozen=True, omit_defaults=True):
    """One question's summary, in English. Earlier releases kept none of the fields that have a default."""

    id: str
    question: str
    how: How
    answer: list[Line]
    remarks: list[Line]
    type: str = ""
    subject: Subject | None = None
    about: str = ""
    """See `abouts`."""


class PastInterview(Stored, frozen=True):
    """One submitted interview. Its two long parts are decoded only when they are needed."""

    id: str
    created: _Time
    project: str
    branch: str | None
    title: str
    thread: str | None
    asker: str | None
    comment: str | None
    searchable: str
    encoded_responses: Raw
    encoded_answers: Raw
    submitted: _Time | None = None

    @property
    def answered(self) -> float:
        """When it was submitted, or where that isn't known, asked."""
        return self.submitted or self.created

    def responses(self) -> list[dict[str, Any]]:
        """As in its result, but without the path of any upload or secret."""
        return msgspec.json.decode(self.encoded_responses, type=list[dict[str, Any]])

    def answers(self) -> list[PastAnswer]:
        """The questions that were shown, with their answers in words."""
        return msgspec.json.decode(self.encoded_answers, type=list[PastAnswer])

    def with_responses(self) -> list[tuple[PastAnswer, dict[str, Any]]]:
        """Each of its `answers`, with the response that it puts in words."""
        responses = {str(each.get("id")): each for each in self.responses()}
        return [(each, responses.get(each.id, {})) for each in self.answers()]


def past_of(
    record: Record, form: Form, outcome: Outcome, answers: Sequence[AnyAnswer], submitted: float | None
) -> PastInterview:
    """A completed interview, as it is kept."""
    paths = {path for a in answers for path in (*(f.path for f in a.item.files), *a.item.outputs.values())}

    def without_paths(value: object) -> object:
        if isinstance(value, list):
            return [each for each in value if without_paths(each) == each]
        return None if isinstance(value, str) and value in paths else value

    def lines(given: Sequence[Line]) -> list[Line]:
        return [
            Line(each.text, each.label, "" if any(path in each.detail for path in paths) else each.detail)
            for each in given
        ]

    t, about, shown = Translator("en"), abouts(form), []
    for answer in answers:
        if answer.visible and (question := answer.question).takes_answer:
            given, remarks = map(lines, answer.summary(t))
            more = question.type, _subject(question), about[question.id]
            shown.append(PastAnswer(question.id, question.question, answer.how, given, remarks, *more))
    texts = [record.title, form.thread, outcome.comment]
    for each in shown:
        texts += [each.id, each.question]
        texts += [f"{x.label} {x.text} {x.detail}" for x in each.answer + each.remarks]
        texts += [*each.subject.names, each.subject.text] if each.subject else []
    responses = [
        {**each, "value": without_paths(each["value"]), "attachments": []} for each in outcome.responses
    ]
    return PastInterview(
        id=record.id,
        created=record.created,
        submitted=submitted,
        project=record.scope,
        branch=record.branch,
        title=record.title,
        thread=form.thread,
        asker=form.asker,
        comment=outcome.comment,
        searchable=" ".join(dict.fromkeys(fold(" ".join(filter(None, texts))).split())),
        encoded_responses=Raw(msgspec.json.encode(responses)),
        encoded_answers=Raw(msgspec.json.encode(shown)),
    )


def abouts(form: Form) -> dict[str, str]:
    """For each question's id, a digest of what tells it from another of the same words, if anything does.

    "Is this right?" is another question of another plan, picture or set of rows. So is a second "Why?".
    """
    ids: dict[str, list[str]] = {}
    for question in form.questions:
        ids.setdefault(wording(question.question), []).append(question.id)

    def digest(question: Question) -> str:
        parts: list[object] = [question.content.source] if question.content else []
        parts += [PurePath(x.src).name if x.src and x.origin else x for x in question.media]
        parts += sorted(row.label for row in question.rows) if isinstance(question, Grid) else []
        if isinstance(question, WithOptions) and any(isinstance(x.value, bool) for x in question.options):
            parts += filter(None, [question.context])  # That is where "Go ahead?" says with what.
        parts += [question.id] if len(ids[wording(question.question)]) > 1 else []
        return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:16] if parts else ""

    return {question.id: digest(question) for question in form.questions}


def wording(question: str) -> str:
    """A question's text, without what differs when the same is asked again."""
    return " ".join(fold(question).split()).rstrip(" ?.:。")


def _subject(question: Question) -> Subject | None:
    pictures = question.media if question.type == "review" else ()
    names = [PurePath(each.origin).name for each in pictures if each.origin]
    if content := question.content:
        changed = [each.name for each in files_of(content)] if kind_of(content) == "diff" else []
        names += filter(None, changed if any(changed) else [content.file or content.title])
    text = content.source if content and _is_prose(content) else ""
    text = text if len(text) <= MAX_DOCUMENT else f"{text[:MAX_DOCUMENT]}…"
    return Subject(list(dict.fromkeys(names)), text) if names or text else None


def _is_prose(content: Content) -> bool:
    kind = content.lang or (PurePath(content.file).suffix[1:] if content.file else "text")
    return kind.lower() in ("md", "markdown", "mdx", "rst", "text", "txt")
