"""A long history: searching it, and asking beside it."""

import json
import os
import time
from functools import partial

from tests.bench.figures import interleave, ratio
from tests.bench.starting import first_page
from tests.support import Client

COUNT = 10_000


def search(stage, rounds=11):
    """Searching 10,000 past interviews of ten questions, and start → first page beside them."""
    questions = stage.questions(10)
    full, empty = _year_of_interviews(stage, questions), stage.new_folder()

    def run(state, *arguments):
        with stage.python("-m", "interview", *arguments, env={"XDG_STATE_HOME": str(state)}) as program:
            printed = program.process.stdout.read()
            program.process.wait()
            return program.age(), printed

    def find():
        seconds, printed = run(full, "history", "answer-00001234")
        assert printed.count("Answer: answer-") == 1
        return seconds

    def ask(state):
        return first_page(stage.ask(questions, state=state))

    trials = {
        "search": find,
        "bare": lambda: run(empty, "--version")[0],
        "full": partial(ask, full),
        "empty": partial(ask, empty),
    }
    times = interleave(trials, rounds)
    ratio("a search / `interview --version`", times["search"], times["bare"], 3)
    ratio("first page with that history / with none", times["full"], times["empty"])


def _year_of_interviews(stage, questions):
    """A state folder with copies of one submitted interview, each with an answer of its own."""
    state = stage.new_folder()
    with stage.ask(questions, state=state) as program:
        Client(program.url()).submit({"q2": {"text": "answer-NUMBER"}})
        program.process.stdout.read()
    stage.stop(state)
    (month,) = state.glob("*/history/*.jsonl")
    line = month.read_text()
    month.unlink()
    for number in range(COUNT):
        created = time.time() - number * 3000
        text = line.replace("NUMBER", f"{number:08}").replace("-number", f"-{number:08}")
        past = json.loads(text) | {"id": f"{number:08x}", "created": created}
        with month.with_name(time.strftime("%Y-%m.jsonl", time.gmtime(created))).open("a") as file:
            file.write(json.dumps(past, separators=(",", ":")) + "\n")
    os.sync()
    return state
