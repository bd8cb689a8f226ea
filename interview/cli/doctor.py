"""`doctor`."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from interview.api import diagnosis
from interview.cli.output import print_text
from interview.hosts.setup import describe
from interview.hosts.setup.hosts import HOSTS
from interview.system import settings
from interview.system.installation import missing_extra, version
from interview.system.text import printable

_READ_ONLY = " (read-only: a temporary folder stands in)"


def doctor(arguments: Namespace) -> int:
    """Say how a form would open here, where the files live, what is missing, and how each agent stands."""
    chosen, file = settings.load(), settings.settings_file()
    folders = diagnosis.folders(chosen)
    lines = [
        f"agent-interview {version()}, Python {sys.version.split()[0]} at {sys.executable}",
        "",
        f"Launcher: {diagnosis.launcher_choice(chosen)}",
        *(f"  {line}" for line in diagnosis.launcher_details(chosen)),
        "",
        f"Settings: {file}{'' if os.path.exists(file) else ' (no such file yet)'}",  # noqa: PTH110
        f"State: {folders.state}{'' if folders.is_writable else _READ_ONLY}",
        f"Recovery files: {folders.recovery}",
        f"Snapshots: {folders.snapshots}",
        "",
        f"Charts and diagrams: {_vendor()}",
        f"MCP server: {missing_extra('mcp') or 'ready.'}",
        f"Assistant: {_assistant(chosen)}",
        "",
        "Agents:",
        *(f"  {name}: {describe(name)}" for name in HOSTS),
    ]
    print_text(printable("\n".join(lines)))
    return 0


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
