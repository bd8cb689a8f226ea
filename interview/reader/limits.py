"""How much input is read, and the refusals past that."""

from interview.system.errors import QuestionsError

MAX_BYTES = 32 * 1024 * 1024
MAX_FILE_BYTES = 8 * 1024 * 1024
"""Of one file that a form shows."""
MAX_FILES = 5000
"""In one review."""
MAX_DEPTH = 100
MAX_ITEMS = {"questions": 2000, "options": 2000}

# What the items under a (normalized) key count as, so that a huge list is refused before it is built.
COUNTED = {
    **dict.fromkeys(("questions", "properties"), "questions"),
    **dict.fromkeys(("options", "choices", "followup", "suggestions", "enum", "oneof", "anyof"), "options"),
}


def too_large() -> QuestionsError:
    """The refusal of input past the size limit."""
    return QuestionsError(
        f"The questions are larger than the limit of {MAX_BYTES >> 20} MB. "
        "Give images by path, show less of each file, and ask in several interviews."
    )


def too_deep() -> QuestionsError:
    """The refusal of input past the nesting limit."""
    return QuestionsError(
        f"The questions' nesting is deeper than the limit of {MAX_DEPTH} levels. "
        'Send {"questions": [...]} with one object for each question.'
    )


def too_many(what: str, place: str) -> QuestionsError:
    """The refusal of more "questions", or more "options" in one question, than `MAX_ITEMS` allows."""
    advice = "Ask in several interviews." if what == "questions" else "Offer fewer in one question."
    return QuestionsError(f"{place or what}: more than the limit of {MAX_ITEMS[what]:,} {what}. {advice}")
