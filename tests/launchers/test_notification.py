"""Desktop notifications, against stand-ins for each system's program."""

import threading

import psutil
import pytest

from interview.launchers import notification, notify
from tests.support import until

pytestmark = pytest.mark.slow

TITLE = "--version"
BODY = '$(echo) "q" <b>&</b> \\074'


def test_linux_gets_the_text_as_neither_options_nor_markup(install):
    notifier = install("notify-send", "exits")
    notify(TITLE, BODY)
    escaped = '$(echo) "q" &lt;b&gt;&amp;&lt;/b&gt; \\\\074'
    assert notifier.first("arguments") == ["--app-name=Interview", "--", TITLE, escaped]
    assert notifier.first("streams_are_null")


def test_macos_gets_the_text_as_the_scripts_arguments(install, pretend):
    notifier = install("osascript", "exits")
    pretend("macos")
    notify(TITLE, BODY)
    *script, first, title, body = notifier.first("arguments")
    assert (first, title, body) == ("Interview", TITLE, BODY)
    assert script[::2] == ["-e"] * 3
    assert "echo" not in str(script)


@pytest.mark.parametrize("wsl", [False, True])
def test_windows_gets_the_text_in_variables(install, pretend, monkeypatch, wsl):
    notifier = install("powershell.exe", "exits")
    if wsl:
        monkeypatch.setenv("WSL_DISTRO_NAME", "Ubuntu")
    else:
        pretend("windows")
    notify(TITLE, BODY)
    env = notifier.first("env")
    assert [env[name] for name in env["WSLENV"].split(":")] == [TITLE, BODY]
    assert "echo" not in str(notifier.first("arguments"))


def test_text_that_an_argument_cannot_hold_is_cleaned(install):
    notifier = install("notify-send", "exits")
    notify("", "資料庫\0\n\ud800 " + "x" * 500_000)
    title, body = notifier.first("arguments")[-2:]
    assert (title, body[:8]) == ("Interview", "資料庫 \ufffd xx")


def test_a_notifier_that_hangs_delays_nothing_and_is_killed(install, monkeypatch):
    notifier = install("notify-send", "hangs")
    monkeypatch.setattr(notification, "COMMAND_TIMEOUT", 1)
    notify("a", "b")
    assert any(thread.name == "interview-notify" for thread in threading.enumerate())
    until(lambda: not psutil.pid_exists(notifier.first("pid")))


def test_a_missing_or_broken_notifier_is_silent(install, capfd):
    notify("a", "b")
    install("notify-send").path.write_bytes(b"\0")
    notify("a", "b")
    until(lambda: all(thread.name != "interview-notify" for thread in threading.enumerate()))
    assert capfd.readouterr() == ("", "")
