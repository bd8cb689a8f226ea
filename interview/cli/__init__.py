"""The `interview` command. Stdout carries the result and nothing else."""

import gc
import sys
from collections.abc import Sequence
from importlib import import_module

from interview.errors import InterviewError, QuestionsError, UsageError
from interview.logs import log


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return the exit status."""
    # Imports make many objects and no garbage. At the usual threshold they set off some 80 collections.
    gc.set_threshold(50_000)
    from interview.cli.arguments import parse

    arguments = parse(sys.argv[1:] if argv is None else argv)
    module, _, function = arguments.run.partition(":")
    try:
        status: int = getattr(import_module(f"interview.cli.{module}"), function)(arguments)
    except (QuestionsError, UsageError) as error:
        log.warning(f"interview: {error}")
        return 2
    except (InterviewError, OSError) as error:
        log.warning(f"interview: {error}")
        return 1
    except KeyboardInterrupt:
        return 130
    return status
