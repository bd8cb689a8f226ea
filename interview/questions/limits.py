"""How much input is read, and the refusals past that."""

from interview.errors import QuestionsError

MAX_BYTES = 32 * 1024 * 1024
MAX_DEPTH = 100
MAX_QUESTIONS = 2000
MAX_OPTIONS = 2000


def too_large() -> QuestionsError:
    """The refusal of input past the size limit."""
    return QuestionsError(
        f"The questions are larger than the limit of {MAX_BYTES >> 20} MB. "
        "Give images by path, and ask in several interviews."
    )


def too_deep() -> QuestionsError:
    """The refusal of input past the nesting limit."""
    return QuestionsError(
        f"The questions' nesting is deeper than the limit of {MAX_DEPTH} levels. "
        'Send {"questions": [...]} with one object for each question.'
    )
