"""`single`: options, of which one is picked."""

from interview.question_types.single import Single
from interview.terminal.screens.choice import ChoiceScreen


class SingleScreen(ChoiceScreen[Single]):
    """The cursor starts on the pick, so `enter` takes it."""
