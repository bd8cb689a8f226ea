"""Stands for msgspec in the system's Python, which may not load the one that was built for ours."""

from json import dumps, loads
from types import SimpleNamespace

DecodeError = ValueError
json = SimpleNamespace(decode=loads, encode=lambda value: dumps(value).encode())


class Struct:
    """The window's process imports modules that define some, but makes none."""

    def __init_subclass__(cls, **options):
        pass
