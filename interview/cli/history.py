"""`history`."""

from argparse import Namespace

from interview.cli.output import print_json, print_text
from interview.client import history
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
        print_text("\n\n".join(map(history.as_text, found)))
    else:
        scope = "The history has" if arguments.all else "This project's history has"
        log.info(f"{scope} no answers{' that hold all of those words' if arguments.words else ''}.")
    return 0
