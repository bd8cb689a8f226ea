"""`demo`: the built-in questions, and a second round that is made of their answers."""

import os
from argparse import Namespace
from pathlib import Path
from typing import Any

from interview.api import hosting
from interview.cli import asking
from interview.cli.output import catch_signals, print_result, reader_watcher
from interview.system.logs import log

QUESTIONS = Path(__file__).parent.parent / "demo" / "questions.json"


def demo(arguments: Namespace) -> int:
    """Ask the first round and print its result. The second is left to a detached process."""
    questions = hosting.load(QUESTIONS)
    if arguments.detach:  # Nothing reads the answers, so nothing could ask again.
        return asking.run(questions, arguments)
    settings, signals = asking.settings_of(arguments), catch_signals()
    thread = f"demo-{os.urandom(4).hex()}"
    options = hosting.Options(hosting.Caller(is_waiting=reader_watcher()))
    handle = hosting.begin(questions.with_fields(thread=thread), settings, options)
    if arguments.verbose:
        log.info(handle.details())
    first = handle.finish(lambda: signals)
    status = print_result(first.to_dict(), arguments.format)
    if first.answers is not None and not signals:
        from interview.api.detached_round import offer

        offer(hosting.load(_follow_up(first.answers.get("database"))).with_fields(thread=thread), settings)
    return 128 + signals[0] if signals else status


def _follow_up(database: object) -> dict[str, Any]:
    # A write-in is the person's own text, which must not be read as markdown.
    name = database if database in ("PostgreSQL", "DynamoDB", "SQLite") else "the new database"
    return {
        "title": "Moving the orders",
        "description": "An agent reads your answers and asks on, in the same page. The demo ends here.",
        "last": True,
        "questions": [
            {
                "id": "migration",
                "question": f"How should the old orders get into {name}?",
                "context": "Not sure? Under **More** you can ask the agent, or let it decide.",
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
