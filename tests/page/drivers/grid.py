from tests.page.drivers import any_of, choice, write

PICKS = """card => [...card.querySelectorAll("[role=radiogroup]")].map(row => [
  row.textContent.match(/Row \\d/)[0], row.querySelector("label:has(:checked)")?.textContent])"""


def fields(chance):
    # All or none, since a card with a gap is open and so can't show that the rest is a default.
    recommended = chance.choice([None, "Option 1"])
    rows = [{"label": f"Row {n}", "recommended": recommended, "header": "AB"[n % 2]} for n in range(4)]
    rows[2]["id"] = "__proto__"
    return {"options": choice.fields(chance)["options"], "rows": rows}


def click(card, chance):
    any_of(card.get_by_role("radio"), chance).click(click_count=chance.choice([1, 2]))


def keys(card, chance):
    any_of(card.get_by_role("radio"), chance).press(
        chance.choice(["1", "3", "0", "Shift+ArrowRight", "Enter"])
    )


def note(card, chance):
    any_of(card.get_by_role("radio"), chance).press("n")
    write(card.locator(".note:focus"), chance)


def whole(card, chance):
    for name in chance.sample(["Set the rest to Option 2", "Undo", "Clear"], 2):
        for button in card.get_by_role("button", name=name).all():
            button.click()


def shown(card, question):
    values = {option["label"]: option["value"] for option in question["options"]}
    picks = dict(card.evaluate(PICKS))
    return {row.get("id", row["label"]): values.get(picks[row["label"]]) for row in question["rows"]}


ACTIONS = [click, keys, note, whole]
