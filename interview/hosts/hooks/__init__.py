"""The hooks that send Claude Code's and Codex's permission prompts and finished turns to the inbox.

Whatever goes wrong, they print nothing, and the host goes on as it would without them.
"""

import hashlib
import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec

from interview.client import alerts
from interview.hosts.hooks import permissions
from interview.hosts.hooks.dialog import answer_watcher
from interview.model.alerts import MAX_TEXT, Block, Decision, Detail, Progress, Report, Source, Waits
from interview.system import settings
from interview.system.errors import UsageError
from interview.system.text import headline, well_formed

ASKERS = {"claude": "claude-code", "codex": "codex"}
EVENTS = (
    *("PermissionRequest", "Stop"),
    *("PostToolUse", "PostToolUseFailure", "UserPromptSubmit", "Interrupt", "SessionEnd"),
)
"""The first two raise an alert. The others show that the person has answered in the terminal."""

_ACCEPT_EDITS = {"type": "setMode", "mode": "acceptEdits", "destination": "session"}
_ENDED_BY_HAND = ("clear", "resume", "logout", "prompt_input_exit")


class _Event(msgspec.Struct):
    hook_event_name: str
    session_id: str = ""
    agent_id: str | None = None
    cwd: str | None = None
    tool_name: str = ""
    tool_input: Any = None
    permission_suggestions: list[Any] | None = None
    last_assistant_message: str | None = None
    reason: str | None = None


def parse(stdin: bytes) -> object:
    """An event's JSON, or None."""
    # Not msgspec's decoder, which refuses the half of a surrogate pair that a cut text may end with.
    with suppress(ValueError, RecursionError):
        return json.loads(stdin)
    return None


def is_for_inbox(data: object) -> bool:
    """Whether it is one of `EVENTS`."""
    return isinstance(data, dict) and data.get("hook_event_name") in EVENTS


def is_plan(data: object) -> bool:
    """Whether it asks for leave to go ahead with Claude's plan, which a form may have given already."""
    fields = data if isinstance(data, dict) else {}
    return (fields.get("hook_event_name"), fields.get("tool_name")) == ("PermissionRequest", "ExitPlanMode")


def respond(host: str, data: object, has_gone: Callable[[], bool]) -> dict[str, Any] | None:
    """The output for one of `EVENTS`, once the person has decided. Raises `InterviewError`."""
    now = time.time()
    try:
        event = msgspec.convert(data, _Event)
    except msgspec.ValidationError as error:
        raise UsageError(f"Stdin must hold the JSON of a hook's event: {error}") from None
    name, chosen = event.hook_event_name, settings.load()
    if name not in EVENTS or chosen.unattended:
        return None
    source = _source(host, event)
    if name not in ("PermissionRequest", "Stop"):
        alerts.send(Report(progress=_progress(event, source, now)), chosen)
        return None

    with suppress(OSError, ValueError):
        os.chdir(event.cwd or ".")
    if name == "Stop":
        title, detail = _last_message(event)
        alert = alerts.new_alert("finished", title, detail, chosen, asker=ASKERS[host], source=source, at=now)
        decision = alerts.send(Report(alert, "away", Progress(source, now, "turn")), chosen, has_gone)
        if decision is None or decision.action != "reply":
            return None
        return {"decision": "block", "reason": f"The person replied from their inbox:\n\n{decision.text}"}

    # `--plans` alone brings this event too, and then no later one would clear its row.
    if is_plan(data) and not alerts.is_watched():
        return None
    suggested = [_ACCEPT_EDITS] if is_plan(data) else event.permission_suggestions or []
    offered = permissions.rules_in(suggested) if host == "claude" else []
    shown = permissions.describe(event.tool_name, event.tool_input, event.cwd)
    detail = Detail(shown.blocks, tuple(rule for rule, _ in offered))
    alert = alerts.new_alert(
        "permission", shown.title, detail, chosen, asker=ASKERS[host], source=source, at=now
    )
    # Only Claude Code's main thread is known to show its dialog while a hook waits.
    waits: Waits = "watched" if host == "claude" and not event.agent_id else "away"
    is_answered = answer_watcher() if host == "claude" else bool
    report = Report(alert, waits if shown.can_allow else "never", Progress(source, now, "prompt"))
    decision = alerts.send(report, chosen, lambda: has_gone() or is_answered())
    if decision is None:
        return None
    granted = {} if decision.rule is None else {"updatedPermissions": [offered[decision.rule][1]]}
    # Without its input, Claude Code goes on asking about a plan.
    return _verdict(decision, granted | ({"updatedInput": event.tool_input} if is_plan(data) else {}))


def _source(host: str, event: _Event) -> Source:
    """No event names a permission's call by its id, so that is known by what stays the same in its input."""
    given = None if event.tool_name == "ExitPlanMode" else event.tool_input
    if isinstance(given, dict):
        given = [
            given[key] for key in ("command", "questions", "file_path", "old_string") if key in given
        ] or given
    session = _digest(host, event.session_id or os.getppid())
    return Source(session, event.agent_id and _digest(event.agent_id), _digest(event.tool_name, given))


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def _progress(event: _Event, source: Source, now: float) -> Progress:
    if event.hook_event_name == "SessionEnd":
        return Progress(source, now, "session" if event.reason in _ENDED_BY_HAND else "process")
    return Progress(source, now, "call" if event.tool_name else "turn")


def _last_message(event: _Event) -> tuple[str, Detail]:
    text = well_formed(event.last_assistant_message or "").strip()
    if len(text) > MAX_TEXT:
        text = f"{text[:MAX_TEXT]}\n\n[The rest is in the agent's terminal.]"
    return headline(text) or "Finished", Detail((Block("markdown", text),) if text else ())


def _verdict(decision: Decision, granted: dict[str, Any]) -> dict[str, Any]:
    if decision.action == "allow":
        verdict = {"behavior": "allow", **granted}
    else:
        reason = f" Their reason: {decision.text}" if decision.text.strip() else ""
        verdict = {"behavior": "deny", "message": f"The person denied this.{reason}"}
    return {"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": verdict}}
