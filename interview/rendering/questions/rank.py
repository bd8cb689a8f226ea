"""What a rank's partial needs."""

from interview.question_types.rank import RankAnswer


def view(answer: RankAnswer) -> dict[str, int]:
    """Each option's place among those asked, by its label. Its digit and its media go by that."""
    return {option.label: index for index, option in enumerate(answer.question.options)}
