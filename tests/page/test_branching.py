import json
import random

from playwright.sync_api import expect

from tests.page.helpers import group, press, single, submit, text


def test_a_chain_follows_the_answers_and_keeps_hidden_drafts(ask, visit):
    handle = ask(
        [single("a"), single("b", when={"a": "Red"}), text("c", when={"b": ["Red", "Blue"]}, required=True)]
    )
    page = visit(handle.url)
    page.route("**/*", lambda route: route.abort("connectionrefused"))
    expect(page.get_by_role("group")).to_have_count(1)
    press(page, "1")
    expect(page.locator("[aria-live]")).to_have_text("New question: Which b?")
    press(page, "3", "k")
    group(page, "Which a?").get_by_label("Green").check()
    expect(page.locator("[aria-live]")).to_have_text("2 questions no longer apply.")
    group(page, "Which a?").get_by_label("Red").check()
    expect(page.get_by_role("textbox", name="Which c?")).to_have_value("k")
    group(page, "Which a?").get_by_label("Green").check()
    page.unroute("**/*")
    responses = submit(page, handle)
    assert [(r["value"], r["how"]) for r in responses.values()] == [
        ("Green", "answered"),
        (None, "hidden"),
        (None, "hidden"),
    ]


VALUES = [True, 1, "1", 0, False, 2.5, "x"]
TYPED = {"text": ["x", "1", " x", ""], "number": ["1", "1.0", "2.5", "2.50", "0", ""]}


def random_form(chance, size):
    questions, wanted = [], {}
    for index in range(size):
        kind = chance.choice(["single", "single", "multi", "text", "number"])
        question = {"id": f"q{index}", "type": kind, "question": f"Question {index}"}
        if index and chance.random() < 0.7:
            named = chance.sample(sorted(wanted)[-6:], min(index, chance.choice([1, 1, 2])))
            question["when"] = {id: chance.sample(wanted[id], chance.randint(1, 2)) for id in named}
        if kind in TYPED:
            wanted[question["id"]] = ["x", "1"] if kind == "text" else [1, 2.5, 0]
        else:
            wanted[question["id"]] = values = chance.sample(VALUES, 3)
            question["options"] = [{"label": f"Option {n}", "value": value} for n, value in enumerate(values)]
            question["recommended"] = chance.choice([[], ["Option 0"]])
        questions.append(question)
    return questions


# Hidden questions are acted on too: they stand for drafts that were left behind.
ACT = """steps => steps.forEach(([index, option, typed]) => {
  const card = document.querySelectorAll("fieldset")[index];
  if (option !== null) return card.querySelectorAll("label input")[option].click();
  const field = card.querySelector("textarea, [type=text]");
  field.value = typed;
  field.dispatchEvent(new Event("input", {bubbles: true}));
})"""


def test_the_page_and_the_server_agree_on_what_is_hidden(ask, visit):
    chance = random.Random(0)
    questions = random_form(chance, 200)
    handle = ask(json.dumps(questions))
    page = visit(handle.url)
    steps = []
    for _ in range(400):
        index = chance.randrange(len(questions))
        kind = questions[index]["type"]
        option = None if kind in TYPED or chance.random() < 0.2 else chance.randrange(3)
        steps.append([index, option, chance.choice(TYPED.get(kind, TYPED["text"]))])
    # In one call, so that it is the page's own guess, which the server has had no time to correct.
    hidden = "[...document.querySelectorAll('fieldset')].map(one => !!one.closest('[hidden]'))"
    in_page = page.evaluate(f"steps => (({ACT})(steps), {hidden})", steps)
    assert in_page == [response["how"] == "hidden" for response in submit(page, handle).values()]
    assert {x for x, question in zip(in_page, questions, strict=True) if "when" in question} == {True, False}
