"""What can wait until the form is being served."""

from collections.abc import Callable
from pathlib import Path

from interview import languages, launchers
from interview.api.showing import Showing
from interview.rendering.page import warm_up
from interview.runtime.interview import Interview
from interview.store.cleanup import clean
from interview.store.home import Home

CLEAN_AFTER = 2.0


def do_chores(interview: Interview, showing: Showing, home: Home, say: Callable[[str], None]) -> None:
    """Get the first page ready, notify the person, and clean up. For a thread of its own."""
    settings = interview.settings
    if showing.plan.local and not interview.visits:
        warm_up(interview.form, settings.theme)
    if settings.notify and showing.plan.local:
        words = languages.choose([settings.language, *languages.locale_languages()])
        launchers.notify(words("notice.queued" if showing.queued else "notice.open"), interview.record.title)
    for path in (settings.theme.light_path, settings.theme.dark_path):
        if path and not Path(path).is_file():
            say(f"The theme file {path} is missing, so the built-in theme is used.")
    # A look at every old interview would take turns with the first page for the interpreter.
    interview.ended.wait(CLEAN_AFTER)
    clean(home, settings.recovery_dir, settings.keep_days)
