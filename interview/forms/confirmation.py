"""The form of `confirm`."""

from msgspec.structs import replace

from interview.forms.loading import Questionnaire, load


def confirmation(question: str, context: str | None) -> Questionnaire:
    """Yes or No, with neither preselected and no way round them. Raises `QuestionsError`."""
    asked = {
        "id": "confirm",
        "type": "boolean",
        "question": question,
        **({"context": context} if context else {}),
        "required": True,
    }
    return replace(load({"questions": [asked]}), approval=True)
