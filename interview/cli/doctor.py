"""`doctor`."""

import os
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from interview import launchers
from interview.cli.output import print_json, print_text
from interview.client.connection import Server
from interview.hosts.setup import describe
from interview.hosts.setup.hosts import HOSTS
from interview.store.state_folder import state_folders
from interview.system import settings
from interview.system.installation import missing_extra, version
from interview.system.text import printable

_READ_ONLY = " (read-only: a temporary folder stands in)"


def doctor(arguments: Namespace) -> int:
    """Say how a form would open here, where the files live, what is missing, and how each agent stands."""
    chosen, file, homes = settings.load(), settings.settings_file(), list(state_folders())
    server = next((about["server"] for home in homes if (about := Server(home).about())), None)
    state = homes[0].root
    is_writable = os.access(next(each for each in (state, *state.parents) if os.path.exists(each)), os.W_OK)  # noqa: PTH110
    facts: dict[str, Any] = {
        "version": version(),
        "server": server,
        "launcher": _launcher(chosen),
        "settings": str(file),
        "state": str(state),
        "agents": {name: describe(name) for name in HOSTS},
    }
    running = server and "version {version}, process {pid}, on port {port}.".format(**server)
    lines = [
        f"agent-interview {facts['version']}, Python {sys.version.split()[0]} at {sys.executable}",
        f"Server: {running or 'not running. The next interview starts it.'}",
        "",
        f"Launcher: {facts['launcher']}",
        *(f"  {line}" for line in launchers.diagnose(chosen.browser)),
        "",
        f"Settings: {file}{'' if os.path.exists(file) else ' (no such file yet)'}",  # noqa: PTH110
        f"State: {state}{'' if is_writable else _READ_ONLY}",
        f"Recovery files: {chosen.recovery_dir or homes[0].recovery}",
        f"Snapshots: {chosen.snapshot_dir or homes[0].snapshots}",
        "",
        f"Charts and diagrams: {_vendor()}",
        f"MCP server: {missing_extra('mcp') or 'ready.'}",
        f"Assistant: {_assistant(chosen)}",
        "",
        "Agents:",
        *(f"  {name}: {text}" for name, text in facts["agents"].items()),
    ]
    print_json(facts) if arguments.format == "json" else print_text(printable("\n".join(lines)))
    return 0


def _launcher(chosen: settings.Settings) -> str:
    """The launchers that would be tried, in order, and why."""
    if chosen.launcher == "terminal":
        return "terminal. The settings name it."
    plan = launchers.plan(chosen.launcher, chosen.browser)
    return f"{', then '.join(plan.launchers) or 'none'}. {plan.reason}"


def _vendor() -> str:
    vendor = Path(__file__).parent.parent / "static" / "vendor"
    if all((vendor / name).is_file() for name in ("chart.umd.min.js", "mermaid.min.js")):
        return "ready."
    return "their scripts are missing. Install the package again, which fetches them."


def _assistant(chosen: settings.Settings) -> str:
    steps = [missing] if (missing := missing_extra("assistant")) else []
    if not chosen.model:
        steps.append('no model is set. Put model = "provider/model" in the settings, or set INTERVIEW_MODEL.')
    return "\n  Also, ".join(steps) or f"ready, with {chosen.model}."
