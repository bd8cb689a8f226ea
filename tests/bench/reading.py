"""How reading scales, and how soon input past a limit is refused."""

import json
import time
from contextlib import suppress
from functools import partial

from interview.reader import read
from interview.system.errors import QuestionsError
from tests.bench.figures import duration, interleave, ratio

CAP_MB = 256
"""The address space that a refusal may take, the interpreter's own included."""

_CAPPED_CHECK = f"""
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, ({CAP_MB} << 20,) * 2)
from interview.cli import main
sys.exit(main(["check", sys.argv[1]]))
"""

WRITINGS = {
    "valid": lambda text: text,
    "fence, trailing commas": lambda text: "```json\n" + text.replace("]", ",]") + "\n```",
    "single quotes": lambda text: text.replace('"', "'"),
    "stray bracket in each": lambda text: text.replace('"Safe."}', '"Safe."]}'),
    "lost quote in each": lambda text: text.replace('?"', "?"),
    "unknown field in each": lambda text: text.replace('"context"', '"contxt"'),
    "one id for all": lambda text: text.replace('"id": "id', '"id": "same", "header": "'),
    "bad type in each (refused)": lambda text: text.replace('"single"', '"hologram"'),
    "cut off (refused)": lambda text: text[:-20],
}

# For each input: how to make it, and the limit that its refusal has to name.
PAST_LIMITS = {
    "33 MB": (lambda: '["' + "x" * 33 * 2**20 + '"]', "32 MB"),
    "30 MB of nesting": (lambda: "[" * 30 * 2**20, "100 levels"),
    "wrapped 50 times": (lambda: "{input: “" * 50 + "x" + "”}" * 50, "10 times"),
    "2,001 questions": (lambda: _form(2001), "2,000 questions"),
    "2,001 questions, broken": (lambda: _form(2001).replace('"', "'"), "2,000 questions"),
    "2,001 questions in 30 MB": (
        lambda: json.dumps({"questions": [{"question": "a, b " * 3000}] * 2001}),
        "2,000 questions",
    ),
    "10 million questions": (lambda: '{"questions": [' + "{}," * 10**7 + "{}]}", "2,000 questions"),
    "7 million options": (
        lambda: '{"question": "?", "options": [' + '"a",' * 7 * 10**6 + '"a"]}',
        "2,000 options",
    ),
}


def reading(stage, rounds=3):
    """Processor time to read 2,000 questions / 200. Linear is 10×."""

    def trial(text):
        began = time.process_time()
        with suppress(QuestionsError):
            read(text)
        return time.process_time() - began

    for name, write in WRITINGS.items():
        times = interleave({count: partial(trial, write(_form(count))) for count in (200, 2000)}, rounds)
        ratio(name, times[2000], times[200])


def limits(stage, rounds=3):
    """The whole of `interview check` on input past a limit, under a cap on its address space."""

    def trial(path, limit):
        with stage.python("-c", _CAPPED_CHECK, path) as program:
            said = program.process.stderr.read()
            seconds = program.age()
        assert f"limit of {limit}" in said, said
        return seconds

    path = stage.new_folder() / "questions.json"
    for name, (make, limit) in PAST_LIMITS.items():
        path.write_text(make(), "utf-8")
        times = interleave({name: partial(trial, path, limit)}, rounds)
        duration(f"{name}, within {CAP_MB} MB", times[name], 1000)


def _form(count):
    """A valid form of this many questions, as JSON that `WRITINGS` can damage."""
    options = ["First", "Second", {"label": "Third", "description": "Safe."}]
    question = {"type": "single", "context": "Help.", "options": options, "recommended": "First"}
    return json.dumps(
        {"questions": [{"id": f"id{n}", "question": f"Which {n}?", **question} for n in range(count)]}
    )
