"""SIGKILL of callers and of the server at seeded random moments. KILL_ROUNDS sets how many."""

import json
import os
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path

import psutil
import pytest

import interview
from tests.support import URL, Client, server_pid, until

pytestmark = pytest.mark.detached
KILLS = int(os.environ.get("KILL_ROUNDS", "40"))
FORM = [{"id": "essay", "question": "Essay?"}]


class Person:
    """Types into one form after another as a page does, and sends again what wasn't acknowledged.

    It never sends anything that was acknowledged again before it has seen that the server still has it.
    """

    def __init__(self, command, number):
        self.command, self.number, self.forms, self.saves = command, number, 0, 0
        self.lock = threading.Lock()
        self.ask()

    def ask(self):
        """With a key, so that a killed caller's successor finds the same interview."""
        self.caller = self.command(FORM, "--key", f"{self.number}.{self.forms}")

    def kill_caller(self):
        with self.lock:
            self.caller.kill()
            self.ask()

    def work(self, chance, is_over):
        while True:
            self.fill_in(chance, is_over)
            if is_over():
                return
            with self.lock:
                self.forms += 1
                self.ask()

    def fill_in(self, chance, is_over):
        client, text, files = Client(self.look(lambda caller: URL.search(caller.stderr))[0]), "", []
        for step in range(chance.randrange(2, 16)):
            typed = f"{text}{self.number}.{self.forms}.{step} "
            assert text.encode() in persist(lambda: client.request("GET")).body
            reply = persist(lambda typed=typed: client.post("change", {"essay": {"text": typed}})).json
            assert reply["problems"] == [] and not reply["state"]["unsaved"]
            text, self.saves = typed, self.saves + 1
            if chance.random() < 0.2:
                files.append(data := text.encode() * 100)
                id = os.urandom(16).hex()
                persist(lambda data=data, id=id: client.upload("essay", "a.txt", data, id))
            if is_over():
                break
            time.sleep(chance.uniform(0, 0.5))
        assert persist(lambda: client.post("submit")).json["state"]["status"] == "completed"
        result = json.loads(self.look(lambda caller: caller.process.poll() is not None and caller.stdout))
        assert result["answers"] == {"essay": text}
        assert [Path(path).read_bytes() for path in result["responses"][0]["attachments"]] == files

    def look(self, at):
        def once():
            with self.lock:
                assert self.caller.process.poll() in (None, 0), self.caller.stderr
                return at(self.caller)

        return until(once, 120)


def persist(request):
    def attempt():
        with suppress(OSError, HTTPException):
            reply = request()
            assert reply.status in (200, 503), reply.body
            return reply.status == 200 and reply

    return until(attempt, 120)


@pytest.mark.parametrize(
    ("callers", "kills"),
    [(3, 4), pytest.param(20, KILLS, marks=[pytest.mark.full, pytest.mark.timeout(120 + 10 * KILLS)])],
)
def test_kills_lose_nothing_and_give_no_caller_anothers_answers(command, home, callers, kills):
    chance, over = random.Random(kills), threading.Event()
    people = [Person(command, number) for number in range(callers)]
    with ThreadPoolExecutor(callers) as pool:
        working = [pool.submit(each.work, random.Random(each.number), over.is_set) for each in people]

        def has_failed():
            return any(each.done() for each in working)

        try:
            for kill in range(kills):
                # Paced by the work, so that a busy machine gets any done between two kills.
                due = sum(each.saves for each in people) + chance.randint(1, callers)
                until(lambda due=due: sum(each.saves for each in people) >= due or has_failed(), 120)
                if has_failed():
                    break
                psutil.Process(server_pid(home)).kill() if kill % 2 else chance.choice(people).kill_caller()
        finally:
            over.set()
        for each in working:
            each.result()
    assert len(list(home.glob("interviews/*/record.json"))) == sum(each.forms + 1 for each in people)
    assert command("list", "--format", "json").result == []


# Works the page's own controls.
WORK = """(seed) => {
  const field = document.querySelector("fieldset textarea"), input = document.querySelector("[type=file]");
  window.work = (step) => {
    window.typed = field.value += `${seed}.${step} `;
    field.dispatchEvent(new Event("input", {bubbles: true}));
    if (step % 3 !== 2) return;
    const data = new DataTransfer();
    data.items.add(new File([new Uint8Array(400000).fill(step)], String(step)));
    input.files = data.files;
    input.dispatchEvent(new Event("change", {bubbles: true}));
  };
}"""
STEPS = 9


@pytest.mark.parametrize(
    "seed", [pytest.param(seed, marks=[pytest.mark.full] * (seed >= 5)) for seed in range(max(5, KILLS // 5))]
)
def test_a_real_page_gets_everything_through_a_kill(command, visit, home, seed):
    chance = random.Random(seed)
    asked = command(FORM)
    page = visit(asked.url)
    page.evaluate(WORK, seed)
    victim = psutil.Process(server_pid(home) if seed % 3 else asked.process.pid)
    # Half of the kills fall around the submit, where the order of things matters most.
    moment = chance.choice([chance.randrange(STEPS), STEPS])
    killer = threading.Timer(chance.uniform(0, 0.06), lambda: asked.process.poll() is None and victim.kill())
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
    outcome = interview.wait(asked.id, 60)
    page.wait_for_selector("#ending:not([hidden])")

    assert outcome.answers == {"essay": page.evaluate("typed")} and "damaged" not in asked.stderr
    kept = [Path(path).read_bytes() for path in outcome.responses[0]["attachments"]]
    assert sorted(kept) == [bytes([step]) * 400_000 for step in (2, 5, 8)]
    if seed % 3:
        assert asked.result == outcome.to_dict()
