from interview.question_types.number_parser import parse_number

TEXTS = ["1", "1,5", "1.000,5", "1 000", "−5", "２", "25e-1", "", "1,500", "10k", "5e"]


def fields(chance):
    return chance.choice([{}, {"default": 1}])


def conditions(question):
    return [1, 1.5, 2]


def fill(card, chance):
    card.get_by_role("spinbutton").fill(chance.choice(TEXTS))


def scroll_over(card, chance):
    card.get_by_role("spinbutton").click()
    card.page.mouse.wheel(0, 1)


def mend(card):
    card.get_by_role("spinbutton").fill("1,5")


def shown(card, question):
    text = card.get_by_role("spinbutton").input_value()
    return parse_number(text) if text.strip() else None


ACTIONS = [fill, fill, scroll_over]
