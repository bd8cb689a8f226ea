"""The questions that are measured."""

from itertools import cycle, islice

_STORES = [
    {"label": "PostgreSQL", "description": "A server of its own, which the team already runs."},
    {"label": "SQLite", "description": "One file, and one writer at a time."},
    {"label": "MySQL"},
    {"label": "Plain files"},
]
_PARTS = [{"label": label} for label in ("Sign-in", "Audit log", "Search", "Exports", "Webhooks")]
_KINDS = [
    {"type": "single", "question": "Where should service {} keep its data?", "options": _STORES},
    {"type": "text", "question": "What else should be known about step {}?"},
    {"type": "multi", "question": "Which parts belong in release {}?", "options": _PARTS},
    {
        "type": "single",
        "question": "Which store should report {} read?",
        "options": _STORES,
        "recommended": "SQLite",
    },
    {"type": "multi", "question": "Which parts need a review before week {}?", "options": _PARTS},
]


def form(count, context="This is hard to change once there is data in production."):
    """A form of choices and text. The first question is a `single`, and the second takes text."""
    questions = [
        {**kind, "id": f"q{number}", "question": kind["question"].format(number), "context": context}
        for number, kind in enumerate(islice(cycle(_KINDS), count), 1)
    ]
    return {"title": "Plan the service", "questions": questions}
