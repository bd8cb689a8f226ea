"""`demo`: the built-in questions, and a second round that is made of their answers."""

import os
from argparse import Namespace
from pathlib import Path
from typing import Any

from interview import Outcome
from interview.api import hosting
from interview.cli import asking
from interview.cli.output import catch_signals, print_result
from interview.logs import log

QUESTIONS = Path(__file__).parent.parent / "demo" / "questions.json"


def demo(arguments: Namespace) -> int:
    """Ask both rounds. Stdout has room for one result, so that of the second goes to stderr."""
    questions = hosting.load(QUESTIONS)
    if arguments.detach:  # Nothing stays to ask again.
        return asking.run(questions, arguments)
    settings, signals = asking.settings_of(arguments), catch_signals()
    thread = f"demo-{os.urandom(4).hex()}"

    def ask(questions: hosting.Questionnaire) -> Outcome:
        handle = hosting.begin(questions.with_fields(thread=thread), settings)
        if arguments.verbose:
            log.info(handle.details())
        return handle.finish(lambda: signals)

    first = ask(questions)
    status = print_result(first.to_dict(), arguments.format)
    if first.answers is not None and not (first.enough or signals):
        log.info(ask(hosting.load(_follow_up(first.answers.get("database")))).text)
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
