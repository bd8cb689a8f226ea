"""A private folder and environment, and the programs that are measured in it."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import psutil

from tests.bench.forms import form
from tests.support import ROOT

RELEASE = "0bdf4da"
BASELINES = Path(__file__).with_name("baselines")
_COMMAND = "import sys; from interview.cli import main; sys.exit(main())"
_CALL = "import sys; from interview import interview; interview(sys.argv[1], launcher='none')"
_URL = re.compile(r"http://127\.0\.0\.1:\d+/\S*")


class Program:
    """A process that is ended, with all that it started, on leaving its `with` block."""

    def __init__(self, command, *, env, cwd, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE):
        # The wall clock, since that is the one that a page shares.
        self.started = time.time()
        self.process = psutil.Popen(
            list(map(str, command)),
            env=env,
            cwd=cwd,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
        )

    def url(self):
        """The URL, as soon as it is printed."""
        said = ""
        for line in self.process.stderr:
            if found := _URL.search(line):
                return found[0]
            said += line
        raise RuntimeError(f"The program ended without a URL:\n{said}")

    def age(self):
        """Seconds since the start."""
        return time.time() - self.started

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            children = self.process.children(recursive=True) if self.process.poll() is None else []
            for member in [*children, self.process]:
                with suppress(psutil.NoSuchProcess):
                    member.kill()


class Stage:
    """Starts programs as an installed package runs: with bytecode cached, and the user's own folders."""

    def __init__(self, folder, source=ROOT):
        self.folder = folder
        self._env = {
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "HOME": str(folder),
            "TMPDIR": str(folder),
            "PYTHONPATH": str(source),
            "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
            "INTERVIEW_NOTIFY": "false",
        }

    @cached_property
    def released(self):
        """A stage whose programs are the last release's, on the same Python and libraries."""
        target = self.new_folder()
        install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--no-deps", "--target", target]
        subprocess.run([*install, f"git+{ROOT.as_uri()}@{RELEASE}"], check=True)
        return Stage(self.folder, target)

    def run(self, *command, env=None, **options):
        """Start any program."""
        return Program(command, env={**self._env, **(env or {})}, cwd=self.folder, **options)

    def python(self, *arguments, **options):
        """Start a Python program."""
        return self.run(sys.executable, *arguments, **options)

    def command(self, *arguments, state=None, env=None):
        """Start the `interview` command, by default with a state folder that holds no other interview."""
        env = {"XDG_STATE_HOME": str(state or self.new_folder()), **(env or {})}
        return self.python("-c", _COMMAND, *arguments, env=env)

    def ask(self, questions, launcher="none", *flags, **options):
        """Start `interview ask`."""
        return self.command("ask", questions, "--launcher", launcher, *flags, **options)

    def call(self, questions):
        """Start a program that calls `interview()`."""
        return self.python("-c", _CALL, questions, env={"XDG_STATE_HOME": str(self.new_folder())})

    def baseline(self, questions):
        """Start the minimal server."""
        return self.python(BASELINES / "server.py", questions)

    def questions(self, count, **options):
        """A file of this many questions."""
        path = self.new_folder() / "questions.json"
        path.write_text(json.dumps(form(count, **options)))
        return path

    def new_folder(self):
        """An empty folder."""
        return Path(tempfile.mkdtemp(dir=self.folder))
