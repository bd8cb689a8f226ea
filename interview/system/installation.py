"""This installation: its version, and the commands that run it and that add an extra to it.

The package is in no index, so an install command always names where this copy came from.
"""

import json
import os
import shlex
import subprocess
import sys
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

_DISTRIBUTION = "agent-interview"
_EXTRAS = {"qt": "PySide6", "mcp": "mcp", "assistant": "any_llm"}
"""Each extra, and a module that shows it to be installed."""


def version() -> str:
    """This package's version. A copy that no installer made has none."""
    return next((found.version for found in _distributions()), "(not installed)")


def missing_extra(extra: str) -> str | None:
    """Words that say how to install an extra, or None if it is here."""
    return None if find_spec(_EXTRAS[extra]) else f"not installed. Run: {install_command(extra)}"


def our_command(*arguments: str) -> list[str]:
    """The words that run this installation."""
    # -P: hosts start us in the agent's project, where an `interview.py` must not pass for this package.
    return [sys.executable, "-P", "-m", "interview", *arguments]


def shell_command(words: Sequence[str]) -> str:
    """The words as a line for this system's shell."""
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def install_command(extra: str) -> str:
    """The shell command that adds `extra` here, from the origin that the installer recorded (PEP 610)."""
    origin = json.loads(next((found.read_text("direct_url.json") for found in _distributions()), "") or "{}")
    vcs = origin.get("vcs_info")
    url = f"{vcs['vcs']}+{origin['url']}@{vcs['commit_id']}" if vcs else origin.get("url")
    wanted = [f"{_DISTRIBUTION}[{extra}] @ {url}" if url else f"PATH/TO/{_DISTRIBUTION}[{extra}]"]
    if origin.get("dir_info", {}).get("editable"):
        wanted = ["--editable", f"{Path(__file__).parents[2]}[{extra}]"]
    if find_spec("pip"):  # An environment that uv made has none.
        return shell_command([sys.executable, "-m", "pip", "install", *wanted])
    return shell_command(["uv", "pip", "install", "--python", sys.executable, *wanted])


def _distributions() -> Iterable[Any]:
    import importlib.metadata  # Slow, and the hook imports this module on every call.

    return importlib.metadata.distributions(name=_DISTRIBUTION)
