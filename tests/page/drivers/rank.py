import re

from tests.page.drivers import any_of, choice, write


def fields(chance):
    return {key: value for key, value in choice.fields(chance).items() if key != "write_in"}


def rows(card):
    return card.locator("ol").get_by_role("listitem")


def keys(card, chance):
    any_of(rows(card), chance).focus()
    for key in chance.choices(["1", "2", "3", "Shift+ArrowUp", "Shift+ArrowDown", "ArrowDown"], k=3):
        card.page.keyboard.press(key)


def move(card, chance):
    any_of(card.get_by_role("button", name="Move"), chance).click()


def drag(card, chance):
    at = {"x": 80, "y": 12}
    any_of(rows(card), chance).drag_to(any_of(rows(card), chance), source_position=at, target_position=at)


def note(card, chance):
    any_of(rows(card), chance).press("n")
    write(card.locator(".note:focus"), chance)


def shown(card, question):
    values = {option["label"]: option["value"] for option in question["options"]}
    return [values[re.search(r"Option \d", text)[0]] for text in rows(card).all_inner_texts()]


ACTIONS = [keys, move, drag, note]
