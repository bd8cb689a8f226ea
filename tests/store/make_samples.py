"""Writes a sample of what is stored now: `python -m tests.store.make_samples NAME`.

The sample is a state folder as real interviews leave it, with `/srv` for the temporary folder in its paths.
One that has been released is never made again. `v2` dates from before the server, and `v2-server` from since.
"""

import contextlib
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path
from unittest import mock

from msgspec.structs import replace

from interview.client import asking
from interview.client.connection import Server, Subscription
from interview.forms import loading
from interview.model.draft import Item, Revision, Turn
from interview.model.form import Option
from interview.server.protocol import Keep
from interview.store import addresses
from interview.store.record import Preferences
from interview.system import settings
from tests.support import Client, picture, stop_server

SAMPLES = Path(__file__).parent / "samples"
HOST = "sample"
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


def begin(questionnaire, key=None):
    """Its session, and its page."""
    session = asking.ask(questionnaire, settings.load(), asking.Options(key=key, quiet=True, hosted=True))
    return session, Client(session.status.url)


def fill_in(title, key=None, **fields):
    """An open interview with an answer of every kind."""
    questionnaire = loading.load({"title": title, "questions": QUESTIONS, **fields})
    session, client = begin(replace(questionnaire, draft={"db": ASSISTED}), key)
    assert client.post("change", ENTRIES).json["problems"] == []
    client.upload("logo", "logo.png", picture())
    client.upload("deploy", "deploy.log", b"ok")
    return session, client


def leave_state(copy):
    """Have interviews end in every way, and copy the state folder while the last is open, as a kill would."""
    fill_in("Cancelled")[1].post("cancel", reason="Later")

    # Not in the unfinished one, which is found by a checksum that the image's path would be part of.
    Path("m.png").write_bytes(picture(colour="blue"))
    fields = {"questions": [*QUESTIONS, MOCKUP], "thread": "queue", "from": "planner"}
    _, completed = fill_in("Completed", "design", **fields)
    completed.post("snapshot", {"mockup": BOXED})
    completed.submit()

    taken_over = loading.load({"title": "Taken over", "questions": ["Why?"]})
    begin(taken_over)[1].post("cancel", {"q1": {"text": "Because"}})
    begin(taken_over)[1].submit()

    killed, _ = fill_in("Killed", "open")
    inbox = Subscription(server := Server.for_new(), "inbox")
    inbox.open(Keep(addresses.InboxSettings(7341, None, Preferences())))
    inbox.close()
    addresses.write_inbox_secret(server.home, "0" * 32)
    shutil.copytree(server.home.root, copy, ignore=shutil.ignore_patterns("lock", "log"))
    killed.abort()
    stop_server(server.home.root)


def rewrite_paths(folder, old, new):
    """Have the stored files of a state folder name another place."""
    for path in folder.rglob("*"):
        if path.suffix in (".json", ".jsonl", ".html"):
            path.write_bytes(path.read_bytes().replace(old.encode(), json.dumps(new)[1:-1].encode()))


def main(sample):
    with tempfile.TemporaryDirectory() as root, contextlib.chdir(root):
        variables = {
            "INTERVIEW_HOME": f"{root}/state",
            "INTERVIEW_LAUNCHER": "none",
            "INTERVIEW_NOTIFY": "no",
        }
        with (
            mock.patch.dict(os.environ, variables, clear=True),
            mock.patch("interview.client.handover.working_folder", return_value="/srv/project"),
            mock.patch("interview.client.handover.project_of", return_value="/srv/project"),
            mock.patch("interview.client.connection.spawn", return_value=None),
            mock.patch("interview.store.state_folder.machine_name", return_value=HOST),
        ):
            leave_state(sample)
        rewrite_paths(sample, root, "/srv")


if __name__ == "__main__":
    main(SAMPLES / sys.argv[1])
