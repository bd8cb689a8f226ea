"""`wait`, `list`, `open` and `cancel`."""

import sys
from argparse import Namespace

from interview import settings
from interview.api import stored
from interview.cli.output import catch_signals, print_json, print_result
from interview.console import write
from interview.logs import log
from interview.model.report import still_open
from interview.store.folder import Folder
from interview.text import printable


def wait(arguments: Namespace) -> int:
    """Print an interview's result."""
    folder, signals = Folder.find(arguments.id), catch_signals()
    outcome = stored.wait(folder, arguments.timeout, lambda: signals)
    result = outcome.to_dict() if outcome else still_open(folder.id, folder.record().url)
    status = print_result(result, arguments.format)
    return 128 + signals[0] if signals else status


def list_(arguments: Namespace) -> int:
    """List the open and the unfinished interviews."""
    rows = stored.listing()
    if arguments.format == "json":
        print_json(rows)
        return 0
    for row in rows:
        when = row["created"][:16].replace("T", " ")
        where = f"{row['project']} ({row['branch']})" if row["branch"] else row["project"]
        lines = [f"{row['id']}  {row['status']:<9}  {when}  {row['title']}", where, row["url"]]
        write(sys.stdout, printable("\n          ".join(filter(None, lines))))
    if not rows:
        log.warning("There are no open or unfinished interviews.")
    return 0


def open_(arguments: Namespace) -> int:
    """Show an open interview."""
    folder = Folder.find(arguments.id) if arguments.id else stored.latest(is_open=True)
    stored.show(folder, settings.load(launcher=arguments.launcher))
    return 0


def cancel(arguments: Namespace) -> int:
    """End an interview, and print its result."""
    print_result(stored.cancel(Folder.find(arguments.id)).to_dict(), arguments.format)
    return 0
