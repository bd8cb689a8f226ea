"""The real agents, each in a clean home, with telemetry and updates off.

None is given a model's name: each picks its default, by which it treats tools, and a scripted one answers.
"""

import json
import os
import re
import subprocess
from pathlib import Path

import psutil

from tests.hosts.agent_model import AgentModel
from tests.hosts.install_agents import FOLDER
from tests.hosts.pi import Terminal
from tests.hosts.support import NODE
from tests.support import ROOT, Command

NAMES = ("claude", "codex", "gemini", "opencode", "pi")
SETTINGS = {
    "claude": ".claude.json",
    "codex": ".codex/config.toml",
    "gemini": ".gemini/settings.json",
    "opencode": ".config/opencode/opencode.json",
}
"""Where each MCP host has our server's entry."""
KEY = "scripted-key"


class Agent:
    def __init__(self, name, folder, installed):
        """`installed` is the folder that holds the `interview` command."""
        self.name = name
        self.model, self.home, self.project = AgentModel(), folder / "person", folder / "project"
        self.project.mkdir()
        programs = folder / "bin"
        programs.mkdir()
        program = (ROOT if name == "pi" else FOLDER) / "node_modules" / ".bin" / name
        assert program.exists(), "Run: python -m tests.hosts.install_agents"
        (programs / name).symlink_to(program.resolve())
        self._commands, self._screens = [], []
        # Nothing else is inherited, so that no real key is seen. The proxy is the model, which refuses.
        self.environment = {
            **{key: value for key, value in os.environ.items() if key.startswith(("INTERVIEW_", "BROWSER"))},
            **dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY"), self.model.url),
            "NO_PROXY": "127.0.0.1,localhost",
            "PATH": os.pathsep.join(map(str, (programs, installed, Path(NODE).parent, os.defpath))),
            "HOME": str(self.home),
            "LANG": "C.UTF-8",
            "TERM": "xterm-256color",
        }
        self.arguments = getattr(self, f"_{name}")()

    def interview(self, *arguments):
        """The stdout of our own command, in this home."""
        run = subprocess.run(["interview", *arguments], env=self.environment, capture_output=True, text=True)
        assert run.returncode == 0, run.stdout + run.stderr
        return run.stdout

    def start(self, *flags):
        """In a process group of its own, as a shell starts it."""
        program = [*self._clean(), *self.arguments]
        self._commands.append(
            Command(["Ask me.", *flags], cwd=self.project, program=program, process_group=0)
        )
        return self._commands[-1]

    def start_claude_in_a_terminal(self, *flags):
        """Only there does it offer its own questions and plans. The person has been through its first run."""
        state = json.loads((self.home / ".claude.json").read_text())
        state |= {"hasCompletedOnboarding": True, "customApiKeyResponses": {"approved": [KEY]}}
        state |= {"projects": {str(self.project): {"hasTrustDialogAccepted": True}}}
        self._put(".claude.json", state)
        self._screens.append(Terminal([*self._clean(), "claude", *flags, "Ask me."], 120, self.project, {}))
        return self._screens[-1]

    def limit_calls(self, seconds):
        """Set the host's own limit on a call, in the entry that `setup` wrote."""
        file = self.home / SETTINGS[self.name]
        text, count = re.subn(r"(?<=timeout)(_sec = |\": )3660", rf"\g<1>{seconds}", file.read_text())
        assert count == 1
        file.write_text(text)

    def limit_waits(self, seconds):
        """Set our own limit on a call."""
        file = self.home / SETTINGS[self.name]
        file.write_text(file.read_text().replace('"3600"', f'"{seconds}"'))

    def _clean(self):
        return ["env", "-i", *(f"{name}={value}" for name, value in self.environment.items())]

    def close(self):
        for screen in self._screens:
            screen.close()
        for command in self._commands:
            if command.process.poll() is None:
                for child in psutil.Process(command.process.pid).children(recursive=True):
                    child.kill()
            command.close()
        self.model.close()

    def _put(self, path, content):
        (self.home / path).parent.mkdir(parents=True, exist_ok=True)
        (self.home / path).write_text(content if isinstance(content, str) else json.dumps(content, indent=2))

    def _claude(self):
        self.home.mkdir()
        self.environment |= {"ANTHROPIC_BASE_URL": self.model.url, "ANTHROPIC_API_KEY": KEY}
        self.environment |= {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1", "DISABLE_AUTOUPDATER": "1"}
        # On a busy machine our server can take longer to start than Claude Code would wait for it.
        self.environment |= dict.fromkeys(("MCP_TIMEOUT", "MCP_CONNECT_TIMEOUT_MS"), "120000")
        return ["claude", "--print"]

    def _codex(self):
        self._put(
            ".codex/config.toml",
            'model_provider = "scripted"\ncheck_for_update_on_startup = false\n'
            "analytics.enabled = false\nfeatures.plugins = false\n\n"
            f'[model_providers.scripted]\nname = "scripted"\nbase_url = "{self.model.url}/v1"\n',
        )
        return ["codex", "exec", "--skip-git-repo-check"]

    def _gemini(self):
        settings = {
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "privacy": {"usageStatisticsEnabled": False},
            "security": {"auth": {"selectedType": "gemini-api-key"}},
        }
        self._put(".gemini/settings.json", settings)
        self._put(".gemini/trustedFolders.json", {str(self.project): "TRUST_FOLDER"})
        self.environment |= {"GOOGLE_GEMINI_BASE_URL": self.model.url, "GEMINI_API_KEY": KEY}
        return ["gemini", "--prompt"]

    def _opencode(self):
        provider = {"options": {"baseURL": f"{self.model.url}/v1", "apiKey": KEY}}
        settings = {
            "autoupdate": False,
            "provider": {"anthropic": provider},
            "enabled_providers": ["anthropic"],
        }
        self._put(".config/opencode/opencode.json", settings)
        self.environment |= {"OPENCODE_DISABLE_MODELS_FETCH": "1", "OPENCODE_DISABLE_DEFAULT_PLUGINS": "1"}
        return ["opencode", "run"]

    def _pi(self):
        self._put(".pi/agent/models.json", {"providers": {"anthropic": {"baseUrl": self.model.url}}})
        self.environment |= {"PI_OFFLINE": "1", "PI_TELEMETRY": "0", "ANTHROPIC_API_KEY": KEY}
        return ["pi", "--no-session", "--print"]
