"""`history`."""

import os
import sys
from argparse import Namespace

from interview.cli.output import print_json, print_text
from interview.client import history
from interview.store.history import Found
from interview.system.errors import UsageError
from interview.system.logs import log


def history_(arguments: Namespace) -> int:
    """Search past answers, or forget one interview's."""
    if arguments.forget is not None:
        if arguments.words:
            raise UsageError("--forget takes one id, and no words to search for.")
        history.forget(arguments.forget)
        log.info(f"Interview {arguments.forget} is no longer in the history.")
        return 0
    found = history.search(arguments.words, all_projects=arguments.all)
    if arguments.format == "json":
        print_json([history.as_data(past) for past in found])
    elif found:
        print_text("\n\n".join(_marked(history.as_text(past, found.query), found) for past in found))
    else:
        scope = "The history has" if arguments.all else "This project's history has"
        log.info(f"{scope} no answers{' that hold all of those words' if arguments.words else ''}.")
    return 0


def _marked(text: str, found: Found) -> str:
    """With its matches in reverse video, for a person at a terminal that shows it."""
    is_plain = sys.platform == "win32" or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    if is_plain or not (sys.stdout and sys.stdout.isatty()):
        return text
    parts, at = [], 0
    for start, end in found.query.marks(text):
        parts.append(f"{text[at:start]}\x1b[7m{text[start:end]}\x1b[27m")
        at = end
    return "".join(parts) + text[at:]
