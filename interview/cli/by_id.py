"""`wait`, `list`, `open`, `cancel` and `stop`."""

from argparse import Namespace

from interview.cli.asking import report
from interview.cli.output import catch_signals, print_json, print_result, print_text, stdout_is_broken
from interview.client import asking, stored
from interview.system import settings
from interview.system.logs import log
from interview.system.text import printable


def wait(arguments: Namespace) -> int:
    """Print an interview's result."""
    if found := stored.result_on_disk(arguments.id):
        return print_result(found[0].to_dict(), arguments.format, found[1])
    signals, session = catch_signals(), asking.join(arguments.id, settings.load(), "receiver")
    outcome = session.finish(lambda: signals or stdout_is_broken(), arguments.timeout)
    status = session.status
    if outcome is None and status.stage in ("none", "inbox") and not (status.visits or status.pages):
        log.info("\n".join([*session.presenter.announcement(), *session.presenter.hints()]))
    return report(session, outcome, arguments, signals)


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
    id, signals = arguments.id or stored.latest(to_resume=False), catch_signals()
    stored.show(id, settings.load(launcher=arguments.launcher), lambda: signals)
    return 128 + signals[0] if signals else 0


def cancel(arguments: Namespace) -> int:
    """End an interview, and print its result."""
    print_result(stored.cancel(arguments.id).to_dict(), arguments.format)
    return 0


def stop(arguments: Namespace) -> int:
    """End the server."""
    log.info(
        "The server has stopped." if stored.stop_servers(force=arguments.force) else "No server is running."
    )
    return 0
