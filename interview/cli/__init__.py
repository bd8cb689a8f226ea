"""The `interview` command. Stdout carries the result and nothing else."""

import gc
import sys
from collections.abc import Sequence
from importlib import import_module

from interview.cli.arguments import parse
from interview.system.errors import InterviewError, QuestionsError, UsageError
from interview.system.logs import log


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return the exit status."""
    gc.set_threshold(100_000)  # Imports make many objects and no garbage.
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
    gc.freeze()  # An agent waits for our exit, which is then spared a search for garbage.
    return status
