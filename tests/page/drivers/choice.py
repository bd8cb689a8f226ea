"""What the drivers of `single` and `multi` share."""

from tests.page.drivers import any_of, write

VALUES = [True, 1, "1", 0, False, 2.5, "x"]
CHECKED = """card => [...card.querySelectorAll(".option:has(:checked)")].map(row => {
  const field = row.matches(".write-in") && row.querySelector("textarea");
  const name = row.querySelector("label")?.textContent ?? "";
  return field ? {text: field.value.trim() ? field.value : name} : {label: name.match(/Option \\d/)[0]};
})"""


def fields(chance):
    options = [{"label": f"Option {n}", "value": value} for n, value in enumerate(chance.sample(VALUES, 3))]
    recommended = chance.choice([[], ["Option 1"]])
    return {"options": options, "recommended": recommended, "write_in": chance.choice([True, "Another"])}


def conditions(question):
    return [option["value"] for option in question["options"]]


def click(card, chance):
    any_of(card.locator(".option > label"), chance).click(
        click_count=chance.choice([1, 1, 2]), position={"x": 60, "y": 12}
    )


def write_in(card, chance):
    write(card.get_by_role("textbox", name="Write-in"), chance)


def note(card, chance):
    any_of(card.locator(".option:not(.write-in) input"), chance).press("n")
    write(card.locator(".note:focus"), chance)


def values(card, question):
    """The picked options' values, then the write-in's."""
    by_label = {option["label"]: option["value"] for option in question["options"]}
    rows = card.evaluate(CHECKED)
    return [by_label[row["label"]] if "label" in row else row["text"] for row in rows if row != {"text": ""}]


ACTIONS = [click, click, write_in, note]
