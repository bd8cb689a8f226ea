"""Opens the form in a browser's tab.

The standard `webbrowser` module won't do: it starts text browsers, lets its children write to our
stdout, and says nothing when they fail.
"""

import contextlib
import os
import re
import shlex
import sys
from collections.abc import Callable, Iterator

from interview.launchers import machine
from interview.launchers.base import LaunchError, Target, Viewer
from interview.system.logs import log
from interview.system.processes import Child, wait_until

START_TIMEOUT = 5
"""Seconds for which a command is watched. One that still runs after that is the browser itself."""

_TEXT_BROWSERS = "www-browser lynx w3m links links2 elinks browsh carbonyl cha edbrowse netrik"
_GRAPHICAL_BROWSERS = (
    "x-www-browser firefox firefox-esr google-chrome google-chrome-stable chromium chromium-browser"
    " brave-browser microsoft-edge vivaldi opera epiphany falkon chrome msedge brave"
)
# These pick a browser themselves, and may choose a text one.
_OPENERS = "xdg-open gio sensible-browser open"


class Tab:
    """A tab in the person's own browser."""

    follows_page = True

    def close(self) -> None:
        """Do nothing: the browser may hold the person's other tabs."""


def why_unavailable(browser: str | None) -> str | None:
    """Why no browser can be opened, or None."""
    if machine.system() == "windows" or next(commands(browser), None):
        return None
    return "no graphical browser was found" if machine.has_display() else "there is no display"


def show(target: Target) -> Viewer:
    """Open the form in a tab. Each attempt has a link of its own, since a failed one may have spent it."""
    _open(target.one_time_link, target.browser, target.page_arrived)
    return Tab()


def open_link(url: str, setting: str | None) -> None:
    """Open a link that holds no secret, if any browser will."""
    with contextlib.suppress(LaunchError, OSError):
        _open(lambda: url, setting, lambda: False)


def commands(setting: str | None) -> Iterator[list[str]]:
    """The commands that may open a URL, best first: the person's own, then the system's."""
    yield from _chosen(setting)
    yield from _system_commands()


def _system_commands() -> Iterator[list[str]]:
    if machine.system() == "macos":
        yield from _installed(["open"])
    elif machine.system() == "linux":
        if machine.in_wsl():
            # rundll32 takes the URL as it is, where cmd.exe and PowerShell would parse it as code.
            for rundll in ("rundll32.exe", "/mnt/c/Windows/System32/rundll32.exe"):
                yield from _installed([rundll, "url.dll,FileProtocolHandler"])
            yield from _installed(["wslview"])
        if machine.has_display():
            yield from _installed(
                ["xdg-open"], ["gio", "open"], *([name] for name in _GRAPHICAL_BROWSERS.split())
            )


def has_relay(setting: str | None) -> bool:
    """Whether the person's command is no ordinary browser, and so may pass URLs to another computer."""
    command = next(_chosen(setting), None)
    return command is not None and _name(command) not in f"{_GRAPHICAL_BROWSERS} {_OPENERS}".split()


def has_editor_relay(setting: str | None) -> bool:
    """Whether the person's command is the script that VS Code and its forks put in remote terminals."""
    command = next(_chosen(setting), None)
    return command is not None and re.search(r"[/\\]helpers[/\\]browser[\w-]*\.\w+$", command[0]) is not None


def _chosen(setting: str | None) -> Iterator[list[str]]:
    """The `browser` setting, then the entries of `$BROWSER`, without the text browsers."""
    # A colon that is followed by two slashes belongs to a URL in the arguments.
    listed = re.split(f"{os.pathsep}(?!//)", os.environ.get("BROWSER", ""))
    for entry in filter(None, map(str.strip, [setting or "", *listed])):
        command = _parse(entry)
        if _name(command) not in _TEXT_BROWSERS.split():
            yield command


def _parse(entry: str) -> list[str]:
    if entry.startswith("~"):
        entry = os.path.expanduser(entry)  # noqa: PTH111
    if found := next(_installed([entry]), None):  # Whole, since a path may hold spaces.
        return found
    lexer = shlex.shlex(entry, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if machine.system() == "windows":
        lexer.escape, lexer.quotes = "", '"'
    try:
        words = list(lexer)
    except ValueError:
        return [entry]
    if found := next(_installed(words), None):
        return found
    if machine.system() == "macos" and _name(words) not in _TEXT_BROWSERS.split():
        return next(_installed(["open", "-a", entry]), words)  # An application, such as "Google Chrome".
    return words


def _installed(*candidates: list[str]) -> Iterator[list[str]]:
    for name, *arguments in candidates:
        if program := machine.find_program(name) or machine.find_registered_program(name):
            yield [program, *arguments]


def _name(command: list[str]) -> str:
    return re.split(r"[/\\]", command[0])[-1].lower().removesuffix(".exe")


def _open(link: Callable[[], str], setting: str | None, page_arrived: Callable[[], bool]) -> None:
    """Try each browser command until one doesn't fail, and say so if that isn't the one that was named."""
    failures: list[str] = []

    def opens(command: list[str]) -> bool:
        try:
            _run(command, link, page_arrived)
        except (LaunchError, OSError) as error:
            failures.append(str(error))
            return False
        return True

    if setting and setting.strip():
        named = _parse(setting.strip())
        if _name(named) in _TEXT_BROWSERS.split():
            failures.append(f"{_name(named)} is a text browser, which can't show the form")
        elif opens(named):
            return
    # `$BROWSER` is a list of candidates, so only the failure of them all is worth a warning.
    unexpected = list(failures)
    if not any(map(opens, _chosen(None))):
        unexpected = list(failures)
        if not any(map(opens, _system_commands())):
            if sys.platform != "win32":
                raise LaunchError("; ".join(failures))
            os.startfile(link())
    if unexpected:
        log.warning(f"Another browser was opened in place of the one you named: {'; '.join(unexpected)}.")


def _run(command: list[str], link: Callable[[], str], page_arrived: Callable[[], bool]) -> None:
    if not machine.find_program(command[0]):
        raise LaunchError(f"{command[0]} was not found")
    url = link()
    program, *arguments = command
    if not any("%s" in argument for argument in arguments):
        arguments.append("%s")
    # An opener that finds no default browser runs `$BROWSER`, or if that is unset a text browser.
    env = {**os.environ, "BROWSER": "false"} if _name(command) in _OPENERS.split() else None
    child = Child([program, *(argument.replace("%s", url) for argument in arguments)], env=env)
    wait_until(lambda: child.ended or page_arrived(), START_TIMEOUT)
    if child.status and not page_arrived():
        raise LaunchError(f"{child.name} {child.describe_exit()}")
