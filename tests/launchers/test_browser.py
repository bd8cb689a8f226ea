"""Finding a browser and starting it."""

import os
import subprocess
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from interview.launchers import browser, machine
from tests.launchers.support import TOKEN, running

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("value", "arguments"),
    [
        ("mine", ["LINK"]),
        ("mine --new-window", ["--new-window", "LINK"]),
        ("mine --app=%s 'two words'", ["--app=LINK", "two words"]),
        ("mine --start=file:///here", ["--start=file:///here", "LINK"]),
        ("missing:lynx::w3m -no-mouse:broken:mine", ["LINK"]),
        ("it's:mine", ["LINK"]),
    ],
)
def test_the_variable_is_honoured_with_no_display(site, install, monkeypatch, value, arguments):
    mine, texts = install("mine"), [install("lynx"), install("w3m")]
    install("broken", "fails")
    monkeypatch.setenv("BROWSER", value)
    assert site.launch("browser").follows_page
    assert mine.seen("arguments") == [[each.replace("LINK", site.origin + "/once") for each in arguments]]
    assert [text.seen("arguments") for text in texts] == [[], []]
    assert site.said == []


def test_the_setting_wins_and_may_be_a_path_with_spaces(site, install, monkeypatch, tmp_path):
    mine, other = install("My Apps/a browser"), install("other")
    monkeypatch.setenv("BROWSER", "other")
    monkeypatch.setenv("HOME", str(tmp_path))
    site.launch("browser", browser="~/My Apps/a browser")
    assert (len(mine.seen("arguments")), other.seen("arguments")) == (1, [])


def test_a_browser_shares_nothing_with_the_caller_and_is_left_running(site, install):
    mine = install("mine", "stays")
    site.launch("browser", browser="mine").close()
    assert mine.first("streams_are_null")
    assert mine.first("session") != os.getsid(0)
    assert TOKEN not in str([mine.first("arguments"), mine.first("env")])
    assert running(mine.first("pid"))


def test_a_browser_that_is_slow_to_show_the_page_is_not_a_failure(site, install, race_while_hanging):
    race_while_hanging(install("mine", "hangs"))
    assert site.launch("browser", browser="mine")
    assert site.said == []


def test_every_command_that_failed_is_named(site, install, monkeypatch):
    install("broken", "fails")
    install("damaged").path.write_bytes(b"\0")
    monkeypatch.setenv("BROWSER", "missing:broken:damaged")
    assert site.launch("browser") is None
    [line] = site.said
    assert "missing was not found; broken exited with status 3; damaged could not be started" in line


@pytest.mark.parametrize(
    ("setting", "variable", "reason"),
    [
        ("chrome", "", "chrome was not found"),
        ("broken", "xdg-open", "broken exited with status 3"),
        ("lynx", "", "lynx is a text browser"),
        (None, "missing:broken", "missing was not found; broken exited"),
    ],
)
def test_a_named_browser_is_not_replaced_in_silence(site, install, monkeypatch, setting, variable, reason):
    opener = install("xdg-open")
    install("broken", "fails")
    monkeypatch.setenv("DISPLAY", "unused")
    monkeypatch.setenv("BROWSER", variable)
    assert site.launch("browser", browser=setting)
    assert opener.first("reached")
    [line] = site.said
    assert f"in place of the one you named: {reason}" in line


@pytest.mark.parametrize(
    ("setting", "options"), [("chrome", []), (r"Chrome.exe --dir=C:\o'x", [r"--dir=C:\o'x"])]
)
def test_windows_finds_a_browser_in_the_registry(install, monkeypatch, setting, options):
    chrome = install("Program Files/chrome.exe")

    def open_key(root, key):
        if root != "machine" or not key.endswith(r"\App Paths\chrome.exe"):
            raise FileNotFoundError(key)
        return nullcontext(f'"{chrome.path}"')

    registry = SimpleNamespace(
        HKEY_CURRENT_USER="user",
        HKEY_LOCAL_MACHINE="machine",
        OpenKey=open_key,
        QueryValueEx=lambda entry, name: (entry, 1),
        ExpandEnvironmentStrings=str,
    )
    monkeypatch.setitem(sys.modules, "winreg", registry)
    monkeypatch.setattr(machine, "sys", SimpleNamespace(platform="win32"))
    assert list(browser.commands(setting)) == [[str(chrome.path), *options]]


def test_the_desktops_opener_cannot_fall_back_to_a_text_browser(site, install, monkeypatch):
    opener, firefox = install("xdg-open", "fails"), install("firefox")
    monkeypatch.setenv("DISPLAY", "unused")
    monkeypatch.setenv("BROWSER", "lynx")
    assert site.launch("browser")
    assert opener.first("env")["BROWSER"] == "false"
    assert firefox.first("reached") == site.url + "?viewer=other"


def test_with_no_display_only_a_chosen_browser_is_started(site, install):
    opener = install("xdg-open")
    assert site.launch("browser") is None
    assert opener.seen("arguments") == []


def test_a_program_in_the_working_folder_is_never_taken_for_a_browser(site, install, monkeypatch):
    monkeypatch.chdir(install("project/xdg-open").path.parent)
    monkeypatch.setenv("PATH", ":.")
    monkeypatch.setenv("DISPLAY", "unused")
    assert site.launch("browser") is None


def test_wsl_opens_the_browser_of_windows(site, install, monkeypatch):
    windows = install("rundll32.exe")
    monkeypatch.setenv("WSL_DISTRO_NAME", "Ubuntu")
    site.launch("browser")
    assert windows.seen("arguments") == [["url.dll,FileProtocolHandler", site.origin + "/once"]]


@pytest.mark.parametrize(("setting", "options"), [(None, []), ("Google Chrome", ["-a", "Google Chrome"])])
def test_macos_opens_an_application_by_name(site, install, pretend, setting, options):
    opener = install("open")
    pretend("macos")
    site.launch("browser", browser=setting)
    assert opener.seen("arguments") == [[*options, site.origin + "/once"]]


def test_many_launches_leave_nothing_behind():
    program = """
import threading, psutil
from interview.launchers import Plan, Target, launch
files = psutil.Process().num_fds()
for number in range(20):
    target = Target("", str, "", None, bool, bool, browser="/bin/sh -c :")
    assert launch(Plan(("browser",), ""), target)
for thread in threading.enumerate()[1:]:
    thread.join()
assert (psutil.Process().children(), psutil.Process().num_fds()) == ([], files)
# One that is still running when the caller ends raises no warning either.
from interview.system.processes import PIPE, Child
Child(["/bin/sh", "-c", "read line"], stdin=PIPE)
"""
    done = subprocess.run([sys.executable, "-Xdev", "-Werror", "-c", program], capture_output=True, text=True)
    assert (done.stderr, done.stdout, done.returncode) == ("", "", 0)
