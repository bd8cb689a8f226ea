"""Works out the command that adds an extra to this installation.

The package is in no index, so the command always names where this copy came from.
"""

import importlib.metadata
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

_DISTRIBUTION = "agent-interview"
_UNKNOWN_SOURCE = "PATH/TO/agent-interview"
_EXTRAS = {"qt": "PySide6", "mcp": "mcp", "assistant": "any-llm-sdk"}
"""Each extra, and a distribution that shows it to be installed."""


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
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _with_present_extras(extra: str) -> list[str]:
    """Tool installers rebuild the environment, and would drop the extras that aren't named again."""
    present = (name for name, sign in _EXTRAS.items() if any(importlib.metadata.distributions(name=sign)))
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
        checkout = Path(__file__).parent.parent
        return str(checkout) if (checkout / "pyproject.toml").is_file() else _UNKNOWN_SOURCE, False
    inside = f"#subdirectory={origin['subdirectory']}" if origin.get("subdirectory") else ""
    if vcs := origin.get("vcs_info"):
        revision = f"@{vcs['requested_revision']}" if vcs.get("requested_revision") else ""
        return f"{vcs['vcs']}+{url}{revision}{inside}", False
    if url.startswith("file:") and not inside:
        return url2pathname(urlsplit(url).path), bool(origin.get("dir_info", {}).get("editable"))
    return url + inside, False
