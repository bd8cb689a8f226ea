"""A long history: searching it, and asking beside it."""

import json
import os
import random
import time
from contextlib import ExitStack
from functools import partial
from itertools import accumulate

from tests.bench.figures import duration, interleave, ratio
from tests.bench.serving import WARM_UP
from tests.bench.starting import first_page
from tests.support import Client

FEW, MANY = 10, 10_000
VOCABULARY = 20_000


def search(stage, rounds=11):
    """10,000 past interviews of ten questions, each fifth with a plan of 1,000 words, against ten."""
    questions, project = stage.questions(10), stage.new_folder()
    line = _submitted(stage, questions, project)
    many, few = (_year_of(stage, line, count) for count in (MANY, FEW))

    def command(state):
        with stage.command("history", "retry", "answer-00000005", state=state, cwd=project) as program:
            assert program.process.stdout.read().count("Answer: answer-") == 1
            program.process.wait()
            return program.age()

    def route(words, total, client):
        began = time.perf_counter()
        reply = client.request("GET", f"history?q={words}")
        seconds = time.perf_counter() - began
        assert reply.json["total"] in total
        return seconds

    def page(state):
        return first_page(stage.ask(questions, state=state, cwd=project))

    def compare(label, trial, ours, theirs, target, rounds=rounds):
        times = interleave({"many": partial(trial, ours), "few": partial(trial, theirs)}, rounds)
        ratio(label, times["many"], times["few"], target)

    command(few)
    duration("the first search, which makes the indexes", [command(many)])
    compare("`interview history`", command, many, few, 3)
    with ExitStack() as stack:
        inboxes = [
            Client(
                stack.enter_context(stage.command("inbox", "--port", 0, "--launcher", "none", state=x)).url()
            )
            for x in (many, few)
        ]
        time.sleep(WARM_UP)
        for label, words, total in (
            ("one found", "retry+answer-00000005", (1,)),
            ("all found", "retry", (FEW, MANY)),
            ("no words", "", (FEW, MANY)),
        ):
            compare(f"the inbox's request, {label}", partial(route, words, total), *inboxes, 3, rounds * 3)
    with stage.ask(questions, state=many, cwd=project) as program:
        assert b"Last time" in Client(program.url()).request("GET").body
    compare("start → first page, which says last time's answer", page, many, few, 1.1)


def _submitted(stage, questions, project):
    """The history's line for one interview."""
    state = stage.new_folder()
    with stage.ask(questions, state=state, cwd=project) as program:
        Client(program.url()).submit({"q2": {"text": "answer-NUMBER, with retries"}})
        program.process.stdout.read()
    stage.stop(state)
    (month,) = state.glob("*/history/*.jsonl")
    return month.read_text()


def _year_of(stage, line, count):
    """A state folder with copies of that line, each with words of its own, drawn by Zipf's law."""
    state, chance = stage.new_folder(), random.Random(0)
    (folder := state / "agent-interview" / "history").mkdir(parents=True)
    words = ["".join(chance.choices("etaoinshrdlucmfw", k=chance.randint(3, 10))) for _ in range(VOCABULARY)]
    weights = list(accumulate(1 / rank for rank in range(1, VOCABULARY + 1)))
    for number in range(count):
        created = time.time() - (count - number) * 3000
        text = line.replace("NUMBER", f"{number:08}").replace("-number", f"-{number:08}")
        past = json.loads(text) | {"id": f"{number:08x}", "created": created, "submitted": created + 60}
        own = chance.choices(words, cum_weights=weights, k=50 if number % 5 else 1000)
        lines = (" ".join(own[at : at + 10]) for at in range(0, len(own), 10))
        past["encoded_answers"][0]["subject"] = {"text": "\n".join(lines)}
        past["searchable"] += " " + " ".join(dict.fromkeys(own))
        with (folder / time.strftime("%Y-%m.jsonl", time.gmtime(created))).open("a") as file:
            file.write(json.dumps(past, separators=(",", ":")) + "\n")
    os.sync()
    return state
