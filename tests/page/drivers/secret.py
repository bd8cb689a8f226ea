from pathlib import Path

from tests.page.drivers import write


def fields(chance):
    return chance.choice([{}, {"placeholder": "sk-…"}])


def type_in(card, chance):
    write(card.locator(".typed"), chance)


def clear(card, chance):
    for button in card.get_by_role("button", name="Clear").all():
        button.click()


def mend(card):
    clear(card, None)


def shown(card, question):
    """Whether the card says that a secret will be sent. After a reload it can't say which."""
    return bool(card.locator(".typed").input_value() or card.get_by_text("Typed earlier").count())


def reported(response):
    return bool(response["value"] and Path(response["value"]).read_bytes())


ACTIONS = [type_in, type_in, clear]
