"""How reading scales, and how soon input past a limit is refused: `python -m tests.bench.reading`."""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from interview.errors import QuestionsError
from interview.questions import read

# A process of its own for each refusal, so that its time and its peak memory are the refusal's alone.
_REFUSE = """
import sys, time, tracemalloc
from interview.errors import QuestionsError
from interview.questions import read

def refuse():
    try:
        read(sys.argv[1])
    except QuestionsError as error:
        return str(error)
    return "NOT REFUSED"

start = time.process_time()
message = refuse()
seconds = time.process_time() - start
tracemalloc.start()
refuse()
print(f"{seconds:6.2f} s {tracemalloc.get_traced_memory()[1] / 2**20:5.0f} MB  {message[:70]}")
"""

WRITINGS = {
    "valid": lambda text: text,
    "fence, trailing commas": lambda text: "```json\n" + text.replace("]", ",]") + "\n```",
    "single quotes": lambda text: text.replace('"', "'"),
    "stray bracket in each": lambda text: text.replace('"Safe."}', '"Safe."]}'),
    "lost quote in each": lambda text: text.replace('?"', "?"),
    "unknown field in each": lambda text: text.replace('"context"', '"contxt"'),
    "one id for all": lambda text: text.replace('"id": "id', '"id": "same", "header": "'),
    "bad type in each (refused)": lambda text: text.replace('"single"', '"slider"'),
    "cut off (refused)": lambda text: text[:-20],
}

PAST_LIMITS = {
    "33 MB": lambda: '["' + "x" * 33 * 2**20 + '"]',
    "30 MB of nesting": lambda: "[" * 30 * 2**20,
    "2,001 questions": lambda: form(2001),
    "2,001 questions, broken": lambda: form(2001).replace('"', "'"),
    "2,001 questions in 30 MB": lambda: json.dumps({"questions": [{"question": "a, b " * 3000}] * 2001}),
    "10 million questions": lambda: '{"questions": [' + "{}," * 10**7 + "{}]}",
    "7 million options": lambda: '{"question": "?", "options": [' + '"a",' * 7 * 10**6 + '"a"]}',
}


def form(count):
    """A valid form of this many questions, as JSON."""
    options = ["First", "Second", {"label": "Third", "description": "Safe."}]
    question = {"type": "single", "context": "Help.", "options": options, "recommended": "First"}
    return json.dumps(
        {"questions": [{"id": f"id{n}", "question": f"Which {n}?", **question} for n in range(count)]}
    )


def milliseconds(text):
    """The least processor time of five readings."""
    times = []
    for _ in range(5):
        start = time.process_time()
        with suppress(QuestionsError):
            read(text)
        times.append(time.process_time() - start)
    return min(times) * 1000


def main():
    """Print both tables."""
    print(f"{'questions':28}{200:>9}{2000:>12}  ratio")
    for name, write in WRITINGS.items():
        few, many = (milliseconds(write(form(count))) for count in (200, 2000))
        print(f"{name:28}{few:6.1f} ms{many:9.1f} ms{many / few:7.1f}")
    print()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "questions.json")
        for name, make in PAST_LIMITS.items():
            path.write_text(make())
            print(f"{name:28}", end="", flush=True)
            subprocess.run([sys.executable, "-c", _REFUSE, path], check=True)


if __name__ == "__main__":
    main()
