from tests.page.drivers import write


def fields(chance):
    return chance.choice([{}, {"default": "teal"}])


def conditions(question):
    return ["teal", "1"]


def shown(card, question):
    text = card.locator(".typed").input_value()
    return text if text.strip() else None


ACTIONS = [lambda card, chance: write(card.locator(".typed"), chance)]
