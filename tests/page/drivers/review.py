from tests.page.drivers import any_of, choice, single, write
from tests.review.support import DIFF

conditions, shown = choice.conditions, single.shown

CONTENTS = [
    {"source": DIFF},
    {"source": "# Plan\n\n- One\n- Two\n\n| a |\n|---|\n| b |\n"},
    {"source": "a = 1\n"},
]


def fields(chance):
    own = choice.fields(chance)
    return {"options": own["options"], "recommended": own["recommended"], "content": chance.choice(CONTENTS)}


def comment(card, chance):
    any_of(card.locator("[data-at] :is(.old, .new):visible"), chance).click()
    write(card.locator("textarea:focus"), chance)


def edit(card, chance):
    if field := any_of(card.get_by_role("textbox", name="Comment", exact=True), chance):
        write(field, chance)


def delete(card, chance):
    if button := any_of(
        card.get_by_role("button", name=chance.choice(["Delete", "Undo"]), exact=True), chance
    ):
        button.click()


ACTIONS = [choice.click, choice.note, single.clear, comment, comment, edit, delete]
