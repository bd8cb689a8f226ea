"""`doctor`."""

import os
import sys
from argparse import Namespace
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from interview import launchers, settings
from interview.console import write
from interview.installation import install_command
from interview.store.home import Home
from interview.text import printable

_READ_ONLY = " (read-only: a temporary folder stands in)"


def doctor(arguments: Namespace) -> int:
    """Say how a form would open here, where the files live, and what is missing."""
    chosen, file, home = settings.load(), settings.settings_file(), Home(settings.state_folder())
    if chosen.launcher == "terminal":
        launcher = "terminal. The settings name it."
    else:
        plan = launchers.plan(chosen.launcher, chosen.browser)
        launcher = f"{', then '.join(plan.launchers) or 'none (the URL is printed)'}. {plan.reason}"
    existing = next(folder for folder in (home.root, *home.root.parents) if os.path.exists(folder))  # noqa: PTH110
    lines = [
        f"agent-interview {version('agent-interview')}, Python {sys.version.split()[0]} at {sys.executable}",
        "",
        f"Launcher: {launcher}",
        *(f"  {line}" for line in launchers.diagnose(chosen.browser)),
        "",
        f"Settings: {file}{'' if os.path.exists(file) else ' (no such file yet)'}",  # noqa: PTH110
        f"State: {home.root}{'' if os.access(existing, os.W_OK) else _READ_ONLY}",
        f"Recovery files: {chosen.recovery_dir or home.recovery}",
        f"Snapshots: {chosen.snapshot_dir or home.snapshots}",
        "",
        f"Charts and diagrams: {_vendor()}",
        f"MCP server: {'ready.' if find_spec('mcp') else _missing('mcp')}",
        f"Assistant: {_assistant(chosen)}",
    ]
    write(sys.stdout, printable("\n".join(lines)))
    return 0


def _missing(extra: str) -> str:
    return f"not installed. Run: {install_command(extra)}"


def _vendor() -> str:
    vendor = Path(__file__).parent.parent / "static" / "vendor"
    if all((vendor / name).is_file() for name in ("chart.umd.min.js", "mermaid.min.js")):
        return "ready."
    return "their scripts are missing. Install the package again, which fetches them."


def _assistant(chosen: settings.Settings) -> str:
    steps = [] if find_spec("any_llm") else [_missing("assistant")]
    if not chosen.model:
        steps.append('no model is set. Put model = "provider/model" in the settings, or set INTERVIEW_MODEL.')
    return "\n  Also, ".join(steps) or f"ready, with {chosen.model}."
