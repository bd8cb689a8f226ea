"""Earlier rounds, above the form."""

from collections.abc import Sequence

from markupsafe import Markup

from interview.languages import Translator
from interview.model.rounds import FoldedRound
from interview.rendering.environment import environment


def render_rounds(rounds: Sequence[FoldedRound], t: Translator) -> Markup:
    """Each round as a list of its answers."""
    return (
        Markup(environment().get_template("rounds.html").render(rounds=rounds, t=t)) if rounds else Markup()
    )
