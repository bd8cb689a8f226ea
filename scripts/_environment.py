"""The checkout's virtual environment, made with nothing but Python."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if sys.platform == "win32" else "bin")


def run(*command: str | Path, **variables: str) -> None:
    """Run a command in the checkout, with the environment's programs first. Stop if it fails."""
    path = f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}"
    program = shutil.which(str(command[0]), path=path) or command[0]
    status = subprocess.call([program, *command[1:]], cwd=ROOT, env={**os.environ, "PATH": path, **variables})
    if status:
        print(f"Failed: {' '.join(map(str, command))}", file=sys.stderr)
        sys.exit(status)


def install(*requirements: str) -> None:
    """Make `.venv` if need be, and install into it."""
    if sys.version_info < (3, 11):  # noqa: UP036 - whichever Python is on the PATH runs this
        sys.exit(f"agent-interview needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if not shutil.which("uv", path=BIN):
        print("Setting up .venv …", file=sys.stderr)
        run(sys.executable, "-m", "venv", VENV)
        run("python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "uv>=0.13,<0.14")
    run("uv", "pip", "install", "--quiet", "--compile-bytecode", "--python", VENV, *requirements)
