"""Callers and servers of different releases meet, so no message may change unnoticed."""

import hashlib

import msgspec

from interview import question_types
from interview.model.draft import EMPTY, Item
from interview.model.form import Form
from interview.model.outcome import Outcome
from interview.server import app, protocol

SHAPES = {1: "ed81fb7a0eee6340"}
"""For each `protocol.VERSION`, a digest of the callers' routes and of all that passes through them."""


PARTS = ("fields", "encode_name", "type", "types", "item_type", "item_types", "key_type", "value_type")
FACTS = ("tag", "required", "default", "values", "ge", "le", "pattern")


def shape(kind, seen=()):
    """What JSON shows of one of msgspec's descriptions of a type."""
    if isinstance(kind, tuple):
        return [shape(each, seen) for each in kind]
    if isinstance(kind, str) or any(kind is each for each in seen):
        return kind if isinstance(kind, str) else "itself"
    facts = [getattr(kind, name, None) for name in FACTS]
    parts = [shape(getattr(kind, name), (*seen, kind)) for name in PARTS if hasattr(kind, name)]
    return [type(kind).__name__, [each for each in facts if each is not msgspec.NODEFAULT], parts]


def test_the_version_is_looked_at_when_a_message_or_a_form_changes():
    messages = [
        each
        for each in vars(protocol).values()
        if isinstance(each, type) and each.__module__ == protocol.__name__
    ]
    questions = [question_types.question_class(name) for name in question_types.NAMES]
    entries = [each(id="a", question="").answer(EMPTY).entry_type for each in questions if each.takes_answer]
    routes = sorted((method, path) for method, path, _ in app.ROUTES if path.startswith("/caller/"))
    kinds = msgspec.inspect.multi_type_info([*messages, Form, Item, Outcome, *questions, *entries])
    digest = hashlib.sha256(msgspec.json.encode([routes, shape(kinds)])).hexdigest()[:16]
    assert SHAPES.get(protocol.VERSION) == digest, (
        "What callers and the server exchange has changed. Older callers must still be served. "
        f"Raise protocol.VERSION if {protocol.VERSION} has been released, and put {digest} in SHAPES."
    )
