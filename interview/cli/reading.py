"""`check` and `schema`."""

import sys
from argparse import Namespace

from interview.cli.output import print_json
from interview.forms import loading

# One byte past the limit is enough for the reader to refuse it.
_MAX_STDIN = 32 * 2**20 + 1


def read_file(file: str) -> loading.Questionnaire:
    """What a FILE argument names."""
    return loading.load(read_stdin() if file == "-" else file)


def read_stdin() -> bytes:
    """All of it, or enough to be refused as too large."""
    return sys.stdin.buffer.read(_MAX_STDIN) if sys.stdin else b""


def check(arguments: Namespace) -> int:
    """Print the questions in the native format."""
    print_json(loading.check(read_file(arguments.file)))
    return 0


def schema(arguments: Namespace) -> int:
    """Print the JSON Schema."""
    print_json(loading.schema())
    return 0
