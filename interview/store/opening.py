"""What an interview starts from: questions, a recovery file or a snapshot."""

import re

from msgspec import Struct

from interview import reader
from interview.model.draft import Draft
from interview.model.form import Form

# Neither can stand inside a JSON string, where the quotes would be escaped.
_SAVED = re.compile(r'"format":\s*"agent-interview/saved"')
_SNAPSHOT = re.compile(r'<template id="interview-data">|<script[^<>]*\sid="pi-interview-data"[^<>]*>')


class Opening(Struct, frozen=True):
    """A form, and the draft that comes with it. The draft's uploads still lie where they were saved."""

    form: Form
    repairs: tuple[str, ...] = ()
    draft: Draft = {}


def open_source(source: object) -> Opening:
    """Read whatever a caller may pass as `questions`."""
    loaded = reader.load(source)
    text = loaded.text or ""
    is_page = text[:200].lstrip().lower().startswith(("<!doctype", "<html", "<script"))
    if is_page and (start := _SNAPSHOT.search(text)):
        from interview.store.reopening import from_snapshot

        return from_snapshot(text, start, loaded.path)
    if not is_page and _SAVED.search(text):
        from interview.store.reopening import from_recovery_file

        return from_recovery_file(text, loaded.path)
    reading = reader.understand(loaded)
    return Opening(reading.form, reading.repairs)
