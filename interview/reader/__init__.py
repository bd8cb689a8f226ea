"""Reads any agent's questions, mended where their meaning is plain, into a frozen `Form`."""

from interview.reader.options import read_options
from interview.reader.reading import Reading, native, read, schema, understand
from interview.reader.source import Source, load

__all__ = ["Reading", "Source", "load", "native", "read", "read_options", "schema", "understand"]
