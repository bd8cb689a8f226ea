"""Puts Windows' Python, our dependencies and a Wine prefix in `.tools/windows`. Quick when they are there.

`python -m tests.windows.install`
"""

import os
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import version
from pathlib import Path

ROOT = Path(__file__).parents[2]
TOOLS = ROOT / ".tools" / "windows"
PREFIX, PYTHON = TOOLS / "wine", TOOLS / "python"
# Later versions make a WMI call that Wine 8 lacks.
VERSION = "3.11"
TEST_TOOLS = ("hypothesis", "jsonschema", "playwright", "pydantic", "pytest>", "pytest-timeout")


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


WINE_ENVIRONMENT = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    # Without this, Wine offers to download Mono and Gecko.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
    "WINEPATH": windows_path(PYTHON / "Library" / "bin"),
    "LANG": "C.UTF-8",
}


def run(*command, **environment):
    subprocess.run(list(map(str, command)), env={**os.environ, **environment}, check=True)


def require(program, purpose):
    if not shutil.which(program):
        sys.exit(f"The Windows tests need `{program}` {purpose}. Install it on the PATH, and run this again.")


def once(name, wanted, step):
    """Runs the step unless it has been finished for the same `wanted`."""
    stamp = TOOLS / f"{name}.installed"
    if not stamp.exists() or stamp.read_text() != wanted:
        stamp.unlink(missing_ok=True)
        step()
        stamp.write_text(wanted)


def install_python():
    require("micromamba", "to fetch Windows' Python from conda-forge")
    shutil.rmtree(PYTHON, ignore_errors=True)
    (TOOLS / "packages.installed").unlink(missing_ok=True)
    options = ["--yes", "--quiet", "--no-pyc", "--platform", "win-64", "--channel", "conda-forge"]
    run("micromamba", "create", *options, "--prefix", PYTHON, f"python={VERSION}")


def requirements():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    tools = [each for each in project["dependency-groups"]["dev"] if each.startswith(TEST_TOOLS)]
    return [*project["project"]["dependencies"], *project["project"]["optional-dependencies"]["mcp"], *tools]


def install_packages():
    target = PYTHON / "Lib" / "site-packages"
    system = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", VERSION]
    run("uv", "pip", "install", "--quiet", "--target", target, *system, *requirements())
    # What an editable install leaves. The real one would name the checkout by its Linux path.
    (info := target / f"agent_interview-{version('agent-interview')}.dist-info").mkdir(exist_ok=True)
    metadata = f"Metadata-Version: 2.1\nName: agent-interview\nVersion: {version('agent-interview')}\n"
    (info / "METADATA").write_text(metadata, encoding="utf-8")
    (target / "interview.pth").write_text(windows_path(ROOT), encoding="utf-8")


def main():
    require("wine", "to run Windows' Python")
    TOOLS.mkdir(parents=True, exist_ok=True)
    once("python", VERSION, install_python)
    once("packages", "\n".join([str(ROOT), *requirements()]), install_packages)
    once("wine", "win10", lambda: run("wine", "winecfg", "-v", "win10", DISPLAY="", **WINE_ENVIRONMENT))


if __name__ == "__main__":
    main()
