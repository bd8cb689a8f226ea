"""Which launchers are tried, and how one hands over to the next."""

import subprocess
import sys

import pytest

from interview.launchers import diagnose, plan, window
from interview.system.errors import UsageError

SSH = {"SSH_CONNECTION": "192.0.2.1 50000 192.0.2.2 22"}
SCREEN = {"DISPLAY": "unused"}
ORCA = {"TERM_PROGRAM": "Orca"}


@pytest.fixture
def everything(install, monkeypatch):
    for name in ("firefox", "lynx", "open", "orca", "orca-ide", "relay"):
        install(name)
    monkeypatch.setenv("GLIMPSE_BINARY_PATH", str(install("glimpse").path))


@pytest.mark.parametrize(
    ("system", "name", "env", "launchers", "local"),
    [
        ("linux", "auto", {}, "", False),
        ("linux", "auto", SCREEN, "window browser", True),
        ("linux", "auto", {"WAYLAND_DISPLAY": "unused"}, "window browser", True),
        ("linux", "auto", SCREEN | ORCA, "orca window browser", True),
        ("linux", "auto", {"BROWSER": "firefox"}, "browser", True),
        ("linux", "auto", {"BROWSER": "lynx"}, "", False),
        ("macos", "auto", {}, "window glimpse browser", True),
        ("macos", "glimpse", {}, "glimpse window browser", True),
        ("macos", "auto", {"ORCA_WORKTREE_ID": "x"}, "orca window glimpse browser", True),
        ("windows", "auto", {}, "window browser", True),
        ("linux", "auto", SCREEN | SSH | ORCA, "", False),
        ("macos", "auto", {"SSH_TTY": "/dev/ttys001"}, "", False),
        ("linux", "auto", SSH | {"BROWSER": "firefox"}, "", False),
        ("linux", "auto", SSH | {"BROWSER": "relay"}, "browser", False),
        ("linux", "auto", {"BROWSER": "/server/bin/helpers/browser.sh"}, "browser", False),
        ("linux", "none", SCREEN, "", False),
        ("linux", "browser", SCREEN, "browser", True),
        ("linux", "glimpse", SCREEN, "glimpse window browser", True),
        ("linux", "orca", {}, "orca", True),
        ("linux", "window", SCREEN | SSH, "window", True),
        ("linux", "window", {}, "window", False),
        ("linux", "window", SSH | {"BROWSER": "relay"}, "window browser", False),
    ],
)
def test_the_plan_fits_the_place(everything, pretend, monkeypatch, system, name, env, launchers, local):
    pretend(system)
    for variable in env.items():
        monkeypatch.setenv(*variable)
    chosen = plan(name)
    assert (chosen.launchers, chosen.local) == (tuple(launchers.split()), local)
    assert chosen.reason.endswith(".")


def test_an_unknown_launcher_is_refused():
    with pytest.raises(UsageError, match="no launcher 'base'"):
        plan("base")


@pytest.mark.slow
def test_planning_imports_nothing_heavy():
    program = "import sys; from interview.launchers import plan; plan('auto'); print(*sys.modules)"
    imported = subprocess.check_output(
        [sys.executable, "-c", program], env={**SCREEN, "PATH": ""}, text=True
    ).split()
    assert "interview.launchers.window" in imported
    assert not {"webview", "qtpy", "psutil", "webbrowser", "importlib.metadata"} & set(imported)


@pytest.mark.slow
def test_each_failure_says_one_line_and_hands_over(site, install):
    browser = install("relay")
    assert site.launch("orca", "glimpse", "window", "browser", browser="relay")
    assert [line.split()[1] for line in site.said] == ["orca", "glimpse", "window"]
    assert site.said[2] == "The window launcher failed: there is no display. Trying browser."
    assert browser.first("reached") == site.url + "?viewer=other"


def test_when_all_fail_there_is_no_viewer(site):
    assert site.launch("window", "browser") is None
    assert site.said[-1].endswith("Open the URL yourself.")


def test_nothing_is_opened_for_an_interview_that_has_ended(site, install):
    browser = install("relay")
    site.page_arrived.set()
    assert site.launch("browser", browser="relay") is None
    assert (site.said, browser.seen("arguments")) == ([], [])


def test_doctor_names_what_it_finds(everything, monkeypatch, tmp_path):
    monkeypatch.setenv("DISPLAY", "unused")
    found = dict(line.split(": ", 1) for line in diagnose(None))
    assert "Qt" in found["window"]
    for launcher, program in {"browser": "firefox", "glimpse": "glimpse", "orca": "orca-ide"}.items():
        assert found[launcher] == str(tmp_path / "bin" / program)


def test_doctor_says_what_notifications_need_on_macos(install, pretend):
    install("osascript")
    pretend("macos")
    assert "unless Script Editor may notify" in diagnose(None)[-1]


def test_doctor_says_how_to_get_what_is_missing(monkeypatch, install):
    install("firefox")
    monkeypatch.setenv("DISPLAY", "unused")
    monkeypatch.setattr(window, "_installed", lambda module: module == "webview")
    found = dict(line.split(": ", 1) for line in diagnose("nowhere --new"))
    assert "[qt]" in found["window"]
    assert found["browser"] == "nowhere --new (not found)"
    assert "libnotify-bin" in found["notifications"]
    assert plan("auto").launchers == ("browser",)
    assert "no GUI toolkit" in plan("auto").reason
