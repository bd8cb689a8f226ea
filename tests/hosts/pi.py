"""The real pi, in a home of its own, with our extension laid out as a wheel installs it."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil
import pytest

from interview.hosts.setup.entries import EXTENSION
from tests.hosts.provider import Provider
from tests.hosts.support import NODE, JsonProcess
from tests.support import ROOT, Command, until

BOTH_VERSIONS = pytest.mark.parametrize("pi", ["pi-oldest", "pi-latest"], indirect=True)
OLDEST_IN_FULL = pytest.mark.parametrize(
    "pi", [pytest.param("pi-oldest", marks=pytest.mark.full), "pi-latest"], indirect=True
)
KEY = "sk-scripted-0123456789"


class Pi:
    def __init__(self, package, folder):
        self.model, self.home, self.project = Provider(), folder / "person", folder / "project"
        self._closers = [self.model.close]
        self._agent = self.home / ".pi" / "agent"
        self._agent.mkdir(parents=True)
        self.project.mkdir()
        # Away from the checkout, so that no import is met by our own node_modules.
        self.extension = shutil.copytree(
            EXTENSION, folder / "venv/lib/python3/site-packages/interview/hosts/pi"
        )
        self.program = folder / "venv/bin/interview"
        self.program.parent.mkdir()
        self.program.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m interview "$@"\n')
        self.program.chmod(0o755)
        provider = {
            "baseUrl": f"{self.model.url}/v1",
            "api": "openai-completions",
            "apiKey": KEY,
            "models": [{"id": "m", "input": ["text", "image"]}, {"id": "small"}],
        }
        (self._agent / "models.json").write_text(json.dumps({"providers": {"fake": provider}}))
        self.configure()
        self.binary = [NODE, str(ROOT / "node_modules" / package / "dist/bundle/cli.js")]
        self.arguments = [*self.binary, "--provider", "fake", "--model", "m", "--no-session"]
        # Nothing else is inherited, so that pi sees no real provider's key.
        kept = {
            name: value
            for name, value in os.environ.items()
            if name.startswith(("INTERVIEW_", "BROWSER", "LANG"))
        }
        self.environment = {
            **kept,
            "PATH": os.defpath,
            "HOME": str(self.home),
            "PI_OFFLINE": "1",
            "PI_TELEMETRY": "0",
        }

    def configure(self, *, installed=True, **block):
        settings = {"packages": [str(self.extension)] * installed, "quietStartup": True, "interview": block}
        (self._agent / "settings.json").write_text(json.dumps(settings))

    def run(self, *arguments, program=None):
        """pi with no UI."""
        clean = ["env", "-i", *(f"{name}={value}" for name, value in self.environment.items())]
        command = Command(arguments, cwd=self.project, program=[*clean, *(program or self.arguments)])
        self._closers.append(command.close)
        return command

    def rpc(self):
        session = Rpc([*self.arguments, "--mode", "rpc"], cwd=self.project, env=self.environment)
        self._closers.append(session.close)
        return session

    def terminal(self, columns):
        screen = Terminal(self.arguments, columns, self.project, self.environment)
        self._closers.append(screen.close)
        return screen

    def close(self):
        for close in reversed(self._closers):
            close()


class Rpc(JsonProcess):
    def prompt(self, message="Ask me."):
        self.send(type="prompt", message=message)

    def settled(self, times):
        until(lambda: len(self.received(type="agent_settled")) >= times, 60)

    def tool_end(self):
        """The end of the latest tool call."""
        return self.received(type="tool_execution_end")[-1]

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)


class Terminal:
    """A program in a tmux server of its own."""

    def __init__(self, arguments, columns, cwd, environment):
        # A socket's path has to be short.
        self._folder = tempfile.TemporaryDirectory()
        self._tmux = ["tmux", "-u", "-f", os.devnull, "-S", str(Path(self._folder.name, "s"))]
        start = ["new-session", "-d", "-x", str(columns), "-y", "70", "-c", str(cwd), *arguments]
        subprocess.run([*self._tmux, *start], env={**environment, "PATH": os.environ["PATH"]}, check=True)

    def _run(self, *arguments):
        return subprocess.run([*self._tmux, *arguments], capture_output=True, check=True).stdout.decode()

    @property
    def text(self):
        return self._run("capture-pane", "-p")

    def shows(self, words):
        """The screen, once it has these words."""
        return until(lambda: words in (text := self.text) and text, 60)

    def press(self, *keys):
        self._run("send-keys", *keys)

    def enter(self, line):
        self.press("-l", line)
        self.shows(line)
        self.press("Enter")

    def close(self):
        self._run("kill-server")
        self._folder.cleanup()
