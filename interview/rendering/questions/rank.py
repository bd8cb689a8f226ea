"""What a rank's partial and script need."""

from interview.question_types.rank import RankAnswer


def view(answer: RankAnswer) -> dict[str, int]:
    """Each option's place among those asked, by its label. Its key and its media go by that."""
    return {option.label: index for index, option in enumerate(answer.question.options)}


def script_data(answer: RankAnswer) -> list[str]:
    """Each option's key."""
    return [key.text for key in answer.question.option_keys()]
