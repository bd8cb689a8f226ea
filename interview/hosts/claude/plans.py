"""`ExitPlanMode`: Claude's plan, as a review."""

from typing import Any

from msgspec.structs import replace

from interview.hosts.claude.replies import Reply, context
from interview.model.form import Form
from interview.model.outcome import Outcome
from interview.question_types.review import VERDICTS
from interview.system.errors import UsageError

_CHANGES = "The person doesn't approve the plan yet. Revise it as they ask, and present it again."
_APPROVALS = ("approve", "accept_edits")
_VERDICTS = [*VERDICTS, {"label": "Approve and accept edits", "value": "accept_edits"}]


def form(tool_input: dict[str, Any]) -> dict[str, Any]:
    """The form for a call. Raises `UsageError`."""
    plan, file = tool_input.get("plan"), tool_input.get("planFilePath")
    if not isinstance(plan, str) or not plan.strip():
        raise UsageError('The input of ExitPlanMode has no "plan" to show.')
    # The file only names it for the comments: it lies outside the project, and the text is what is approved.
    content = {"source": plan, "lang": "md", **({"file": file} if isinstance(file, str) else {})}
    question = {"id": "plan", "type": "review", "question": "Go ahead with this plan?", "content": content}
    return {"title": "Claude's plan", "questions": [{**question, "options": _VERDICTS, "required": True}]}


def threaded(form: Form, session: str) -> Form:
    """As the next round of that session's plans, until one is approved."""
    return replace(form, thread=f"Claude's plan {session}", last_if=_APPROVALS) if session else form


def reply(tool_input: dict[str, Any], outcome: Outcome) -> Reply | None:
    """None leaves the plan to Claude Code's own dialog."""
    if outcome.answers is None:
        return None
    if (verdict := outcome.answers["plan"]) in _APPROVALS:
        return Reply(tool_input, context(outcome), accepts_edits=verdict == "accept_edits")
    return Reply(None, f"{_CHANGES}\n\n{outcome.text}")
