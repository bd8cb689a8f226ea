"""Reads any agent's questions, mended where their meaning is plain, into a frozen `Form`.

The stages, in order:

- `loading` turns a path, bytes or text into a `Source`.
- `repair/` turns text, however broken, into JSON data.
- `dialects/` finds the questions in that data, and puts other agents' shapes into ours.
- `fields/` checks each field, and builds the model.
"""

from interview.reader.fields.catch_all import is_catch_all
from interview.reader.fields.files import decode_file, illustrated, read_content_file
from interview.reader.loading import Source, load
from interview.reader.reading import Reading, native, read, read_options, read_pi_snapshot, schema, understand
from interview.reader.repair import parse

__all__ = [
    "Reading",
    "Source",
    "decode_file",
    "illustrated",
    "is_catch_all",
    "load",
    "native",
    "parse",
    "read",
    "read_content_file",
    "read_options",
    "read_pi_snapshot",
    "schema",
    "understand",
]
