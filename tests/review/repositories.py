"""A real git repository to work in, and a review of it."""

import os
import subprocess

from interview.question_types import decode_form
from tests.support import Client

NUMBERED = "".join(f"line {number}\n" for number in range(1, 101))


class WorkTree:
    def __init__(self, folder, files=None):
        self.folder = folder
        folder.mkdir(exist_ok=True)
        self.git("init", "-q", "--initial-branch=main")
        if files:
            self.write(files)
            self.commit()

    def git(self, *arguments, check=True):
        env = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        command = ["git", "-c", "user.name=A", "-c", "user.email=a@example.com", *arguments]
        return subprocess.run(command, cwd=self.folder, env=env, capture_output=True, check=check).stdout

    def write(self, files):
        for name, data in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-qm", "Work", "--allow-empty")

    def tree(self):
        """HEAD's files, as their mode and their bytes."""
        listed = self.git("ls-tree", "-rz", "HEAD", check=False).decode().split("\0")[:-1]
        entries = [(name, *head.split()) for head, _, name in (each.partition("\t") for each in listed)]
        return {name: (mode, self.git("cat-file", "blob", id)) for name, mode, _, id in entries}

    def on_disk(self):
        """Every file's bytes and time, git's own too."""
        paths = (path for path in self.folder.rglob("*") if path.is_file())
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in paths}


def of_git(wanted=True, thread=None, **fields):
    question = {"id": "r", "type": "review", "question": "Right?", "content": {"git": wanted}, **fields}
    return {"questions": [question], **({"thread": thread} if thread else {})}


def asked(handle):
    """The question as the server has it."""
    return decode_form(Client(handle.url).request("GET", "document").json["form"]).questions[0]


def give(handle, verdict="Request changes", id="r", **entry):
    """The response to this verdict."""
    Client(handle.url).submit({id: {"picks": [verdict], **entry}})
    return handle.wait(30).responses[0]
