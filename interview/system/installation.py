"""This installation: its version, and the commands that run it and that add an extra to it.

The package is in no index, so an install command always names where this copy came from.
"""

import importlib.metadata
import json
import os
import shlex
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

_DISTRIBUTION = "agent-interview"
_UNKNOWN_SOURCE = "PATH/TO/agent-interview"
_EXTRAS = {"qt": "PySide6", "mcp": "mcp", "assistant": "any_llm"}
"""Each extra, and a module that shows it to be installed."""


def version() -> str:
    """This package's version. A copy that no installer made has none."""
    try:
        return importlib.metadata.version(_DISTRIBUTION)
    except importlib.metadata.PackageNotFoundError:
        return "(not installed)"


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
    """The shell command that installs `extra` here, with the tool that installed the package."""
    source, editable = _source()
    extras = [extra]
    if Path(sys.prefix, "uv-receipt.toml").is_file():
        words, extras = ["uv", "tool", "install", "--force"], _with_present_extras(extra)
    elif Path(sys.prefix, "pipx_metadata.json").is_file():
        words, extras = ["pipx", "install", "--force"], _with_present_extras(extra)
    elif _record("INSTALLER").strip() == "uv":
        words = ["uv", "pip", "install", "--python", sys.executable]
    else:
        words = [sys.executable, "-m", "pip", "install"]
    if editable:
        words.append("--editable")
    wanted = f"[{','.join(extras)}]"
    words.append(f"{_DISTRIBUTION}{wanted} @ {source}" if "://" in source else source + wanted)
    return shell_command(words)


def _with_present_extras(extra: str) -> list[str]:
    """Tool installers rebuild the environment, and would drop the extras that aren't named again."""
    present = (name for name, sign in _EXTRAS.items() if find_spec(sign))
    return sorted({extra, *present})


def _record(name: str) -> str:
    """A file that the installer left beside the package's metadata, or nothing."""
    try:
        return importlib.metadata.distribution(_DISTRIBUTION).read_text(name) or ""
    except importlib.metadata.PackageNotFoundError:
        return ""


def _source() -> tuple[str, bool]:
    """The path or URL that this copy came from, and whether it is installed as editable."""
    try:
        origin = json.loads(_record("direct_url.json"))
        url: str = origin["url"]
    except (ValueError, KeyError, TypeError):
        checkout = Path(__file__).parents[2]
        return str(checkout) if (checkout / "pyproject.toml").is_file() else _UNKNOWN_SOURCE, False
    inside = f"#subdirectory={origin['subdirectory']}" if origin.get("subdirectory") else ""
    if vcs := origin.get("vcs_info"):
        revision = f"@{vcs['requested_revision']}" if vcs.get("requested_revision") else ""
        return f"{vcs['vcs']}+{url}{revision}{inside}", False
    if url.startswith("file:") and not inside:
        return url2pathname(urlsplit(url).path), bool(origin.get("dir_info", {}).get("editable"))
    return url + inside, False
