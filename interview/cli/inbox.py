"""`inbox`."""

import io
import sys
import time
from argparse import Namespace

from interview.api import inbox
from interview.cli.output import catch_signals
from interview.system import settings
from interview.system.console import write
from interview.system.logs import log

POLL = 0.25


def serve(arguments: Namespace) -> int:
    """Serve the inbox until a signal comes. If one runs already, only say where."""
    chosen = settings.load(launcher=arguments.launcher, inbox_port=arguments.port)
    signals = catch_signals()
    with inbox.opened(chosen, new_link=arguments.new_link) as found:
        # The space after the URL keeps terminals from linking what follows.
        log.info(f"{'The inbox is' if found.is_ours else 'An inbox is running already,'} at {found.url} ")
        log.info("  Keep this link to yourself: it opens every interview, and the history.")
        if arguments.new_link:
            log.info("  The earlier link no longer works.")
        if arguments.qr:
            _print_qr(found.url)
            if not found.address.public_url:
                log.warning("  A phone can't reach 127.0.0.1. Set inbox_url to the address of a tunnel.")
        if chosen.launcher == "terminal":
            inbox.show_in_terminal(chosen, lambda: signals)
        else:
            viewer = None if arguments.qr else found.show(chosen, lambda: signals)
            for hint in [] if viewer else found.hints():
                log.info(hint)
            # A viewer that can't follow its page lives only as long as the process that opened it.
            needs_us = viewer is not None and not viewer.follows_page
            while (found.is_ours or needs_us) and not signals:
                time.sleep(POLL)
            if viewer and needs_us:
                viewer.close()
    return 128 + signals[0] if signals else 0


def _print_qr(url: str) -> None:
    import segno

    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, border=2, compact=True)
    # The blocks are the light modules, so they are white on black whatever the terminal's own colours are.
    start, end = ("\x1b[97;40m", "\x1b[0m") if sys.stderr.isatty() else ("", "")
    write(sys.stderr, "\n".join(f"  {start}{line}{end}" for line in drawing.getvalue().splitlines()))
