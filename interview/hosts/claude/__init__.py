"""Claude Code's `PreToolUse` hook, which answers `AskUserQuestion` and `ExitPlanMode` from our form."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal

import msgspec

from interview.client.asking import Options, ask
from interview.client.connection import Server
from interview.client.presenter import plan_for
from interview.forms.loading import Questionnaire, load
from interview.hosts.claude import plan_mode, plans, questions
from interview.hosts.claude.replies import Reply
from interview.hosts.preferences import host_settings
from interview.system.errors import UsageError
from interview.system.settings import Settings

ASKER = "claude-code"


class _Event(msgspec.Struct):
    tool_input: dict[str, Any]
    tool_name: Literal["AskUserQuestion", "ExitPlanMode"] = "AskUserQuestion"
    hook_event_name: Literal["PreToolUse", "PermissionRequest"] = "PreToolUse"
    session_id: str = ""
    cwd: str | None = None


def decide(stdin: bytes, interrupted: Callable[[], bool]) -> dict[str, Any] | None:
    """The hook's output, or None to leave it to Claude Code's own dialog.

    Raises `InterviewError` where no form can be shown.
    """
    event = _read(stdin)
    if event.hook_event_name == "PermissionRequest":
        return plan_mode.permit(event.session_id, event.tool_input)
    plan_mode.take_mark(event.session_id, event.tool_input)  # An earlier call's, which was never used.
    tool = plans if event.tool_name == "ExitPlanMode" else questions
    with suppress(OSError, ValueError):
        os.chdir(event.cwd or ".")
    settings = host_settings()
    # Claude Code hides a hook's stderr, so a URL that is only printed would reach nobody.
    plan = plan_for(settings)
    if not (settings.unattended or plan.launchers or _is_in_inbox(settings)):
        raise UsageError(f"No form can be shown. {plan.reason}")
    form = load({**tool.form(event.tool_input), "from": ASKER}).form
    form = plans.threaded(form, event.session_id) if tool is plans else form
    # The model used its own tool as it was taught to, so it isn't told of our repairs.
    session = ask(Questionnaire(form), settings, Options(hosted=True))
    outcome = session.finish(lambda: interrupted() or session.status.stage == "none")
    if outcome is None:
        return None
    # With nobody there, Claude Code's own dialog would wait in vain too.
    reply = Reply(None, outcome.text) if settings.unattended else tool.reply(event.tool_input, outcome)
    if reply and reply.accepts_edits:
        plan_mode.mark(event.session_id, event.tool_input)
    return reply.output() if reply else None


def _is_in_inbox(settings: Settings) -> bool:
    about = Server.for_new().about() if settings.launcher in ("auto", "none") else None
    return bool(about and about["is_watched"])


def _read(stdin: bytes) -> _Event:
    try:
        # Not msgspec's decoder, which refuses the half of a surrogate pair that a cut text may end with.
        return msgspec.convert(json.loads(stdin), _Event)
    except (ValueError, RecursionError) as error:
        raise UsageError(
            f"Stdin must hold the JSON of a PreToolUse event for AskUserQuestion or ExitPlanMode: {error}"
        ) from None
