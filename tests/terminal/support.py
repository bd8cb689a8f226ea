"""Driving the picker as a person does."""

import json
import os
import shlex
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
from prompt_toolkit.utils import get_cwidth

from interview.terminal.browser import Browser
from interview.terminal.client import Client
from interview.terminal.drawing.lines import plain
from interview.terminal.keys import Key
from interview.terminal.picker import Picker
from tests.support import ROOT, URL, until

EVERYTHING = Path(__file__).parent / "everything.json"
ANTIGRAVITY = ROOT / "tests" / "reader" / "cases" / "antigravity.json"
TWO = [
    {"id": "colour", "question": "Which colour?", "options": ["Red", "Green", "Blue"]},
    {"id": "why", "question": "Why that one?"},
]
PRESELECTED = {"id": "a", "question": "Go?", "options": ["Yes", "No"], "recommended": "No"}
CHECKS = {"id": "a", "type": "multi", "question": "Which?", "options": ["One", "Two", "Three"]}
PREFILLED = {"id": "a", "question": "Name?", "default": "Ann"}
LAST = {"id": "z", "question": "Anything else?"}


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


class Bench:
    """A picker that is drawn after each key, as it is in a terminal. Its clock moves only with `now`."""

    def __init__(self, url, handle=None, columns=80, rows=24, **options):
        self.handle, self.columns, self.rows, self.now = handle, columns, rows, 0.0
        self.client = Client(url, lambda: self.now)
        self.picker = Picker(self.client, Browser(lambda: False, "ssh -L 1:127.0.0.1:1 me@there"), **options)

    def close(self):
        self.client.close()

    @property
    def lines(self):
        lines = [plain(line) for line in self.picker.lines(self.columns, self.rows)]
        assert len(lines) <= self.rows
        assert [line for line in lines if get_cwidth(line) >= self.columns] == []
        return lines

    @property
    def screen(self):
        return "\n".join(self.lines)

    def style_of(self, text):
        """The words of the style that this text is drawn in."""
        runs = (run for line in self.picker.lines(self.columns, self.rows) for run in line)
        return next(style for style, part in runs if text in part).split()

    def sees(self, text):
        """The screen, once the server has made it show this."""
        return until(lambda: text in (screen := self.screen) and screen)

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

    @property
    def outcome(self):
        assert self.client.state.status != "open", self.screen
        return self.handle.wait(30)

    def submit(self):
        """The responses by id, after a submit from the overview."""
        if "Nothing is answered" in self.press("c-s", "enter"):
            self.press("enter")
        assert self.outcome.status == "completed"
        return {response.id: response for response in self.outcome.responses}


def on_disk(home, text):
    """Wait until a file of a draft holds this text."""

    def is_saved():
        with suppress(FileNotFoundError):  # A temporary file has been renamed.
            return any(text.encode() in path.read_bytes() for path in home.rglob("draft/*.json"))

    until(is_saved)
