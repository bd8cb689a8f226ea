"""`--inbox`: the hooks that send an agent's permission prompts and finished turns to the inbox."""

from dataclasses import dataclass

from interview.hosts.setup.entries import DAY, Data, Entry, Hook, Limit, Pair

NAME = "inbox's hooks"
_WAITING = {"timeout": 7 * DAY}
_BRIEF = {"timeout": 3}
"""Codex takes no longer one as a turn or a session ends."""
_BACKGROUND = {"timeout": 60, "async": True}


@dataclass(frozen=True)
class _Hooks:
    hooks: tuple[Hook, ...]
    name = NAME

    def find(self, data: Data) -> str | None:
        return next((found for hook in self.hooks if (found := hook.find(data)) is not None), None)

    def add(self, data: Data) -> None:
        for hook in self.hooks:
            hook.add(data)

    def remove(self, data: Data) -> None:
        for hook in self.hooks:
            hook.remove(data)


def _hooks(host: str, *more: tuple[str, Data]) -> _Hooks:
    """The first two events raise an alert. The others show that the person has answered in the terminal."""
    events = [("PermissionRequest", _WAITING), ("Stop", _WAITING), ("PostToolUse", _BACKGROUND)]
    events += [("UserPromptSubmit", _BACKGROUND), ("SessionEnd", _BRIEF), *more]
    return _Hooks(tuple(Hook(NAME, event, None, host, fields) for event, fields in events))


ENTRIES: dict[str, Entry] = {
    "claude": Pair(
        _hooks("claude", ("PostToolUseFailure", _BACKGROUND)),
        # Claude Code would drop the ninth reply in a row.
        Limit("limit on replies", ("env",), "CLAUDE_CODE_STOP_HOOK_BLOCK_CAP", "201"),
    ),
    "codex": _hooks("codex", ("Interrupt", _BRIEF)),
}
