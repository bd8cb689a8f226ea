"""Stands for msgspec in the system's Python, which may not load the one that was built for ours."""

from json import dumps, loads
from types import SimpleNamespace

DecodeError = ValueError
json = SimpleNamespace(decode=loads, encode=lambda value: dumps(value).encode())
