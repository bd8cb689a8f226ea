"""Earlier rounds, above the form."""

from collections.abc import Sequence

from markupsafe import Markup

from interview.languages import Translator
from interview.model.rounds import EarlierRound
from interview.rendering.environment import environment


def render_rounds(rounds: Sequence[EarlierRound], t: Translator) -> Markup:
    """Each round as a list of its answers."""
    if not rounds:
        return Markup()
    return Markup(
        environment().get_template("rounds.html").render(rounds=[each.folded(t) for each in rounds], t=t)
    )
