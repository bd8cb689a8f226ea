"""`date`: a field of one line.

The bases are in `terminal/screens/`: `TypedAnswerScreen` for one text, `QuestionInput` for a field that you
read and write, and `QuestionScreen` for anything else.
"""

from interview.question_types.date import DateAnswer

from interview.terminal.screens.text_input import TypedAnswerScreen


class DateScreen(TypedAnswerScreen[DateAnswer]):
    """The day is typed like 2030-01-31."""

    multiline = False
