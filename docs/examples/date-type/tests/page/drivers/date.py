"""How the random test plays a `date`. The package's docstring has the details."""


def fields(chance):
    return {}


def shown(card, question):
    return card.locator("[type=date]").input_value() or None


ACTIONS = [lambda card, chance: card.locator("[type=date]").fill(chance.choice(["2030-01-31", ""]))]
