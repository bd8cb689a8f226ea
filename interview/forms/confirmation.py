"""The form of `confirm`."""

from msgspec.structs import replace

from interview.forms.loading import Questionnaire, load


def confirmation(question: str, context: str | None) -> Questionnaire:
    """Yes or No, with neither preselected and no way round them. Raises `QuestionsError`."""
    asked = {
        "id": "confirm",
        "type": "single",
        "question": question,
        **({"context": context} if context else {}),
        "options": [{"label": "Yes", "value": True}, {"label": "No", "value": False}],
        "write_in": False,
        "required": True,
    }
    return replace(load({"questions": [asked]}), approval=True)
