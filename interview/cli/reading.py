"""`check` and `schema`."""

import sys
from argparse import Namespace

from interview import reader
from interview.cli.output import print_json
from interview.store.opening import Opening, open_source

# One byte past the limit is enough for the reader to refuse it.
_MOST_STDIN = 32 * 2**20 + 1


def read_file(file: str) -> Opening:
    """What a FILE argument names."""
    if file == "-":
        return open_source(sys.stdin.buffer.read(_MOST_STDIN) if sys.stdin else b"")
    return open_source(file)


def check(arguments: Namespace) -> int:
    """Print the questions in the native format."""
    opening = read_file(arguments.file)
    print_json(reader.native(reader.Reading(opening.form, opening.repairs)))
    return 0


def schema(arguments: Namespace) -> int:
    """Print the JSON Schema."""
    print_json(reader.schema())
    return 0
