"""`wait`, `list`, `open` and `cancel`."""

from argparse import Namespace

from interview.api import stored
from interview.cli.output import catch_signals, print_json, print_result, print_text
from interview.system import settings
from interview.system.logs import log
from interview.system.text import printable


def wait(arguments: Namespace) -> int:
    """Print an interview's result."""
    found, signals = stored.StoredInterview(arguments.id), catch_signals()
    outcome = found.wait(arguments.timeout, lambda: signals)
    if outcome is None and (notice := found.unseen_notice()):
        log.info(notice)
    result = outcome.to_dict() if outcome else stored.still_open(found.id, found.url)
    status = print_result(result, arguments.format, found.approval)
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
        print_text(printable("\n          ".join(filter(None, lines))))
    if not rows:
        log.warning("There are no open or unfinished interviews.")
    return 0


def open_(arguments: Namespace) -> int:
    """Show an open interview."""
    found, signals = stored.StoredInterview(arguments.id or stored.latest(is_open=True)), catch_signals()
    found.show(settings.load(launcher=arguments.launcher), lambda: signals)
    return 128 + signals[0] if signals else 0


def cancel(arguments: Namespace) -> int:
    """End an interview, and print its result."""
    print_result(stored.StoredInterview(arguments.id).cancel().to_dict(), arguments.format)
    return 0
