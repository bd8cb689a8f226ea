"""What a grid's partial and script need."""

from typing import Any

from interview.question_types.grid import GridAnswer

_NARROW = 84
"""About how many characters a row has room for in an ordinary card."""


def view(answer: GridAnswer) -> dict[str, Any]:
    """`wide` says whether its rows need the window's width to stay on one line each."""
    question = answer.question
    cells = sum(len(option.label) + 5 for option in question.options)
    longest = max(len(row.label) + len(row.description or "") for row in question.rows)
    return {"wide": cells + longest > _NARROW or any(row.content for row in question.rows)}


def script_data(answer: GridAnswer) -> dict[str, Any]:
    """Each column's key, and each row as it is shown: its key, label and preselection."""
    question, preselection = answer.question, answer.question.preselection()
    return {
        "keys": [key.text for key in question.option_keys()],
        "rows": [(row.key, row.label, preselection.get(row.key, "")) for row in question.shown_rows()],
    }
