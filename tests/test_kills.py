"""SIGKILL at seeded random moments while a page types, uploads and submits. KILL_ROUNDS sets how many."""

import json
import os
import random
import threading
from pathlib import Path

import pytest

from interview.runtime.lookup import result_of
from interview.store.interviews import InterviewStore

ROUNDS = int(os.environ.get("KILL_ROUNDS", "40"))
SEEDS = [pytest.param(seed, marks=[pytest.mark.full] if seed >= 4 else []) for seed in range(ROUNDS)]
FORM = [{"id": "essay", "question": "Essay?"}]

# Works the page's own controls, and notes what the server acknowledged to it.
WORK = """(seed) => {
  window.acknowledged = {text: "", files: [], typed: ""};
  const send = fetch;
  window.fetch = async (path, options) => {
    const response = await send(path, options);
    if (response.ok && options.method === "PUT") acknowledged.files.push(options.body.name);
    const entry = typeof options.body === "string" && JSON.parse(options.body).entries?.[0]?.[1];
    if (response.ok && entry && entry.text.length > acknowledged.text.length) acknowledged.text = entry.text;
    return response;
  };
  const field = document.querySelector("fieldset textarea"), input = document.querySelector("[type=file]");
  window.work = (step) => {
    acknowledged.typed = field.value += `${seed}.${step} `;
    field.dispatchEvent(new Event("input", {bubbles: true}));
    if (step % 3 !== 2) return;
    const data = new DataTransfer();
    data.items.add(new File([new Uint8Array(400000).fill(step)], String(step)));
    input.files = data.files;
    input.dispatchEvent(new Event("change", {bubbles: true}));
  };
}"""
STEPS = 9


@pytest.mark.parametrize("seed", SEEDS)
def test_a_kill_loses_nothing_that_was_acknowledged(command, visit, home, capfd, seed):
    chance = random.Random(seed)
    asked = command(FORM)
    page = visit(asked.url)
    page.evaluate(WORK, seed)
    # Half of the kills fall around the submit, where the order of things matters most.
    moment = chance.choice([chance.randrange(STEPS), STEPS])
    killer = threading.Timer(chance.uniform(0, 0.06), asked.process.kill)
    for step in range(STEPS + 1):
        if step == moment:
            killer.start()
        if step < STEPS:
            page.evaluate(
                "([step, pause]) => (work(step), new Promise(go => setTimeout(go, pause)))",
                [step, chance.randrange(25)],
            )
    page.evaluate("document.querySelector('[data-do=submit]').click()")
    killer.join()
    asked.process.wait()
    page.wait_for_selector("#notice-gone, #ending:not([hidden])")
    acknowledged = page.evaluate("acknowledged")

    for path in home.rglob("*.json"):
        assert json.loads(path.read_bytes())["version"] == 2
    folder = InterviewStore.find(asked.id)
    stored = folder.result()
    # The page shows its ending only for a submit that it takes to have arrived.
    assert (stored and stored.status) == "completed" or not page.locator("#ending").is_visible()
    outcome = result_of(folder)
    assert "damaged" not in capfd.readouterr().err
    if outcome.status == "completed":
        assert (
            outcome.answers["essay"] == acknowledged["typed"]
            and len(outcome.responses[0]["attachments"]) == 3
        )
    response = next(iter(outcome.responses or outcome.draft), {"value": None, "attachments": []})
    assert (response["value"] or "").startswith(acknowledged["text"])
    kept = [Path(path).read_bytes() for path in response["attachments"]]
    assert all(data == data[:1] * 400_000 for data in kept)
    assert {str(data[0]) for data in kept} >= set(acknowledged["files"])
    assert page.locator("fieldset textarea").input_value() == acknowledged["typed"]
