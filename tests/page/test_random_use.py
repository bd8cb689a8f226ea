"""Random things done to random forms. What the controls show at the submit is what the result says."""

import json
import random
from importlib import import_module

import pytest
from playwright.sync_api import expect

from interview.question_types import NAMES, question_class
from tests.page.drivers import any_of, write
from tests.page.helpers import CLIPBOARD, button, open_slowly, reload, tool, upload, wait_until_ready

TYPES = [name for name in NAMES if question_class(name).takes_answer]
KEYS = [
    *"01234xnu ",
    "Enter",
    "Shift+Enter",
    "Tab",
    "Backspace",
    "ArrowDown",
    "ArrowUp",
    "ArrowRight",
    "ArrowLeft",
]
TEXTS = "card => [...card.querySelectorAll('textarea')].map(field => field.value).filter(text => text.trim())"
SCREEN = """() => [...document.querySelectorAll("form .card")].map(card => [
  [...card.querySelectorAll("textarea, .typed:not([type=password])")]
    .map(field => field.value).filter(Boolean).sort(),
  [...card.querySelectorAll("input[type=radio], input[type=checkbox]")].map(input => input.checked),
  [...card.querySelectorAll(".files bdi")].map(name => name.textContent),
])"""

# Keeps Enter and Space from buttons, and counts the keys that never reached the form's scripts.
WATCH_KEYS = """
window.lost = 0;
addEventListener("keydown", event => {
  if (event.target.matches("button") && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else lost += 1;
}, true);
addEventListener("keydown", () => lost -= "mounted" in document.documentElement.dataset);
"""
SEEDS = [
    (0, None),
    *((seed, 2) for seed in range(1, 5)),
    *(pytest.param(seed, None, marks=pytest.mark.full) for seed in range(5, 30)),
]
"""Each with how many things the person does after the first keys, if not all."""


def driver(name):
    return import_module(f"tests.page.drivers.{name}")


@pytest.mark.parametrize("name", TYPES)
def test_every_type_has_a_driver(name):
    assert {"fields", "ACTIONS", "shown"} <= set(vars(driver(name)))
    assert driver(name).ACTIONS


def random_form(chance):
    """Every type once with no condition, and then some that have one."""
    questions, conditions = [], {}
    for index, name in enumerate([*chance.sample(TYPES, len(TYPES)), *chance.choices(TYPES, k=4)]):
        question = {
            "id": f"q{index}",
            "type": name,
            "question": f"Question {index}",
            **driver(name).fields(chance),
        }
        if index >= len(TYPES):
            other = chance.choice(sorted(conditions))
            question["when"] = {other: chance.sample(conditions[other], 2)}
        if hasattr(driver(name), "conditions"):
            conditions[question["id"]] = driver(name).conditions(question)
        questions.append(question)
    return questions


class Person:
    def __init__(self, page, questions, chance):
        self.page, self.questions, self.chance = page, questions, chance

    def any_card(self):
        """A card with no condition, or one that has a settled reason to show."""
        self.settle()
        shown = self.page.locator("form .card[data-number]:visible").evaluate_all("all => all.map(x => x.id)")
        id = self.chance.choice(shown)
        return self.page.locator(f"#{id}"), driver(self.questions[int(id[1:])]["type"])

    def settle(self):
        """Waits until the server has said what it makes of every edit, which may show or hide cards."""
        self.page.wait_for_function("() => !document.documentElement.hasAttribute('data-saving')")

    def answer(self):
        card, its = self.any_card()
        self.chance.choice(its.ACTIONS)(card, self.chance)

    def press_keys(self, count=5, pauses=(0,)):
        for key in self.chance.choices(KEYS, k=count):
            self.page.keyboard.press(key, delay=self.chance.choice(pauses))

    def arrive(self, url):
        """Types from the first frame that shows the form, at a person's speed. The link stays slow."""
        self.page.add_init_script(WATCH_KEYS)
        session = open_slowly(self.page, url + self.chance.choice(["", "?viewer=other"]))
        self.press_keys(12, pauses=range(40, 140))
        session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        assert self.page.evaluate("lost") == 0
        wait_until_ready(self.page)

    def use_tool(self):
        card, _ = self.any_card()
        name = self.chance.choice(["Add note", "Add note", "Ask the agent", "You decide"])
        tool(card, name)
        if name != "You decide":
            write(card.locator("textarea:focus"), self.chance)

    def attach(self):
        upload(self.any_card()[0], f"{self.chance.randrange(1000)}.log", b"a line")

    def remove(self):
        self.wait_for_uploads()
        self.settle()
        if found := any_of(self.page.get_by_role("button", name="Remove "), self.chance):
            before = self.page.locator(".files bdi").count()
            found.dblclick()
            expect(self.page.locator(".files bdi")).to_have_count(before - 1)

    def comment(self):
        write(self.page.get_by_label("Comment on the whole form"), self.chance)

    def wait_for_uploads(self):
        expect(self.page.get_by_text("Uploading…")).to_have_count(0)

    def reload(self):
        self.wait_for_uploads()
        before = self.page.evaluate(SCREEN)
        reload(self.page)
        assert self.page.evaluate(SCREEN) == before

    def mend(self):
        """Gives the answers that a submit would refuse their driver's remedy."""
        for path in self.page.get_by_role("textbox", name="File path").all():
            path.fill("")  # Random keys name no file.
        self.page.get_by_role("heading", level=1).click()
        for index, question in enumerate(self.questions):
            self.settle()
            card, its = self.page.locator(f"#q{index}"), driver(question["type"])
            if hasattr(its, "mend") and card.is_visible() and card.get_attribute("data-progress") == "open":
                its.mend(card)
        self.settle()

    def look(self, index):
        """What the card shows, as the response must say it."""
        card, question = self.page.locator(f"#q{index}"), self.questions[index]
        if not card.is_visible():
            return None
        deferred = card.get_by_text("The agent decides this one.").count() or any(
            field.input_value().strip() for field in card.get_by_label("Your question to the agent").all()
        )
        return {
            "deferred": bool(deferred),
            "value": None if deferred else driver(question["type"]).shown(card, question),
            "is_default": card.get_attribute("data-progress") == "default",
            "texts": card.evaluate(TEXTS),
            "logs": card.get_by_role("button", name=".log").count(),
        }


def as_json(value):
    """In which true is not 1."""
    return json.dumps(value, ensure_ascii=False)


def check(question, seen, response, words):
    assert (response["how"] == "hidden") == (seen is None)
    if seen is None:
        assert not response["value"] and not response["attachments"] and not response["write_in"]
        return
    assert seen["deferred"] == ("delegated" in response or "asked_back" in response)
    if seen["deferred"]:
        assert response["how"] == "skipped" and response["value"] in (None, [])
    else:
        reported = getattr(driver(question["type"]), "reported", lambda response: response["value"])
        assert as_json(reported(response)) == as_json(seen["value"])
        assert seen["is_default"] == (response["how"] == "default")
    assert sum(path.endswith(".log") for path in response["attachments"]) == seen["logs"]
    for text in seen["texts"]:
        assert all(line.strip() in words for line in text.splitlines())
        # A text answer that was then passed back is no value, and only the words for the model have it.
        assert seen["deferred"] or as_json(text) in as_json(response)


@pytest.mark.parametrize(("seed", "count"), SEEDS)
def test_the_result_says_what_the_controls_showed(ask, visit, seed, count):
    chance = random.Random(seed)
    questions = random_form(chance)
    handle = ask(json.dumps({"thread": "random", "questions": questions}))
    page = visit("about:blank", allow=["422"], viewport={"width": 800, "height": 600}, **CLIPBOARD)
    person = Person(page, questions, chance)
    person.arrive(handle.url)
    steps = [
        *[person.answer] * (2 * len(TYPES) + 2),
        *[person.press_keys, person.use_tool] * 3,
        *[person.attach] * 2,
        *(person.remove, person.comment, person.reload),
    ]
    for step in chance.sample(steps, count or len(steps)):
        step()
    person.wait_for_uploads()
    person.mend()
    seen = [person.look(index) for index in range(len(questions))]
    comment = page.get_by_label("Comment on the whole form").input_value()
    button(page, "Submit").click()

    outcome = handle.wait(30)
    assert outcome, page.locator("#problems, #prompt").all_inner_texts()
    assert (outcome.comment or "").strip() == comment.strip()
    for question, its, response in zip(questions, seen, outcome.responses, strict=True):
        check(question, its, response, outcome.text)
