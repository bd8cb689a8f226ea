"""What the hook tells Claude Code."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from interview.model.outcome import Outcome
from interview.system.installation import our_command, shell_command

MAX_CONTEXT = 10_000
"""Claude Code's limit on a hook's text, in UTF-16 units."""


class Reply(NamedTuple):
    """With an input the tool goes on, and without one it is denied. `text` is for the model."""

    tool_input: dict[str, Any] | None
    text: str | None
    accepts_edits: bool = False
    """The tool goes on by way of `plan_mode`."""

    def output(self) -> dict[str, Any]:
        """The JSON for a `PreToolUse` event."""
        if self.tool_input is None:
            decision: dict[str, Any] = {"permissionDecision": "deny", "permissionDecisionReason": self.text}
        else:
            allowed = {"permissionDecision": "allow", "updatedInput": self.tool_input}
            decision = {"permissionDecision": "ask"} if self.accepts_edits else allowed
            decision |= {"additionalContext": self.text} if self.text else {}
        return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **decision}}


def context(outcome: Outcome) -> str | None:
    """The report, if it says more than the bare answers do. A long one is cut, and says where the rest is."""
    if not outcome.comment and not any(map(_says_more, outcome.responses)):
        return None
    units = outcome.text.encode("utf-16-le")
    if len(units) <= 2 * MAX_CONTEXT:
        return outcome.text
    command = shell_command(our_command("wait", outcome.id, "--format", "text"))
    notice = f"\n\n[Cut short here. Before you go on, read all that the person wrote: {command}]"
    room = 2 * MAX_CONTEXT - len(notice.encode("utf-16-le"))
    return units[:room].decode("utf-16-le", errors="ignore") + notice


def _says_more(response: Mapping[str, Any]) -> bool:
    extras = response.keys() - {"id", "question", "value", "how", "labels"}
    return response["how"] != "answered" or any(response[key] for key in extras)
