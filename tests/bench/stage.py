"""A private folder and environment, and the programs that are measured in it."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from interview.client.connection import Server
from interview.store.state_folder import StateFolder
from tests.bench.forms import form
from tests.support import ROOT, stop_server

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
            if self.process.poll() is None and "interview" in " ".join(self.process.args[1:3]):
                self.process.terminate()  # Killed, it would leave its interview open.
                with suppress(psutil.TimeoutExpired):
                    self.process.wait(5)
            for member in [*children, self.process]:
                with suppress(psutil.NoSuchProcess):
                    member.kill()


class Stage:
    """Starts programs as an installed package runs: with bytecode cached, and the user's own folders."""

    def __init__(self, folder, source=ROOT):
        self.folder = folder
        self.state = self.new_folder()
        """Its server stays running between the trials."""
        self._states = {self.state}
        self._env = {
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "HOME": str(folder),
            "TMPDIR": str(folder),
            "PYTHONPATH": str(source),
            "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
            "INTERVIEW_NOTIFY": "false",
        }

    def run(self, *command, env=None, cwd=None, **options):
        """Start any program. By default each has a project of its own, and so gets no earlier draft."""
        env = {**self._env, "XDG_STATE_HOME": str(self.state), **(env or {})}
        self._states.add(Path(env["XDG_STATE_HOME"]))
        return Program(command, env=env, cwd=cwd or self.new_folder(), **options)

    def server(self, state=None):
        """The process of the server that runs."""
        about = Server(StateFolder((state or self.state) / "agent-interview")).about()
        return psutil.Process(about["server"]["pid"])

    def stop(self, *states):
        """End the servers of these state folders, or of all."""
        for state in states or self._states:
            stop_server(state / "agent-interview")

    def python(self, *arguments, **options):
        """Start a Python program."""
        return self.run(sys.executable, *arguments, **options)

    def command(self, *arguments, state=None, env=None, **options):
        """Start the `interview` command."""
        env = {"XDG_STATE_HOME": str(state or self.state), **(env or {})}
        return self.python("-c", _COMMAND, *arguments, env=env, **options)

    def ask(self, questions, launcher="none", *flags, **options):
        """Start `interview ask`."""
        return self.command("ask", questions, "--launcher", launcher, *flags, **options)

    def call(self, questions):
        """Start a program that calls `interview()`."""
        return self.python("-c", _CALL, questions)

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
