"""Starting Windows' Python from Linux."""

import os

from tests.support import until
from tests.windows.install import PYTHON, WINE_ENVIRONMENT, windows_path

EXE = PYTHON / "python.exe"
# Python can't start on a Linux file as a standard stream, so each goes through a pipe.
COMMAND = ["bash", "-c", 'exec wine "$@" < <(cat) > >(cat) 2> >(cat >&2)', "wine", str(EXE)]


def result_of(command):
    """The JSON on stdout, whose end may still be in the pipe when the command has ended."""
    command.process.wait(60)
    until(lambda: command.stdout.rstrip("\r\n").endswith("}") or "Traceback" in command.stderr)
    return command.result


def native(path):
    """The Linux path of one that Windows reported."""
    assert path.startswith("Z:\\"), path
    return path[2:].replace("\\", "/")


def use_wine(monkeypatch):
    """From here on, `COMMAND` runs in our prefix and with the test's state folder."""
    assert (PYTHON / "python.exe").exists(), "Run `python -m tests.windows.install` first."
    for name, value in WINE_ENVIRONMENT.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("INTERVIEW_HOME", windows_path(os.environ["INTERVIEW_HOME"]))
