"""What `interview doctor` says about the launchers."""

from interview.launchers import machine, notification, remote


def diagnose(browser: str | None) -> list[str]:
    """A line for each launcher: what was found, or what is missing and how to install it."""
    login = remote.login()
    return [
        f"login: {f'remote, over {login.kind}' if login else 'at this machine'}",
        f"display: {'found' if machine.has_display() else 'none'}",
        f"window: {_window()}",
        f"browser: {_browser(browser)}",
        f"glimpse: {_glimpse()}",
        f"orca: {_orca()}",
        f"notifications: {_notifications()}",
    ]


def _window() -> str:
    from interview.launchers import window

    if toolkits := window.toolkits():
        return f"pywebview with {' or '.join(toolkits)}" + (
            "" if machine.has_display() else ", but no display"
        )
    return window.missing_toolkit()


def _browser(setting: str | None) -> str:
    from interview.launchers import browser

    if command := next(browser.commands(setting), None):
        return " ".join(command) + ("" if machine.find_program(command[0]) else " (not found)")
    if reason := browser.why_unavailable(setting):
        return f"{reason}; the `browser` setting or $BROWSER can name a command"
    return "the system's default"


def _glimpse() -> str:
    from interview.launchers import glimpse

    return glimpse.find_host() or f"optional; {glimpse.why_unavailable(None)}"


def _orca() -> str:
    from interview.launchers import orca

    return machine.find_program(orca.command_name()) or f"optional; {orca.why_unavailable(None)}"


def _notifications() -> str:
    name = notification.notifier_name()
    program = machine.find_program(name)
    if program and name == "osascript":
        # macOS drops them without an error until then, and no program can ask whether it does.
        return (
            f"{program}, which shows nothing unless Script Editor may notify;"
            ' to allow it, run `display notification "test"` once in Script Editor'
        )
    remedy = " (on Debian or Ubuntu: sudo apt install libnotify-bin)" if name == "notify-send" else ""
    return program or f"{name} was not found{remedy}"
