"""Making the one report that serves the JSON, the model's text and the Python objects."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from interview.model import text
from interview.model.answer import AnyAnswer
from interview.model.draft import COMMENT, EMPTY, Draft, comment_of
from interview.model.evaluation import as_reported
from interview.model.form import Form
from interview.model.last_time import LastTime
from interview.model.outcome import Outcome, Status


class Ending(Struct, frozen=True):
    """How an interview ended."""

    status: Status
    reason: str = ""
    """What the person wrote as they cancelled."""
    closed: bool = False
    """It is cancelled only in that its window or its last tab was closed."""
    enough: bool = False
    is_last: bool = False
    """Its answer ends its thread."""
    unattended: bool = False
    """It timed out at once, since the settings say that nobody is there."""
    failed: bool = False
    """It is aborted since its page couldn't be made."""

    @property
    def cause(self) -> str:
        """The status, or what is more exact."""
        return next((name for name in ("unattended", "closed", "failed") if getattr(self, name)), self.status)


def report(
    id: str,
    ending: Ending,
    form: Form,
    draft: Draft,
    *,
    repairs: Sequence[str] = (),
    round: int | None = None,
    last_times: Mapping[str, LastTime] | None = None,
    recovery: str | None = None,
    snapshot: str | None = None,
) -> Outcome:
    """The outcome of an interview that ends now, with this draft."""
    completed = ending.status == "completed"
    answers = [
        answer
        for answer in as_reported(form, draft)
        if answer.question.takes_answer and (completed or _is_work(answer, draft))
    ]
    responses = [msgspec.to_builtins(answer.response()) for answer in answers]
    comment = comment_of(draft) if completed or draft.get(COMMENT, EMPTY).edited else ""
    outcome = Outcome(
        id=id,
        status=ending.status,
        answers={response["id"]: response["value"] for response in responses} if completed else None,
        responses=responses if completed else [],
        comment="\n\n".join(part for part in (ending.reason, comment) if part.strip()) or None,
        draft=[] if completed else responses,
        recovery=recovery,
        snapshot=snapshot,
        repairs=list(repairs),
        text="",
        round=round,
        enough=ending.enough,
    )
    outcome.text = text.describe(outcome, form, answers, ending.cause, last_times or {})
    return outcome


def with_stale(outcome: Outcome, ids: Sequence[str]) -> Outcome:
    """The outcome, saying that these questions showed something which has since changed."""
    if not ids or any("stale" in each for each in outcome.responses):
        return outcome
    responses = [{**each, "stale": True} if each["id"] in ids else each for each in outcome.responses]
    said = f"{text.describe_stale(ids)}\n\n{outcome.text}"
    return msgspec.convert(asdict(outcome) | {"responses": responses, "text": said}, Outcome)


def still_open(id: str, url: str) -> dict[str, Any]:
    """The result that a command or a host gives before the end."""
    return {"id": id, "status": "open", "url": url, "text": text.describe_open(id, url)}


def _is_work(answer: AnyAnswer, draft: Draft) -> bool:
    """Whether an unfinished interview lists it. A question that was merely passed over isn't listed."""
    says_something = answer.touched or answer.deferred or answer.has_remarks() or not answer.visible
    return draft.get(answer.original.id, EMPTY).edited and says_something
