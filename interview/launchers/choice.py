"""Chooses the launchers to try, and tries them in turn.

Each launcher is a module with two functions: `why_unavailable(browser)`, a cheap look that gives the reason
why it can't work here or None, and `show(target)`, which opens the form or raises `LaunchError`.
"""

import importlib
from typing import Protocol, cast

from msgspec import Struct

from interview.launchers import machine, remote
from interview.launchers.base import LaunchError, Target, Viewer
from interview.system.errors import UsageError
from interview.system.logs import log
from interview.system.text import one_line

ORDER = ("orca", "window", "glimpse", "browser")
"""Best first. Glimpse is after our window, since it has no file picker or camera, and opens no links."""

_FALLBACKS = {
    "auto": ORDER,
    "orca": ("window", "glimpse", "browser"),
    "window": ("glimpse", "browser"),
    "glimpse": ("window", "browser"),
    "browser": (),
}


class LauncherModule(Protocol):
    """What each launcher's module holds."""

    def why_unavailable(self, browser: str | None) -> str | None:
        """Why it can't work here, or None if it may."""

    def show(self, target: Target) -> Viewer:
        """Open the form, or raise `LaunchError`."""


class Plan(Struct, frozen=True):
    """The launchers to try, in order. With none, the URL is only printed."""

    launchers: tuple[str, ...]
    reason: str
    """One sentence that says why."""
    local: bool = False
    """True if the form would open on this machine's screen, and so takes its turn in the queue."""


def launcher(name: str) -> LauncherModule:
    """The module of the launcher with this name."""
    return cast(LauncherModule, importlib.import_module(f"{__package__}.{name}"))


def plan(name: str, browser: str | None = None) -> Plan:
    """Decide how to open a form, given the `launcher` and `browser` settings."""
    if name == "none":
        return Plan((), "The launcher is `none`, so the URL is only printed.")
    if name not in _FALLBACKS:
        raise UsageError(f"There is no launcher {name!r}. Use auto, {', '.join(ORDER)} or none.")
    login = remote.login()
    usable = tuple(each for each in _FALLBACKS[name] if _is_worth_trying(each, login, browser))
    if name == "auto":
        launchers, reason, working = usable, _reason(usable, login), usable
    else:
        launchers, reason = (name, *usable), f"The launcher `{name}` was asked for."
        working = usable if launcher(name).why_unavailable(browser) else launchers
    return Plan(launchers, reason, bool(working) and not _opens_elsewhere(working[0], login, browser))


def outlives_caller(plan: Plan) -> bool:
    """Whether what the plan opens needs no process of the caller's to keep it, or to close it."""
    return not {"orca", "glimpse"} & set(plan.launchers[:1])


def launch(plan: Plan, target: Target) -> Viewer | None:
    """Try the plan's launchers until one shows the form, and log a line for each that fails.

    Blocks until a page has arrived, the interview has ended, or there is no more to learn by waiting.
    """
    for tried, name in enumerate(plan.launchers, 1):
        if target.page_arrived():
            break
        try:
            if reason := launcher(name).why_unavailable(target.browser):
                raise LaunchError(reason)
            return launcher(name).show(target)
        except (LaunchError, OSError) as error:
            rest = plan.launchers[tried:]
            then = f"Trying {rest[0]}." if rest else "Open the URL yourself."
            # Part of the reason may be another program's output.
            why = one_line(str(error)[:500]).rstrip(".")
            log.warning(f"The {name} launcher failed: {why}. {then}")
    return None


def _is_worth_trying(name: str, login: remote.Login | None, browser: str | None) -> bool:
    """Whether a launcher that nobody named is worth trying."""
    if login:
        return name == "browser" and _has_relay(browser)
    if name == "orca":
        from interview.launchers import orca

        if not orca.is_our_terminal():
            return False
    if name == "glimpse" and machine.system() != "macos":
        return False
    return launcher(name).why_unavailable(browser) is None


def _has_relay(setting: str | None) -> bool:
    from interview.launchers import browser

    return browser.has_relay(setting)


def _opens_elsewhere(name: str, login: remote.Login | None, setting: str | None) -> bool:
    if name != "browser":
        return False
    from interview.launchers import browser

    return browser.has_relay(setting) if login else browser.has_editor_relay(setting)


def _reason(usable: tuple[str, ...], login: remote.Login | None) -> str:
    if login and usable:
        return f"You are connected over {login.kind}, with a browser command that may reach your computer."
    if login:
        return f"You are connected over {login.kind}, so the URL is only printed."
    match usable[:1]:
        case ("orca",):
            return "This is a terminal in Orca."
        case ("window",):
            return "There is a display, and a toolkit for the window."
    no_window = launcher("window").why_unavailable(None)
    if usable:
        found = "Glimpse" if usable[0] == "glimpse" else "A browser"
        return f"{found} was found, and no window can open: {no_window}."
    return f"The URL is only printed: no browser was found, and {no_window}."
