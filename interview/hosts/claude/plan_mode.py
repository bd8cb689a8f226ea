"""Accepting edits along with a plan.

A `PreToolUse` hook can't set the mode. So it leaves a mark and lets the call go on to `PermissionRequest`,
whose hook can. Without that hook, Claude Code's own dialog asks.
"""

import hashlib
import json
from pathlib import Path
from typing import Any

from interview.store import files
from interview.store.state_folder import state_folders


def mark(session: str, tool_input: dict[str, Any]) -> None:
    """Note that this session's plan is approved, with its edits. Raises `OSError`."""
    path = _path(session, tool_input)
    files.make_folder(path.parent)
    files.write(path, b"", durable=False)


def take_mark(session: str, tool_input: dict[str, Any]) -> bool:
    """Whether it was marked. An approval counts once."""
    try:
        _path(session, tool_input).unlink()
    except OSError:
        return False
    return True


def permit(session: str, tool_input: dict[str, Any]) -> dict[str, Any] | None:
    """The output for `PermissionRequest`, or None for a plan that has no mark."""
    if not take_mark(session, tool_input):
        return None
    mode = {"type": "setMode", "mode": "acceptEdits", "destination": "session"}
    # Without `updatedInput`, Claude Code shows its dialog all the same.
    decision = {"behavior": "allow", "updatedInput": tool_input, "updatedPermissions": [mode]}
    return {"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": decision}}


def _path(session: str, tool_input: dict[str, Any]) -> Path:
    digest = hashlib.sha256(json.dumps([session, tool_input.get("plan")]).encode()).hexdigest()
    return next(state_folders()).server / f"plan-{digest[:32]}"
