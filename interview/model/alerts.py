"""Alerts: the rows of the inbox that are no form. All of it is plain data, and none of it is markup."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

MAX_TEXT = 500_000
"""The most characters that an alert shows."""
HIDDEN_CODE = r"<U\+[0-9A-F]{4,6}>"
"""A regular expression for what `mark_hidden` writes."""

# Fillers, joiners and selectors, which Python calls printable.
_BLANK = r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"

AlertKind = Literal["permission", "finished", "message"]
Waits = Literal["never", "away", "watched"]
"""When the hook that raises an alert waits for its answer. `watched` includes `away`."""


class Block(Struct, frozen=True, omit_defaults=True):
    """A part of what a row shows. Each line of a `diff` starts with its mark."""

    style: Literal["markdown", "text", "code", "diff"]
    text: str
    label: str | None = None


class Rule(Struct, frozen=True):
    """What a host offers to remember along with an approval."""

    grants: Literal["calls", "folders", "edits"]
    subject: str
    scope: Literal["session", "project", "user"]


class Detail(Struct, frozen=True):
    """What a row shows once it is selected."""

    blocks: tuple[Block, ...] = ()
    rules: tuple[Rule, ...] = ()


class Decision(Struct, frozen=True):
    """What the person does with a row. `text` is a reason or a reply, and `rule` an index of its rules."""

    action: Literal["allow", "deny", "reply", "dismiss"]
    text: str = ""
    rule: Annotated[int, Meta(ge=0)] | None = None


class Source(Struct, frozen=True):
    """Where in a host's work something happened. Each field is a digest."""

    session: Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")]
    subagent: str | None = None
    call: str | None = None


class Alert(Struct, frozen=True, kw_only=True):
    """It never changes, so an answer is always to what was shown. Times are seconds since 1970."""

    id: Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")]
    kind: AlertKind
    title: str
    asker: str | None = None
    project: str
    branch: str | None = None
    created: Annotated[float, Meta(ge=0, lt=2**34)]
    expires: float
    source: Source | None = None
    detail: Detail

    def accepts(self, decision: Decision) -> bool:
        """Whether its hook could pass this on."""
        if self.kind == "permission":
            has_rule = decision.rule is None or decision.rule < len(self.detail.rules)
            return decision.action in ("allow", "deny") and has_rule
        return self.kind == "finished" and decision.action == "reply" and bool(decision.text.strip())


class Progress(Struct, frozen=True):
    """A host has gone on, which makes some of its earlier alerts obsolete."""

    source: Source
    at: float
    past: Literal["prompt", "call", "turn", "session", "process"]
    """It has come to another prompt, run a call, or begun or ended a turn. Or it has ended: the `session` at
    the person's word, and the `process` for any other reason."""

    def outdates(self, alert: Alert) -> bool:
        """Hooks run side by side, so one may bring its news after a later one's."""
        source = alert.source
        if source is None or source.session != self.source.session or alert.created >= self.at:
            return False
        if self.past in ("session", "process"):
            return self.past == "session" or alert.kind == "permission"
        if source.subagent != self.source.subagent:
            return False
        if self.past == "turn" or alert.kind == "finished":
            return True
        return self.past == "call" and source.call == self.source.call


class Report(Struct, frozen=True):
    """What a hook, or `tell`, sends. It is not in `server/protocol.py`, which takes longer to import."""

    alert: Alert | None = None
    waits: Waits = "never"
    progress: Progress | None = None


def mark_hidden(text: str) -> str:
    """The text with its code in place of each character that can't be seen, or that passes for a space."""

    def marked(found: re.Match[str]) -> str:
        character = found[0]
        is_visible = character.isprintable() and not re.match(_BLANK, character)
        return character if is_visible else f"<U+{ord(character):04X}>"

    return re.sub(r"[^\t\n -~]", marked, text)
