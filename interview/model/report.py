"""Making the one report that serves the JSON, the model's text and the Python objects."""

from collections.abc import Sequence
from typing import Any

from interview.model import text
from interview.model.draft import COMMENT, UNTOUCHED, Draft, comment_of
from interview.model.evaluation import Row, rows
from interview.model.form import Form
from interview.model.outcome import Ending, Outcome


def report(
    id: str,
    status: Ending,
    form: Form,
    draft: Draft,
    *,
    repairs: Sequence[str] = (),
    reason: str = "",
    recovery: str | None = None,
    snapshot: str | None = None,
) -> Outcome:
    """The outcome of an interview that ends now, with this draft."""
    completed = status == "completed"
    asked = (row for row in rows(form, draft) if row.takes_answer)
    responses = [respond(row) for row in asked if completed or row.answer.item.acted]
    comment = comment_of(draft) if completed or draft.get(COMMENT, UNTOUCHED).acted else ""
    outcome = Outcome(
        id=id,
        status=status,
        answers={response["id"]: response["value"] for response in responses} if completed else None,
        responses=responses if completed else [],
        comment="\n\n".join(part for part in (reason, comment) if part.strip()) or None,
        draft=[] if completed else responses,
        recovery=recovery,
        snapshot=snapshot,
        repairs=list(repairs),
        text="",
    )
    outcome.text = text.describe(
        outcome, {file.path: file.name for item in draft.values() for file in item.files}
    )
    return outcome


def still_open(id: str, url: str) -> dict[str, Any]:
    """The result that a command or a host gives before the end."""
    return {"id": id, "status": "open", "url": url, "text": text.describe_open(id, url)}


def respond(row: Row) -> dict[str, Any]:
    """The response for one question. A hidden one reports nothing of what its draft holds."""
    answer = row.answer
    given, labels = (answer.given(), answer.labels()) if row.visible else ([], [])
    response = {
        "id": row.original.id,
        "question": row.question.question,
        "value": given if answer.is_list else next(iter(given), None),
        "how": row.how,
        "labels": labels,
        "write_in": (answer.entry.write_in or None) if row.visible else None,
        "notes": {label: answer.entry.notes[label] for label in labels if label in answer.entry.notes},
        "attachments": [file.path for file in answer.attachments()] if row.visible else [],
    }
    if revision := answer.item.revision:
        if revision.generated:
            response["generated"] = [label for label in labels if label in revision.generated]
        if revision.question != row.original.question:
            response["original_question"] = row.original.question
    return response
