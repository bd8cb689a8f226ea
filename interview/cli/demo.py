"""`demo`: the built-in questions, and a second round that is made of their answers."""

import os
from argparse import Namespace
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from interview.cli import asking
from interview.cli.output import catch_signals
from interview.client.asking import Options, ask
from interview.forms.loading import Questionnaire, load

QUESTIONS = Path(__file__).parent.parent / "demo" / "questions.json"


def demo(arguments: Namespace) -> int:
    """Ask the first round and print its result. A page that stays then gets the second."""
    questions = load(QUESTIONS)
    if arguments.detach:  # Nothing reads the answers, so nothing could ask again.
        return asking.run(questions, arguments)
    settings, signals, thread = asking.settings_of(arguments), catch_signals(), f"demo-{os.urandom(4).hex()}"
    session = asking.start(_as_round(questions, thread), settings, arguments)
    first = asking.finish(session, signals)
    status = asking.report(session, first, arguments, signals)
    if first and first.answers is not None and session.awaits_round and not signals:
        silent = replace(settings, launcher="none", notify=False, notify_command=(), model=None)
        second = _as_round(load(_follow_up(first.answers.get("database"))), thread)
        ask(second, silent, Options("helper", quiet=True, collects_later=True, is_detached=True)).leave()
    return status


def _as_round(questions: Questionnaire, thread: str) -> Questionnaire:
    return replace(questions.with_fields(thread=thread), audience="demo")


def _follow_up(database: object) -> dict[str, Any]:
    # A write-in is the person's own text, which must not be read as markdown.
    name = database if database in ("PostgreSQL", "DynamoDB", "SQLite") else "the new database"
    return {
        "title": "Moving the orders",
        "description": "A second round, made of your answers, comes to the same page. The demo ends here.",
        "last": True,
        "questions": [
            {
                "id": "migration",
                "question": f"How should the old orders get into {name}?",
                "context": "Not sure? Under **More** you can ask back, or pass the decision on.",
                "options": [
                    {"label": "In one night", "description": "Ordering stops for about two hours."},
                    {
                        "label": "Bit by bit",
                        "description": "No pause, but both stores take writes for a week.",
                    },
                ],
                "recommended": "Bit by bit",
            }
        ],
    }
