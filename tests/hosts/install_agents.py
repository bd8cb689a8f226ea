"""Installs the real agents for the tests marked `full`: `python -m tests.hosts.install_agents`."""

import json
import subprocess
from pathlib import Path

FOLDER = Path(__file__).parents[2] / ".tools" / "agents"
VERSIONS = {
    "@anthropic-ai/claude-code": "2.1.358",
    "@openai/codex": "0.177.3",
    "@google/gemini-cli": "0.72.0",
    "opencode-ai": "1.19.5",
}


def is_installed(package, version):
    manifest = FOLDER / "node_modules" / package / "package.json"
    return manifest.is_file() and json.loads(manifest.read_text("utf-8"))["version"] == version


def install():
    if all(is_installed(*each) for each in VERSIONS.items()):
        return
    FOLDER.mkdir(parents=True, exist_ok=True)
    (FOLDER / "package.json").write_text(json.dumps({"private": True, "dependencies": VERSIONS}))
    flags = ["--no-audit", "--no-fund", "--no-package-lock", "--loglevel=error"]
    subprocess.run(["npm", "install", *flags], cwd=FOLDER, check=True)


if __name__ == "__main__":
    install()
