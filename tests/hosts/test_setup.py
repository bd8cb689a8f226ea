"""`interview setup`: each snippet parses as its host reads it, and names a command that runs."""

import json
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from interview.cli import main
from interview.hosts.setup import RECIPES


def words(server):
    return [server["command"], *server["args"]]


READERS = {
    "codex": lambda text: words(tomllib.loads(text)["mcp_servers"]["interview"]),
    "gemini": lambda text: words(json.loads(text)["mcpServers"]["interview"]),
    "cursor": lambda text: words(json.loads(text)["mcpServers"]["interview"]),
    "vscode": lambda text: words(json.loads(text)["servers"]["interview"]),
    "opencode": lambda text: json.loads(text)["mcp"]["interview"]["command"],
    "claude": lambda text: shlex.split(json.loads(text)["hooks"]["PreToolUse"][0]["hooks"][0]["command"]),
}


@pytest.mark.parametrize("host", sorted(RECIPES.keys() - {"pi"}))
def test_an_awkward_path_survives_each_format(host, capsys, monkeypatch):
    python = '/opt/my 环境/it\'s \\ "here"/python'
    monkeypatch.setattr(sys, "executable", python)
    assert main(["setup", host]) == 0
    ending = ["hook", "claude"] if host == "claude" else ["mcp"]
    assert READERS[host](capsys.readouterr().out) == [python, "-P", "-m", "interview", *ending]


def test_the_hook_lasts_a_day_and_runs_in_a_project_with_its_own_interview_module(capsys, tmp_path):
    main(["setup", "claude"])
    [entry] = json.loads(capsys.readouterr().out)["hooks"]["PreToolUse"]
    [hook] = entry["hooks"]
    assert (entry["matcher"], hook["timeout"]) == ("AskUserQuestion", 86400)
    (tmp_path / "interview.py").write_text("raise SystemExit(9)")
    run = subprocess.run(hook["command"], shell=True, cwd=tmp_path, input=b"{}", capture_output=True)
    assert (run.returncode, b"PreToolUse" in run.stderr) == (0, True)


def test_pi_is_told_the_command_where_the_extension_wouldnt_find_it(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    main(["setup", "pi"])
    printed = capsys.readouterr()
    *install, folder = shlex.split(printed.out)
    assert install == ["pi", "install"]
    assert Path(folder, "package.json").is_file()
    [block] = [json.loads(line) for line in printed.err.splitlines() if line.startswith("{")]
    assert block["interview"]["command"][0] == sys.executable
