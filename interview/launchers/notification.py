"""Desktop notifications, through the program that each system has for them."""

import contextlib
import os
import threading

from interview.launchers import machine
from interview.system.processes import Child
from interview.system.text import one_line

COMMAND_TIMEOUT = 10
"""Seconds after which a notifier that hangs is killed."""
MAX_TEXT = 300

_APP = "Interview"

# The scripts are constants: the text reaches them as data, in arguments or variables.
_APPLESCRIPT = ("on run argv", "display notification (item 3 of argv) with title (item 2 of argv)", "end run")
_POWERSHELL = (
    "$m = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications,"
    " ContentType = WindowsRuntime];"
    "$x = $m::GetTemplateContent('ToastText02');"
    "$t = $x.GetElementsByTagName('text');"
    "$null = $t.Item(0).AppendChild($x.CreateTextNode($env:NOTIFICATION_TITLE));"
    "$null = $t.Item(1).AppendChild($x.CreateTextNode($env:NOTIFICATION_BODY));"
    # Windows shows toasts only for a registered application, so PowerShell's own id is used.
    r"$m::CreateToastNotifier('{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\WindowsPowerShell\v1.0\powershell.exe')"
    ".Show([Windows.UI.Notifications.ToastNotification]::new($x))"
)


def notifier_name() -> str:
    """The program that shows notifications on this system."""
    if machine.system() == "windows" or machine.in_wsl():
        return "powershell.exe"
    return "osascript" if machine.system() == "macos" else "notify-send"


def notify(title: str, body: str) -> None:
    """Show a desktop notification. Returns at once, and never raises."""
    if program := machine.find_program(notifier_name()):
        _send(program, one_line(title[:MAX_TEXT]) or _APP, one_line(body[:MAX_TEXT]))


def _send(program: str, title: str, body: str) -> None:
    env = dict(os.environ)
    if notifier_name() == "powershell.exe":
        arguments = ["-NoProfile", "-NonInteractive", "-Command", _POWERSHELL]
        env.update(NOTIFICATION_TITLE=title, NOTIFICATION_BODY=body)
        # WSL hands Windows programs only the variables that this one lists.
        env["WSLENV"] = ":".join(filter(None, [env.get("WSLENV"), "NOTIFICATION_TITLE:NOTIFICATION_BODY"]))
    elif notifier_name() == "osascript":
        # The first plain argument ends the options, so it is a word of ours.
        arguments = [*(word for line in _APPLESCRIPT for word in ("-e", line)), _APP, title, body]
    else:
        # notify-send reads backslash escapes in the body, and the desktop then reads markup in it.
        body = body.replace("\\", "\\\\").replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        arguments = [f"--app-name={_APP}", "--", title, body]
    with contextlib.suppress(OSError, RuntimeError):  # The latter if no more threads can be started.
        child = Child([program, *arguments], env=env)
        threading.Thread(
            target=child.stop, args=[COMMAND_TIMEOUT], name="interview-notify", daemon=True
        ).start()
