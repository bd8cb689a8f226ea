"""`inbox`."""

import io
import sys
from argparse import Namespace
from contextlib import closing

import segno

from interview.cli.output import catch_signals
from interview.client.inbox import Inbox
from interview.system import settings
from interview.system.console import write
from interview.system.logs import log

POLL = 0.25


def serve(arguments: Namespace) -> int:
    """Offer the inbox until a signal comes. If another command does, only say where."""
    chosen = settings.load(launcher=arguments.launcher, inbox_port=arguments.port)
    signals = catch_signals()
    with closing(Inbox(chosen, new_link=arguments.new_link)) as found:
        # The space after the URL keeps terminals from linking what follows.
        log.info(
            f"{'The inbox is' if found.is_first else 'An inbox is running already,'} at {found.status.url} "
        )
        log.info("  Keep this link to yourself: it opens every interview, and the history.")
        if arguments.new_link:
            log.info("  The earlier link no longer works.")
        if arguments.qr:
            _print_qr(found.status.url)
            if found.status.url == found.status.local_url:
                log.warning("  A phone can't reach 127.0.0.1. Set inbox_url to the address of a tunnel.")
        if chosen.launcher == "terminal":
            found.show_in_terminal(lambda: signals or found.stopped.is_set())
        else:
            viewer = None if arguments.qr else found.show(lambda: signals)
            for hint in [] if viewer else found.hints():
                log.info(hint)
            # A viewer that can't follow its page lives only as long as the process that opened it.
            needs_us = viewer is not None and not viewer.follows_page
            while (found.is_first or needs_us) and not signals and not found.stopped.wait(POLL):
                pass
            if viewer and needs_us:
                viewer.close()
    return 128 + signals[0] if signals else 0


def _print_qr(url: str) -> None:
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, border=2, compact=True)
    # The blocks are the light modules, so they are white on black whatever the terminal's own colours are.
    start, end = ("\x1b[97;40m", "\x1b[0m") if sys.stderr.isatty() else ("", "")
    write(sys.stderr, "\n".join(f"  {start}{line}{end}" for line in drawing.getvalue().splitlines()))
