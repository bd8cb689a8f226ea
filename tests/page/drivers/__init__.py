"""How `test_random_use.py` plays each question type.

A type that takes an answer has a module of its name here, with:

- `fields(chance)`: the type's own fields for a random question.
- `ACTIONS`: functions of `(card, chance)` that each do one thing.
- `shown(card, question)`: the value that the controls show, read from them alone.

It may also have:

- `reported(response)`: the response's value in the terms of `shown`, where `response["value"]` isn't.
- `mend(card)`: makes an answer that was refused acceptable.
- `conditions(question)`: values that a later question's `when` may wait for.

The text of every `textarea` on a card must be somewhere in the response, and in the result's `text`.
"""

WORDS = ["teal", "São Paulo", "<b>x</b>", "日本語", "two\nlines", '"q" \\n', " padded ", "1"]


def write(field, chance):
    """Adds to a text field by keys, by a paste or in place of what is there."""
    text, keyboard = chance.choice(WORDS), field.page.keyboard
    way = chance.choice(["keys", "paste", "replace", "empty"])
    if way in ("replace", "empty"):
        field.fill(text if way == "replace" else "")
        return
    field.click()
    if way == "keys":
        keyboard.type("ab 1")
    else:
        field.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        keyboard.press("Control+v")


def any_of(locator, chance):
    """One of the matches, or None."""
    count = locator.count()
    return locator.nth(chance.randrange(count)) if count else None
