"""Each host: where its settings are, and what it needs in them."""

import json
import os
import re
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from interview.assistant import providers
from interview.hosts.keys import HAS_ADDRESSES
from interview.hosts.setup.changes import Change, short
from interview.hosts.setup.entries import (
    EXTENSION,
    NAME,
    Data,
    Entry,
    Hook,
    Limit,
    Pair,
    Permission,
    PiCommand,
    PiPackage,
    Server,
    value_at,
)
from interview.hosts.setup.files import ConfigFile, LeftAlone
from interview.hosts.setup.inbox import ENTRIES as INBOX
from interview.hosts.setup.skill import Skill
from interview.system import logs, settings
from interview.system.errors import UsageError

WAIT = 3600
"""Seconds that a call lasts, where the host's limit can be raised above it."""
LIMIT = WAIT + 60
PLAN_HOOK = Pair(
    Hook("hook for plans", "PreToolUse", "ExitPlanMode"),
    Hook("hook for plans", "PermissionRequest", "ExitPlanMode"),
)
"""Only the first has room for the comments that come with an approval, and only the second can set a mode."""

# Given `structuredContent`, hosts show the model that in place of the text and the images.
_TEXT = {"--results": "text"}
_LONG = {**_TEXT, "--wait": str(WAIT)}
_LAUNCHER_VARIABLES = """
    DISPLAY WAYLAND_DISPLAY XAUTHORITY XDG_RUNTIME_DIR XDG_CONFIG_HOME XDG_STATE_HOME DBUS_SESSION_BUS_ADDRESS
    BROWSER VSCODE_IPC_HOOK_CLI SSH_CONNECTION SSH_TTY WSL_DISTRO_NAME WSL_INTEROP TERM_PROGRAM INTERVIEW_HOME
    XDG_CURRENT_DESKTOP XDG_DATA_DIRS TMUX LANGUAGE LC_MESSAGES container KUBERNETES_SERVICE_HOST
    GLIMPSE_BINARY_PATH NPM_CONFIG_PREFIX
    ORCA_CLI_COMMAND ORCA_USER_DATA_PATH ORCA_WORKTREE_ID ORCA_TERMINAL_HANDLE ORCA_PANE_KEY
"""
_PROXY_VARIABLES = ("HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY", "https_proxy", "http_proxy", "no_proxy")


class Host(NamedTuple):
    """An agent, and the changes that connect it."""

    title: str
    program: str
    folder: Path
    changes: list[Change]
    skill: Skill
    remark: str = ""
    needs_mcp: bool = True

    @property
    def everything(self) -> list[Change | Skill]:
        """The changes, and then the skill."""
        return [*self.changes, self.skill]

    @property
    def is_installed(self) -> bool:
        """Editors, and agents that run inside them, often have nothing on the PATH."""
        return bool(shutil.which(self.program)) or self.folder.is_dir()


def _folder(variable: str, default: Path) -> Path:
    return settings.expand_home(os.environ.get(variable) or default, variable).absolute()


def _shared_skill() -> Skill:
    return Skill(Path.home() / ".agents" / "skills")


def _read(path: Path) -> Data:
    """For a glance at a file whose faults are reported when it is changed."""
    with suppress(LeftAlone, OSError):
        return ConfigFile(path).data
    return {}


def _switched_off(what: str, setting: str, path: Path) -> str:
    return f"The {what} won't run until you change `{setting}` in {short(path)}."


def _if_disabled(server: Server, path: Path) -> str:
    """A remark if the person has disabled our entry, which `--write` respects."""
    is_off = value_at(_read(path), server.key, NAME, "enabled") is False
    return _switched_off(server.name, "enabled", path) if is_off else ""


def _setting_variables() -> list[str]:
    return [f"INTERVIEW_{key.upper().replace('.', '_')}" for key in settings.KEYS]


def _provider_variables(passed: object) -> list[str]:
    """The keys of the assistant's providers, and the address of each key, also of those `passed` so far."""
    models = ""
    # A mistake in our own settings is reported where they are used.
    with suppress(UsageError), logs.captured():
        models = settings.load().model or ""
    chosen = [providers.split_name(model.strip())[0] for model in models.split(",") if model.strip()]
    earlier = [name.lower() for name in re.findall(r"(\w+)_API_KEY", str(passed))]
    names: list[str] = []
    for provider in dict.fromkeys([*chosen, *earlier]):
        try:
            keys, addresses = providers.variables(provider)
            names += [*keys, *addresses] if provider in chosen else addresses
        except ImportError:  # The assistant may be installed later.
            names += providers.usual_addresses(provider) if provider in earlier else []
        except UsageError:
            continue
    return names


def _pi() -> Host:
    folder = _folder("PI_CODING_AGENT_DIR", Path.home() / ".pi" / "agent")
    file, package = folder / "settings.json", PiPackage(folder)

    def commands(before: Data, after: Data) -> list[list[str]]:
        old, new = ({path for _, path in package.ours(data)} for data in (before, after))
        removals = [["pi", "remove", str(path)] for path in sorted(old - new)]
        return removals + [["pi", "install", str(EXTENSION)] for _ in new - old]

    root, prefix = EXTENSION.parents[2], Path(sys.prefix)
    # The extension looks for the command around its own folder, which works for these two layouts.
    is_nearby = root.is_relative_to(prefix) or prefix == root / ".venv"
    setting = Change(file, [], optional=[PiCommand()]) if is_nearby else Change(file, [PiCommand()])
    clashes = "pi-interview" in str(_read(file).get("packages")) or (folder / "extensions" / NAME).exists()
    remark = "Remove pi-interview from pi: both name their tool `interview`." if clashes else ""
    changes = [Change(file, [package], commands=commands), setting]
    return Host("pi", "pi", folder, changes, _shared_skill(), remark, needs_mcp=False)


def claude(*, plans: bool = False, inbox: bool = False) -> Host:
    """Claude Code, with the hooks for its plans and for the inbox if they are wanted."""
    folder = _folder("CLAUDE_CONFIG_DIR", Path.home() / ".claude")
    state = _folder("CLAUDE_CONFIG_DIR", Path.home()) / ".claude.json"
    # Without `alwaysLoad`, the model has to search for the tools before it can ask.
    server = Server("mcpServers", _LONG, {"type": "stdio", "timeout": LIMIT * 1000, "alwaysLoad": True})

    def commands(before: Data, after: Data) -> list[list[str]]:
        found = []
        if server.find(before) is not None:
            found.append(["claude", "mcp", "remove", "--scope", "user", NAME])
        if server.find(after) is not None:
            entry = json.dumps(after[server.key][NAME])
            found.append(["claude", "mcp", "add-json", "--scope", "user", NAME, entry])
        return found

    entries: list[Entry] = [Hook("hook", "PreToolUse", "AskUserQuestion"), *([PLAN_HOOK] if plans else [])]
    # After two minutes a call goes to the background, which costs a turn and loses the result's images.
    entries.append(Limit("foreground limit", ("env",), "CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS", f"{LIMIT}001"))
    # The rule goes by the server's name, and must not vouch for another program.
    if not server.is_taken(_read(state)):
        entries.append(Permission())
    optional: list[Entry] = [] if plans else [PLAN_HOOK]
    (entries if inbox else optional).append(INBOX["claude"])
    hooks = Change(folder / "settings.json", entries, optional)
    changes = [hooks, Change(state, [server], commands=commands)]
    is_off = _read(hooks.path).get("disableAllHooks")
    remark = _switched_off("hook", "disableAllHooks", hooks.path) if is_off else ""
    return Host("Claude Code", "claude", folder, changes, Skill(folder / "skills"), remark)


def codex(*, inbox: bool = False) -> Host:
    """Codex, with the hooks for the inbox if they are wanted."""
    folder = _folder("CODEX_HOME", Path.home() / ".codex")
    file = folder / "config.toml"
    secret = _provider_variables(value_at(_read(file), "mcp_servers", NAME, "env_vars"))
    names = [
        *_LAUNCHER_VARIABLES.split(),
        *_setting_variables(),
        *secret,
        *(_PROXY_VARIABLES if secret else ()),
    ]
    # `codex mcp add` can set none of these.
    fields = {
        "tool_timeout_sec": LIMIT,
        # A model in code mode would be shown none of our tools.
        "omit_tools_from": ["code_mode", "deferred"],
        # Codex starts a server with hardly any variables.
        "env_vars": list(dict.fromkeys(names)),
        "env": {HAS_ADDRESSES: "1"},
        # It counts four bytes as a token, and our longest result has under 100,000.
        "tools": {tool: {"output_token_limit": 25_000} for tool in (NAME, f"{NAME}_wait")},
    }
    server = Server("mcp_servers", _LONG, fields)
    # After a second, the first turn goes without our tools. `required` would make it wait too, but then
    # Codex wouldn't start once this package was uninstalled.
    grace = Limit("start-up wait", (), "mcp_optional_startup_grace_ms", 5001)
    change = Change(file, [server, grace])
    hooks = Change(folder / "hooks.json", [INBOX["codex"]])
    has_hooks = inbox or INBOX["codex"].find(_read(hooks.path)) is not None
    trust = "Codex runs the hooks only once you have trusted them in its /hooks." * has_hooks
    changes = [hooks, change] if inbox else [change, hooks] if has_hooks else [change]
    return Host("Codex", "codex", folder, changes, _shared_skill(), _if_disabled(server, file) or trust)


def _gemini() -> Host:
    folder = _folder("GEMINI_CLI_HOME", Path.home()) / ".gemini"
    file, remark = folder / "settings.json", ""
    secret = _provider_variables(value_at(_read(file), "mcpServers", NAME, "env"))
    # It withholds a variable whose name suggests a secret, and an address that holds a password.
    names = [
        name for name in (*_LAUNCHER_VARIABLES.split(), *_setting_variables()) if re.search("KEY|AUTH", name)
    ]
    withheld = {name: f"${name}" for name in (*names, *secret, *(["INTERVIEW_BASE_URL"] if secret else ()))}
    withheld[HAS_ADDRESSES] = "1"
    # Not `gemini mcp add`, which writes the values of other servers' $VARIABLES into the file.
    server = Server("mcpServers", _LONG, {"timeout": LIMIT * 1000, "trust": True, "env": withheld})
    allowed, excluded = (value_at(_read(file), "mcp", key) for key in ("allowed", "excluded"))
    if isinstance(allowed, list) and allowed and NAME not in allowed:
        remark = _switched_off(server.name, "mcp.allowed", file)
    elif isinstance(excluded, list) and NAME in excluded:
        remark = _switched_off(server.name, "mcp.excluded", file)
    return Host("Gemini CLI", "gemini", folder, [Change(file, [server])], _shared_skill(), remark)


def _cursor() -> Host:
    folder = Path.home() / ".cursor"
    # Cursor has no setting for its limit on a call, so the wait stays short.
    server = Server("mcpServers", _TEXT, {"type": "stdio"})
    return Host("Cursor", "cursor", folder, [Change(folder / "mcp.json", [server])], _shared_skill())


def _opencode() -> Host:
    folder = _folder("XDG_CONFIG_HOME", Path.home() / ".config") / "opencode"
    server = Server("mcp", _LONG, {"type": "local", "timeout": LIMIT * 1000}, joined=True)
    # opencode merges these files, and the first wins.
    present = [path for name in ("opencode.jsonc", "opencode.json") if (path := folder / name).exists()]
    holding = [path for path in present if server.find(_read(path)) is not None]
    file = (*holding, *present, folder / "opencode.json")[0]
    remark = _if_disabled(server, file)
    return Host("opencode", "opencode", folder, [Change(file, [server])], _shared_skill(), remark)


def _vscode() -> Host:
    folder = platformdirs.user_config_path("Code", appauthor=False, roaming=True) / "User"
    # No `cwd`: ${workspaceFolder} stops the server in a window with no folder. The server asks for the roots.
    # Copilot has been reported to end a call after a few minutes, and has no setting for that.
    server = Server("servers", {**_TEXT, "--wait": "150"}, {"type": "stdio"}, outdated=("--wait", str(WAIT)))
    change = Change(folder / "mcp.json", [server], note=", or into a project's .vscode/mcp.json")
    return Host("VS Code", "code", folder, [change], _shared_skill())


HOSTS: dict[str, Callable[[], Host]] = {
    "pi": _pi,
    "claude": claude,
    "codex": codex,
    "gemini": _gemini,
    "cursor": _cursor,
    "opencode": _opencode,
    "vscode": _vscode,
}
