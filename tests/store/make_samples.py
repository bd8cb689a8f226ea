"""Writes the sample of the current format version: `python -m tests.store.make_samples`.

The sample is a state folder as real interviews leave it, with `/srv` for the temporary folder in its paths.
That of a version which has been released must never be made again.
"""

import contextlib
import json
import os
import shutil
import tempfile
from pathlib import Path
from unittest import mock

from msgspec.structs import replace

from interview.api import hosting
from interview.model.draft import Item, Revision, Turn
from interview.model.form import Option
from interview.store.files import VERSION
from interview.store.inbox import InboxAddress, InboxStore
from interview.system import settings
from tests.support import Client, picture

SAMPLES = Path(__file__).parent / "samples"
PLAN = {"source": "# Plan\n\nPoll every 200 ms.\n", "lang": "md", "file": "PLAN.md"}
QUESTIONS = [
    {"id": "about", "type": "info", "question": "A job queue."},
    {"id": "db", "question": "Which database?", "options": ["SQLite"]},
    {
        "id": "checks",
        "type": "multi",
        "question": "Checks?",
        "options": ["Lint", {"label": "Types", "value": 2}],
    },
    {"id": "name", "type": "text", "question": "Name?"},
    {"id": "size", "type": "number", "question": "Size?", "unit": "MB", "when": {"checks": 2}},
    {"id": "deploy", "question": "Deploy?", "options": ["Yes", "No"], "recommended": "Yes"},
    {"id": "logo", "type": "image", "question": "Logo?"},
    {"id": "plan", "type": "review", "question": "Is this right?", "content": PLAN},
    {
        "id": "findings",
        "type": "grid",
        "question": "What about each?",
        "options": ["Fix", "Ignore"],
        "rows": ["No timeout", {"id": "typo", "label": "A typo", "recommended": "Ignore"}],
    },
    {"id": "order", "type": "rank", "question": "What first?", "options": ["Speed", "Cost"]},
    {"id": "key", "type": "secret", "question": "API key?"},
    {"id": "region", "type": "text", "question": "Region?"},
    {"id": "colour", "type": "text", "question": "Colour?"},
]
ENTRIES = {
    "db": {"picks": ["Redis"], "notes": {"Redis": "fast"}, "write_in": "or not"},
    "checks": {"picks": ["Types"], "write_in": "spelling", "write_in_picked": True},
    "name": {"text": "李\n</template>", "note": "for now"},
    "size": {"text": "1.5"},
    "plan": {
        "picks": ["Request changes"],
        "comments": [{"id": "a", "rows": [3, 3], "columns": [5, 17], "text": "Why?", "suggestion": "never"}],
    },
    "findings": {"marks": {"No timeout": "Fix"}, "notes": {"typo": "harmless"}},
    "order": {"order": ["Cost", "Speed"], "notes": {"Cost": "above all"}},
    "key": {"text": "sample"},
    "region": {"asked_back": "Which are there?"},
    "colour": {"delegated": True},
    "": {"text": "Thanks"},
}
MOCKUP = {
    "id": "mockup",
    "type": "review",
    "question": "And this?",
    "media": {"type": "image", "src": "m.png"},
}
BOXED = {
    "picks": ["Approve"],
    "comments": [{"id": "a", "box": [1, 1, 4, 3], "size": [8, 6], "text": "Bigger"}],
}
ASSISTED = Item(
    revision=Revision("Which database?", (Option("SQLite"), Option("Redis")), generated=("Redis",)),
    threads={"Redis": (Turn("user", "Is it durable?"), Turn("assistant", "It can be."))},
)


def begin(questionnaire):
    return hosting.begin(questionnaire, settings.load(), hosting.Options(quiet=True, hosted=True))


def fill_in(title, **fields):
    """An open interview with an answer of every kind."""
    questionnaire = hosting.load({"title": title, "questions": QUESTIONS, **fields})
    handle = begin(replace(questionnaire, draft={"db": ASSISTED}))
    client = Client(handle.url)
    assert client.post("change", ENTRIES).json["problems"] == []
    client.upload("logo", "logo.png", picture())
    client.upload("deploy", "deploy.log", b"ok")
    return handle


def leave_state(copy):
    """Have interviews end in every way, and copy the state folder while the last is open, as a kill would."""
    cancelled = fill_in("Cancelled")
    Client(cancelled.url).post("cancel", reason="Later")
    cancelled.wait()

    # Not in the unfinished one, which is found by a checksum that the image's path would be part of.
    Path("m.png").write_bytes(picture(colour="blue"))
    completed = fill_in("Completed", questions=[*QUESTIONS, MOCKUP], thread="queue", **{"from": "planner"})
    Client(completed.url).post("snapshot", {"mockup": BOXED})
    Client(completed.url).submit()
    completed.wait()

    first = begin(hosting.load({"title": "Taken over", "questions": ["Why?"]}))
    Client(first.url).post("cancel", {"q1": {"text": "Because"}})
    second = begin(hosting.load(first.wait().recovery))
    Client(second.url).submit()
    second.wait()

    inbox = InboxStore()
    inbox.claim()
    inbox.write_address(InboxAddress(7341, None))
    inbox.write_secret("0" * 32)
    inbox.lock.release()

    killed = fill_in("Killed")
    shutil.copytree(settings.state_folder(), copy, ignore=shutil.ignore_patterns("lock", "viewers"))
    killed.cancel()


def rewrite_paths(folder, old, new):
    """Have the stored files of a state folder name another place."""
    for path in folder.rglob("*"):
        if path.suffix in (".json", ".jsonl", ".html"):
            path.write_bytes(path.read_bytes().replace(old.encode(), json.dumps(new)[1:-1].encode()))


def main():
    sample = SAMPLES / f"v{VERSION}"
    shutil.rmtree(sample, ignore_errors=True)
    with tempfile.TemporaryDirectory() as root, contextlib.chdir(root):
        variables = {
            "INTERVIEW_HOME": f"{root}/state",
            "INTERVIEW_LAUNCHER": "none",
            "INTERVIEW_NOTIFY": "no",
        }
        with (
            mock.patch.dict(os.environ, variables, clear=True),
            mock.patch("interview.api.starting.project_folder", return_value="/srv/project"),
        ):
            leave_state(sample)
        rewrite_paths(sample, root, "/srv")


if __name__ == "__main__":
    main()
