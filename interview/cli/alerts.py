"""`tell` and `away`."""

import sys
from argparse import Namespace

from interview.cli.output import print_text
from interview.client import alerts
from interview.system import settings
from interview.system.errors import UsageError
from interview.system.text import decode


def tell(arguments: Namespace) -> int:
    """Put a message in the inbox."""
    text = arguments.text
    if text == "-":
        try:
            text = decode(sys.stdin.buffer.read() if sys.stdin else b"")
        except UnicodeDecodeError as error:
            raise UsageError(f"Stdin isn't UTF-8 text: {error}") from None
    chosen = settings.load()
    alerts.tell(alerts.new_message(text, chosen, title=arguments.title, asker=arguments.asker), chosen)
    return 0


def away(arguments: Namespace) -> int:
    """Turn Away on or off, or print which it is."""
    if arguments.switch:
        alerts.set_away(arguments.switch == "on")
    else:
        print_text("on" if alerts.is_away() else "off")
    return 0
