"""Reads any agent's questions, mended where their meaning is plain, into a frozen `Form`."""

from interview.questions.model import Content, Form, Media, Option, Question, Scalar, Table
from interview.questions.options import read_options
from interview.questions.reading import Reading, native, read, schema, understand
from interview.questions.source import Source, load

__all__ = [
    "Content",
    "Form",
    "Media",
    "Option",
    "Question",
    "Reading",
    "Scalar",
    "Source",
    "Table",
    "load",
    "native",
    "read",
    "read_options",
    "schema",
    "understand",
]
