"""Every test starts on a bare machine: no display, no login from afar, and nothing on the PATH."""

import contextlib
import importlib.util
import json
import os
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from interview.launchers import machine, remote
from interview.system import processes
from tests.launchers.desktop import Desktop
from tests.launchers.support import STANDINS, Program, Site, running
from tests.support import until

_TELLTALES = (
    *("DISPLAY", "WAYLAND_", "BROWSER", "SSH_", "TMUX", "WSL", "ORCA_", "TERM_PROGRAM", "GLIMPSE_"),
    *("PYWEBVIEW_", "QT", "XDG_", "DBUS_", "KDE_", "GDK_", "XAUTHORITY"),
)


@pytest.fixture(autouse=True)
def bare_machine(home, monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith(_TELLTALES)]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    # Whoever runs the tests may be using mosh.
    monkeypatch.setattr(remote, "_descends_from_mosh", lambda pid: False)


@pytest.fixture
def install(tmp_path):
    """Puts a stand-in on the PATH, or at a path under the test's folder."""
    programs = []

    def install(name, behaviour="visits", script="program"):
        programs.append(Program(tmp_path / (name if "/" in name else f"bin/{name}"), script, behaviour))
        return programs[-1]

    yield install
    for program in programs:
        program.end()


@pytest.fixture
def race_while_hanging(monkeypatch):
    """Gives the launchers a clock that races while a stand-in hangs, and otherwise stands still."""

    def race(program):
        def monotonic():
            clock.now += 5 * any(map(running, program.seen("hangs")))
            return clock.now

        clock = SimpleNamespace(now=0, monotonic=monotonic, sleep=time.sleep)
        monkeypatch.setattr(processes, "time", clock)
        return clock

    return race


@pytest.fixture
def pretend(monkeypatch):
    """Makes the launchers take this for `macos` or `windows`."""
    return lambda system: monkeypatch.setattr(machine, "system", lambda: system)


@pytest.fixture
def make_site(tmp_path):
    sites = []

    def make_site(**options):
        sites.append(Site(tmp_path / "storage", **options))
        return sites[-1]

    yield make_site
    for site in sites:
        site.end()


@pytest.fixture
def site(make_site):
    return make_site()


@pytest.fixture(scope="package")
def x_server(tmp_path_factory):
    desktop = Desktop(tmp_path_factory.mktemp("desktop"))
    yield desktop
    desktop.end()


@pytest.fixture
def desktop(x_server, bare_machine, monkeypatch, tmp_path_factory):
    """An empty screen, on which windows use Qt."""
    monkeypatch.setenv("DISPLAY", x_server.display)
    monkeypatch.setenv("PYWEBVIEW_GUI", "qt")
    # The toolkits' font and shader caches are slow to build, so the tests share them.
    monkeypatch.setenv("HOME", str(tmp_path_factory.getbasetemp()))
    yield x_server
    for window in x_server.windows():
        with contextlib.suppress(psutil.NoSuchProcess, ValueError):
            psutil.Process(int(x_server.xdotool("getwindowpid", window))).kill()
    until(lambda: not x_server.windows())


@pytest.fixture(params=[pytest.param("qt", marks=pytest.mark.full), "gtk"])
def toolkit(request, desktop, monkeypatch, tmp_path):
    """Each of Linux's toolkits. GTK's bindings belong to the system's Python, which borrows pywebview."""
    if request.param == "gtk":
        borrowed = tmp_path / "borrowed"
        borrowed.mkdir()
        for name in ("webview", "bottle", "filelock", "proxy_tools", "typing_extensions"):
            file = Path(importlib.util.find_spec(name).origin)
            source = file.parent if file.stem == "__init__" else file
            (borrowed / source.name).symlink_to(source)
        (borrowed / "msgspec.py").symlink_to(STANDINS / "msgspec.py")
        monkeypatch.setenv("PYTHONPATH", str(borrowed))
        monkeypatch.setenv("PYWEBVIEW_GUI", "gtk")
        monkeypatch.setenv("NO_AT_BRIDGE", "1")
        monkeypatch.setattr(sys, "executable", "/usr/bin/python3")
    return request.param


@pytest.fixture
def pick(desktop, home):
    """Presses a key in the window until the server's draft has an option."""

    def drafted(label):
        for file in home.rglob("draft/*.json"):
            with contextlib.suppress(FileNotFoundError):
                if json.dumps(label) in file.read_text():
                    return True
        return False

    def press(key, label):
        desktop.window()
        desktop.press(key)
        with contextlib.suppress(AssertionError):
            # The page heeds no keys until they have paused, which this wait is too.
            return until(lambda: drafted(label), seconds=0.45)

    return lambda key, label: until(lambda: press(key, label))


@pytest.fixture
def glimpse(install, monkeypatch):
    host = install("glimpse", "works", "glimpse")
    monkeypatch.setenv("GLIMPSE_BINARY_PATH", str(host.path))
    return host
