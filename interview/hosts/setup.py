"""What to run or to paste, so that a host uses this installation."""

import json
import os
import shlex
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

EXTENSION = Path(__file__).parent / "pi"
DAY = 24 * 60 * 60

# Codex starts a server with hardly any variables, and the launchers go by these.
_CODEX_VARIABLES = """
    DISPLAY WAYLAND_DISPLAY XAUTHORITY XDG_RUNTIME_DIR XDG_CONFIG_HOME XDG_STATE_HOME DBUS_SESSION_BUS_ADDRESS
    BROWSER VSCODE_IPC_HOOK_CLI SSH_CONNECTION SSH_TTY WSL_DISTRO_NAME WSL_INTEROP TERM_PROGRAM INTERVIEW_HOME
"""


class Recipe(NamedTuple):
    """A command or a piece of configuration, and the words that go before and after it."""

    before: str
    snippet: str
    after: str = ""
    needs_mcp: bool = True


def _ours(*arguments: str) -> list[str]:
    # -P: hosts start us in the agent's project, where an `interview.py` must not pass for this package.
    return [sys.executable, "-P", "-m", "interview", *arguments]


def _shell(*words: str) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _json(data: object, indent: int | None = 2) -> str:
    return json.dumps(data, indent=indent, ensure_ascii=False)


def _server() -> dict[str, object]:
    command, *arguments = _ours("mcp")
    return {"command": command, "args": arguments}


def _pi() -> Recipe:
    after = "If pi-interview is installed, remove it: both name their tool `interview`."
    root, prefix = EXTENSION.parents[2], Path(sys.prefix)
    # The extension looks for the command around its own folder, which works for these two layouts.
    if not root.is_relative_to(prefix) and prefix != root / ".venv":
        block = _json({"interview": {"command": _ours()}}, None)
        after = f"Then merge this into ~/.pi/agent/settings.json:\n{block}\n{after}"
    return Recipe("Run:", _shell("pi", "install", str(EXTENSION)), after, needs_mcp=False)


def _claude() -> Recipe:
    # Hooks run in a POSIX shell on Windows too.
    hook = {"type": "command", "command": shlex.join(_ours("hook", "claude")), "timeout": DAY}
    add = _shell("claude", "mcp", "add", "--scope", "user", "interview", "--", *_ours("mcp"))
    return Recipe(
        "Merge this into ~/.claude/settings.json:",
        _json({"hooks": {"PreToolUse": [{"matcher": "AskUserQuestion", "hooks": [hook]}]}}),
        f"For longer forms, with code, diagrams and uploads, add the MCP server (extra `mcp`) too:\n{add}",
        needs_mcp=False,
    )


def _codex() -> Recipe:
    table = {**_server(), "env_vars": _CODEX_VARIABLES.split()}
    # JSON's strings and lists are TOML's too.
    lines = ["[mcp_servers.interview]", *(f"{key} = {_json(value, None)}" for key, value in table.items())]
    return Recipe("Add this to ~/.codex/config.toml:", "\n".join(lines))


def _gemini() -> Recipe:
    return Recipe("Merge this into ~/.gemini/settings.json:", _json({"mcpServers": {"interview": _server()}}))


def _cursor() -> Recipe:
    server = {"type": "stdio", **_server()}
    return Recipe("Merge this into ~/.cursor/mcp.json:", _json({"mcpServers": {"interview": server}}))


def _opencode() -> Recipe:
    # Some versions apply the timeout, in milliseconds, to tool calls, and its default is below our wait.
    server = {"type": "local", "command": _ours("mcp"), "timeout": 60_000}
    return Recipe("Merge this into ~/.config/opencode/opencode.json:", _json({"mcp": {"interview": server}}))


def _vscode() -> Recipe:
    return Recipe(
        'Merge this into .vscode/mcp.json, or into the file that "MCP: Open User Configuration" opens:',
        _json({"servers": {"interview": {"type": "stdio", **_server()}}}),
    )


RECIPES: dict[str, Callable[[], Recipe]] = {
    "pi": _pi,
    "claude": _claude,
    "codex": _codex,
    "gemini": _gemini,
    "cursor": _cursor,
    "opencode": _opencode,
    "vscode": _vscode,
}
