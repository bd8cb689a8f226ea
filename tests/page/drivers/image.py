from tests.page.helpers import upload
from tests.support import picture


def fields(chance):
    return {}


def add(card, chance):
    upload(card, "shot.png", picture())


def shown(card, question):
    return card.get_by_role("img").count() or None


def reported(response):
    return len(response["value"]) or None


ACTIONS = [add]
