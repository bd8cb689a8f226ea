"""`text`: a field of several lines."""

from interview.question_types.text import TextAnswer
from interview.terminal.screens.text_input import TypedAnswerScreen


class TextScreen(TypedAnswerScreen[TextAnswer]):
    """`ctrl+j` starts a new line."""
