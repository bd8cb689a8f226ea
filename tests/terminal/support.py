"""Driving the picker as a person does."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import psutil
from prompt_toolkit.utils import get_cwidth

from interview.terminal.field import Key
from tests.support import ROOT, URL, until

EVERYTHING = Path(__file__).parent / "everything.json"
ANTIGRAVITY = ROOT / "tests" / "questions" / "cases" / "antigravity.json"
TWO = [
    {"id": "colour", "question": "Which colour?", "options": ["Red", "Green", "Blue"]},
    {"id": "why", "question": "Why that one?"},
]


class Terminal:
    """One tmux pane, whose shell notes the terminal's modes before and after a command."""

    def __init__(self, folder):
        self.folder = folder
        self._name = f"interview-test-{os.urandom(6).hex()}"
        self._socket = None

    def tmux(self, *arguments, check=True):
        command = ["tmux", "-u", "-f", os.devnull, "-L", self._name, *map(str, arguments)]
        return subprocess.run(command, capture_output=True, check=check, encoding="utf-8").stdout

    def run(self, line, *, columns=80, rows=24):
        """Run a line of shell, in which `$PYTHON` is ours."""
        script = (
            f"PYTHON={shlex.quote(sys.executable)}; stty -g >before; {line}\n"
            "echo $? >status; stty -g >after; touch ended; exec cat"
        )
        (self.folder / "script").write_text(script, "utf-8")
        self.tmux("new-session", "-d", "-x", columns, "-y", rows, "-c", self.folder, "sh", "script")
        self._socket = Path(self.fact("socket_path"))

    def ask(self, questions, *flags, before="", streams=">out 2>err", **size):
        """Start the command on questions that come through stdin."""
        text = questions.read_text("utf-8") if isinstance(questions, Path) else json.dumps(questions)
        (self.folder / "questions").write_text(text, "utf-8")
        command = f"$PYTHON -m interview ask - --launcher terminal {shlex.join(flags)}"
        self.run(f"{before} {command} <questions {streams}", **size)

    def python(self, source, **size):
        """Start a program."""
        (self.folder / "program.py").write_text(source, "utf-8")
        self.run("$PYTHON program.py >out 2>err", **size)

    def fact(self, name):
        return self.tmux("display-message", "-p", f"#{{{name}}}").strip()

    def screen(self, *flags):
        return self.tmux("capture-pane", "-p", *flags)

    def sees(self, *texts):
        """The screen, once it shows all of these."""

        def showing():
            screen = self.screen()
            return all(text in screen for text in texts) and screen

        try:
            return until(showing)
        except AssertionError:
            raise AssertionError(f"Never saw {texts} in:\n{self.screen()}\n{self.read('err')}") from None

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def type(self, text):
        self.tmux("send-keys", "-l", "--", text)

    def paste(self, text):
        self.tmux("set-buffer", "--", text)
        self.tmux("paste-buffer", "-p")

    def read(self, name):
        path = self.folder / name
        return path.read_text("utf-8") if path.exists() else ""

    @property
    def url(self):
        return until(lambda: URL.search(self.read("err")))[0]

    @property
    def process(self):
        """The Python that the pane's shell runs."""
        [child] = psutil.Process(int(self.fact("pane_pid"))).children()
        return child

    def ended(self):
        """The exit status, having checked that the terminal is as it was."""
        until((self.folder / "ended").exists)
        assert self.read("after") == self.read("before")
        until(
            lambda: (
                (self.fact("alternate_on"), self.fact("cursor_flag"), self.fact("wrap_flag"))
                == ("0", "1", "1")
            )
        )
        return int(self.read("status"))

    def result(self, status=0):
        assert self.ended() == status, self.read("err")
        return json.loads(self.read("out"))

    def close(self):
        self.tmux("kill-server", check=False)
        if self._socket:
            self._socket.unlink(missing_ok=True)


class NoBrowser:
    """A machine that is reached over ssh."""

    failed = False

    def open(self):
        self.failed = True

    def tunnel(self):
        return "ssh -L 1:127.0.0.1:1 me@there"


class Bench:
    """A picker that is drawn after each key, as it is in a terminal."""

    def __init__(self, picker, interview, columns=80, rows=24):
        self.picker, self.interview, self.columns, self.rows = picker, interview, columns, rows

    @property
    def lines(self):
        lines = ["".join(text for _, text in line) for line in self.picker.lines(self.columns, self.rows)]
        assert len(lines) <= self.rows
        assert [line for line in lines if get_cwidth(line) >= self.columns] == []
        return lines

    @property
    def screen(self):
        return "\n".join(self.lines)

    def press(self, *names):
        for name in names:
            assert self.lines
            self.picker.press(Key(name, name if len(name) == 1 else ""))
        return self.screen

    def type(self, text):
        return self.press(*text)

    def paste(self, text):
        self.picker.press(Key("paste", text))
        return self.screen

    def submit(self):
        """The responses by id, after a submit from the review."""
        if self.interview.status == "open":
            self.press("c-s", "enter")
        assert self.interview.status == "completed", self.screen
        return {response.id: response for response in self.interview.outcome.responses}
