from tests.page.drivers import choice

fields, conditions = choice.fields, choice.conditions


def clear(card, chance):
    button = card.get_by_role("button", name="Clear")
    if button.count():
        button.click()


def shown(card, question):
    values = choice.values(card, question)
    assert len(values) <= 1
    return values[0] if values else None


ACTIONS = [*choice.ACTIONS, clear]
