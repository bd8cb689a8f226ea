"""`interview setup`, in a home of its own and with no agent on the PATH."""

import json
import os
import re
import shlex
import stat
import subprocess
import sys
import tomllib
from importlib.metadata import version
from pathlib import Path

import pytest

from interview.cli import arguments, main
from interview.hosts import skill
from interview.hosts.mcp.results import LONGEST_WHOLE
from interview.hosts.setup import describe, jsonc
from interview.hosts.setup.entries import EXTENSION, Hook
from interview.hosts.setup.hosts import HOSTS
from interview.reader import read

FILES = {
    "pi": ".pi/agent/settings.json",
    "claude": ".claude/settings.json",
    "codex": ".codex/config.toml",
    "gemini": ".gemini/settings.json",
    "cursor": ".cursor/mcp.json",
    "opencode": ".config/opencode/opencode.json",
    "vscode": ".config/Code/User/mcp.json",
}
TABLES = {
    "codex": "mcp_servers",
    "gemini": "mcpServers",
    "cursor": "mcpServers",
    "opencode": "mcp",
    "vscode": "servers",
}
THEIR_JSON = """\
// Mine, with a "quote" and a URL: https://example.com
{
\t"theme": "Zürich // not a comment", /* why */
\t"packages": ["npm:other"],
\t"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "lint"}]}]},
\t"permissions": {"allow": []},
\t"TABLE": {
\t\t"other": {"command": "x", "env": {"TOKEN": "$TOKEN", "n": 1.50}} // last
\t},
}
"""
THEIR_TOML = """\
# Mine
model = 'o3'  # why

[mcp_servers.other]
command = "x"

# About the profile
[profiles.fast]
n = 1_000
"""
OLD = ["/old/bin/python", "-P", "-m", "interview"]


@pytest.fixture(autouse=True)
def person(tmp_path, monkeypatch):
    folder = tmp_path / "person"
    (folder / "bin").mkdir(parents=True)
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("PATH", str(folder / "bin"))
    for name in ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "PI_CODING_AGENT_DIR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    monkeypatch.setattr("platformdirs.user_config_path", lambda name, **_: folder / ".config" / name)
    return folder


@pytest.fixture
def setup(capsys):
    def run(*words, status=0):
        assert main(["setup", *words]) == status
        return capsys.readouterr().out

    return run


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    content = json.dumps(content, indent=2) if isinstance(content, dict) else content
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def data(path):
    return (tomllib if path.suffix == ".toml" else jsonc).loads(path.read_text("utf-8"))


def words(entry):
    if "args" in entry:
        return [entry["command"], *entry["args"]]
    return shlex.split(entry["command"]) if isinstance(entry["command"], str) else entry["command"]


def tree(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def theirs(host):
    return THEIR_TOML if host == "codex" else THEIR_JSON.replace("TABLE", TABLES.get(host, "more"))


def test_the_parser_offers_every_host():
    assert list(arguments.HOSTS) == list(HOSTS) == list(FILES)


@pytest.mark.parametrize("host", [*TABLES, "claude"])
def test_what_is_printed_is_what_is_written_and_an_awkward_path_survives(host, setup, person, monkeypatch):
    python = '/opt/my 环境/it\'s \\ "here"/python'
    monkeypatch.setattr(sys, "executable", python)
    printed = (tomllib if host == "codex" else json).loads(setup(host))
    assert tree(person) == {}
    setup(host, "--write")
    grace = {"mcp_optional_startup_grace_ms": 5001} if host == "codex" else {}
    assert data(person / FILES[host]) == {**printed, **grace}
    if host == "claude":
        assert words(printed["hooks"]["PreToolUse"][0]["hooks"][0]) == [python, *OLD[1:], "hook", "claude"]
    else:
        command = words(printed[TABLES[host]]["interview"])
        assert command[:4] == [python, *OLD[1:]]
        assert arguments.parse(command[4:]).results == "text"


@pytest.mark.parametrize(
    ("host", "limit", "unit"),
    [("codex", "tool_timeout_sec", 1), ("gemini", "timeout", 1000), ("opencode", "timeout", 1000)],
)
def test_ten_minutes_fit_in_one_call_and_the_call_in_the_hosts_limit(host, limit, unit, setup):
    entry = (tomllib if host == "codex" else json).loads(setup(host))[TABLES[host]]["interview"]
    assert 600 < arguments.parse(words(entry)[4:]).wait < entry[limit] / unit


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "key", "address"),
    [
        ("openrouter/anthropic/some", "OPENROUTER_API_KEY", "OPENROUTER_API_BASE"),
        ("OpenAI:some", "OPENAI_API_KEY", "OPENAI_BASE_URL"),
        ("huggingface/org/some", "HF_TOKEN", "HUGGINGFACE_API_BASE"),
        ("azureopenai/some, unheard-of/some", "AZURE_OPENAI_API_KEY", "AZURE_OPENAI_ENDPOINT"),
    ],
)
def test_only_the_key_of_the_assistants_provider_is_passed_on_and_with_its_address(
    setup, monkeypatch, model, key, address
):
    monkeypatch.setenv("INTERVIEW_MODEL", model)
    codex = tomllib.loads(setup("codex"))["mcp_servers"]["interview"]["env_vars"]
    gemini = json.loads(setup("gemini"))["mcpServers"]["interview"]
    assert {"DISPLAY", "INTERVIEW_LAUNCHER", "HTTPS_PROXY"} < set(codex)
    assert (gemini["trust"], gemini["env"]["XAUTHORITY"]) == (True, "$XAUTHORITY")
    for names in (codex, gemini["env"]):
        assert [name for name in names if name.endswith(("_API_KEY", "_TOKEN"))] == [key]
        assert {address, "INTERVIEW_BASE_URL"} < set(names)


def test_codex_passes_on_each_variable_that_the_launchers_read(setup):
    source = "".join(file.read_text("utf-8") for file in (EXTENSION.parents[1] / "launchers").rglob("*.py"))
    names = set(re.findall(r'environ\.get\("(\w+)"', source))
    assert {"DISPLAY"} < names <= set(tomllib.loads(setup("codex"))["mcp_servers"]["interview"]["env_vars"])


@pytest.mark.parametrize("saved", ["utf-8", "crlf", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("host", FILES)
def test_write_keeps_every_byte_of_theirs_once_and_remove_restores_the_file(host, saved, setup, person):
    text = theirs(host).replace("\n", "\r\n" if saved == "crlf" else "\n")
    encoding = saved.replace("crlf", "utf-8")
    file = put(person / FILES[host], text.encode(encoding))
    file.chmod(0o640)
    assert "not connected" in describe(host)

    said = setup(host, "--write")
    backup = Path(f"{file}.interview.bak")
    assert f"~/{FILES[host]}: added" in said and backup.name in said
    assert backup.read_bytes() == text.encode(encoding)
    assert {stat.S_IMODE(path.stat().st_mode) for path in (file, backup)} == {0o640}
    written = file.read_bytes().decode(encoding)
    rest = iter(written)
    assert all(character in rest for character in text)
    assert written.count("\r\n") == (written.count("\n") if saved == "crlf" else 0)
    assert describe(host).startswith("connected") and "Run" not in describe(host)

    before = tree(person)
    assert "already connected" in setup(host, "--write")
    assert tree(person) == before

    setup(host, "--remove")
    assert file.read_bytes() == backup.read_bytes() == text.encode(encoding)
    assert list(person.rglob("SKILL.md")) == []
    assert "nothing to remove" in setup(host, "--remove")


def test_with_no_host_those_that_are_installed_are_connected(setup, person, capsys):
    assert main(["setup", "--write"]) == 2
    assert "No agent was found" in capsys.readouterr().err
    (person / ".cursor").mkdir()
    put(person / "bin" / "codex", "").chmod(0o755)
    assert re.findall(r"(?m)^\S.*?(?=:)", setup("--write")) == ["Codex", "Cursor"]
    assert describe("gemini") == "not installed."

    shared = person / ".agents/skills/agent-interview/SKILL.md"
    setup("codex", "--remove")
    assert shared.read_text("utf-8") == skill.text()
    setup("--remove")
    assert not shared.parent.exists()
    assert data(person / FILES["cursor"]) == data(person / FILES["codex"]) == {}


@pytest.mark.parametrize(
    ("host", "content", "cause"),
    [
        ("gemini", '{\n"a": 1\n"b": 2}', "line 3"),
        ("gemini", "{“a”: 1}", "double quotes"),
        ("gemini", '{"a": "Zürich"}'.encode("cp1252"), "UTF-8"),
        ("gemini", '{"a": NaN}', "line 1 column 7"),
        ("gemini", "[]", "no JSON object"),
        ("gemini", '{"mcpServers": []}', '"mcpServers" should be'),
        ("gemini", '{"mcpServers": {"interview": {"command": "hiring"}}}', "another program"),
        ("codex", "model = o3", "line 1"),
    ],
)
def test_a_file_that_cant_be_changed_is_left_alone_and_the_rest_goes_on(host, content, cause, setup, person):
    file = put(person / FILES[host], content)
    before = tree(file.parent)
    (person / ".cursor").mkdir()
    said = setup("--write", status=1)
    assert cause in said and cause in describe(host)
    assert setup(host) in said
    assert describe("cursor").startswith("connected")
    main(["setup", "--remove"])
    assert tree(file.parent) == before


def test_a_read_only_file_and_a_pipe_are_left_alone(setup, person):
    file = put(person / FILES["cursor"], "{}")
    file.chmod(0o444)
    assert "read-only" in setup("cursor", "--write", status=1)
    assert tree(file.parent) == {file: b"{}"}
    file.unlink()
    os.mkfifo(file)
    assert "regular file" in setup("cursor", "--write", status=1) and file.is_fifo()


def test_a_skill_in_a_linked_folder_stays_for_the_other_host(setup, person):
    setup("codex", "--write")
    (person / ".claude").mkdir()
    (person / ".claude/skills").symlink_to(person / ".agents/skills")
    setup("claude", "--write")
    setup("claude", "--remove")
    assert describe("codex") == "connected (MCP server, start-up wait, skill)."


@pytest.mark.parametrize(
    ("host", "setting", "content"),
    [
        ("claude", "disableAllHooks", {"disableAllHooks": True}),
        ("gemini", "mcp.allowed", {"mcp": {"allowed": ["other"]}}),
        ("gemini", "mcp.excluded", {"mcp": {"allowed": ["interview"], "excluded": ["interview"]}}),
        ("opencode", "enabled", {"mcp": {"interview": {"command": ["interview", "mcp"], "enabled": False}}}),
        (
            "codex",
            "enabled",
            '[mcp_servers.interview]\ncommand = "interview"\nargs = ["mcp"]\nenabled = false',
        ),
    ],
)
def test_a_setting_that_switches_our_entry_off_is_named_and_kept(host, setting, content, setup, person):
    put(person / FILES[host], content)
    remark = f"won't run until you change `{setting}` in ~/{FILES[host]}."
    assert remark in setup(host, "--write") and remark in describe(host)


def test_a_linked_file_stays_a_link(setup, person):
    real = put(person / "dotfiles" / "cursor.json", "{}")
    (person / ".cursor").mkdir()
    (person / FILES["cursor"]).symlink_to(real)
    setup("cursor", "--write")
    assert "interview" in data(real)["mcpServers"]
    assert list(real.parent.iterdir()) == [real]


def test_opencodes_entry_goes_in_the_file_that_is_there(setup, person):
    file = put(person / f"{FILES['opencode']}c", "// Nothing yet\n")
    setup("opencode", "--write")
    assert file.read_text().startswith("// Nothing yet\n{")
    assert not (person / FILES["opencode"]).exists()


def test_earlier_entries_are_stale_and_are_updated_with_what_the_person_added(setup, person):
    old = f'command = "{OLD[0]}"\nargs = {json.dumps([*OLD[1:], "mcp", "--wait", "20"])}\n'
    mine = 'env_vars = [\n  "MINE", # why\n]\nenabled = false\n\n# About the profile\n[profiles.fast]\n'
    codex = put(person / FILES["codex"], f"[mcp_servers.interview]\n{old}{mine}")
    server = {"type": "local", "command": [sys.executable, *OLD[1:], "mcp"], "timeout": 60_000}
    opencode = put(person / FILES["opencode"], {"mcp": {"interview": server}})
    hook = {"type": "command", "command": shlex.join([*OLD, "hook", "claude"]), "timeout": 86400}
    group = {"matcher": "AskUserQuestion", "hooks": [hook, {"type": "command", "command": "ring"}]}
    claude = put(person / FILES["claude"], {"hooks": {"PreToolUse": [group]}})
    pi = put(person / FILES["pi"], {"packages": ["../../old/site-packages/interview/hosts/pi", "npm:other"]})
    for host in ("codex", "claude", "pi"):
        assert re.match(r"stale, since .*/old/.*, which is gone", describe(host))
    assert "is out of date" in describe("opencode")

    setup("--write")
    entry = data(codex)["mcp_servers"]["interview"]
    assert words(entry) == [sys.executable, *OLD[1:], "mcp", "--wait", "20", "--results", "text"]
    assert (entry["env_vars"][:2], entry["enabled"]) == (["MINE", "DISPLAY"], False)
    assert "# why" in codex.read_text() and "# About the profile\n[profiles.fast]" in codex.read_text()
    assert data(opencode)["mcp"]["interview"]["timeout"] > 3_600_000
    [group] = data(claude)["hooks"]["PreToolUse"]
    assert [words(hook)[0] for hook in group["hooks"]] == [sys.executable, "ring"]
    assert data(pi)["packages"] == ["npm:other", str(EXTENSION)]

    setup("--remove")
    assert data(codex) == {"profiles": {"fast": {}}}
    assert "# About the profile\n[profiles.fast]" in codex.read_text()
    assert data(claude) == {"hooks": {"PreToolUse": [{**group, "hooks": group["hooks"][1:]}]}}


@pytest.mark.slow
@pytest.mark.parametrize("release", ["0bdf4da", "6f5224f"])
def test_what_a_release_wrote_is_out_of_date_and_becomes_what_is_written_today(
    release, setup, person, monkeypatch
):
    """The samples are of the model `openai/some` and, where there was that flag, of `--plans`."""
    sample = json.loads((Path(__file__).parent / "samples" / f"{release}.json").read_text())
    monkeypatch.setenv("INTERVIEW_MODEL", "openai/some")
    for path, text in sample.items():
        put(person / path, text.replace("PYTHON", sys.executable))
    stale = {host for host in HOSTS if re.search(f"is out of date.*setup {host} --write", describe(host))}
    assert stale >= {"claude", "codex", "gemini", "vscode"}
    setup("--write")
    assert [host for host in HOSTS if "Run" in describe(host)] == []
    updated = {path: data(person / path) for path in sample}

    for path in sample:
        (person / path).unlink()
    setup("--write", *(["--plans"] if release == "6f5224f" else []))
    for path, found in updated.items():
        fresh = data(person / path)
        for each in (found, fresh) if path == FILES["codex"] else ():
            each["mcp_servers"]["interview"]["env_vars"].sort()
        assert found == fresh, path


@pytest.mark.slow
def test_a_key_of_an_earlier_model_gets_its_address_too(setup, person):
    entry = 'command = "interview"\nargs = ["mcp"]\nenv_vars = ["OPENAI_API_KEY"]\n'
    tool = '[mcp_servers.interview.tools.interview]\napproval_mode = "approve"\n'
    file = put(person / FILES["codex"], f"[mcp_servers.interview]\n{entry}{tool}")
    setup("codex", "--write")
    entry = data(file)["mcp_servers"]["interview"]
    assert "OPENAI_BASE_URL" in entry["env_vars"]
    assert entry["tools"]["interview"]["approval_mode"] == "approve"
    assert entry["tools"]["interview"]["output_token_limit"] * 4 > LONGEST_WHOLE


def test_vs_code_waits_under_three_minutes(setup):
    assert arguments.parse(words(json.loads(setup("vscode"))["servers"]["interview"])[4:]).wait < 180


@pytest.mark.parametrize(
    ("python", "command"),
    [
        (r"C:\uv\python.exe", "C:/uv/python.exe -P -m interview hook claude"),
        (r"C:\My tools\python.exe", r"C:\My tools\python.exe"),
    ],
)
def test_a_hook_on_windows_is_one_line_unless_that_would_need_quotes(python, command, monkeypatch):
    hook, written = Hook("hook", "PreToolUse", "AskUserQuestion"), {}
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setattr(sys, "executable", python)
        hook.add(written)
        hook.add(written)
    [[found]] = (group["hooks"] for group in written["hooks"]["PreToolUse"])
    assert (found["command"], words(found)[-2:]) == (command, ["hook", "claude"])


def test_a_command_that_the_person_wrapped_keeps_its_wrapper(setup, person):
    server = {"command": "env", "args": ["A=1", "interview", "mcp", "--wait=9"]}
    cursor = put(person / FILES["cursor"], {"mcpServers": {"interview": server}})
    hook = {"type": "command", "command": "INTERVIEW_LAUNCHER=browser interview hook claude", "timeout": 900}
    groups = [{"matcher": "AskUserQuestion", "hooks": [hook]}]
    claude = put(person / FILES["claude"], {"hooks": {"PreToolUse": groups}})
    setup("--write")
    assert words(data(cursor)["mcpServers"]["interview"]) == [*words(server), "--results", "text"]
    assert data(claude)["hooks"]["PreToolUse"] == groups


def test_claude_codes_call_stays_in_the_foreground_unless_the_person_has_set_that_limit(setup, person):
    name = "CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS"
    assert int(json.loads(setup("claude"))["env"][name]) > 3_600_000
    file = put(person / FILES["claude"], {"env": {name: "5000"}})
    for flag in ("--write", "--remove"):
        setup("claude", flag)
        assert data(file)["env"] == {name: "5000"}


def test_plans_are_added_and_removed_on_their_own(setup, person):
    file = person / FILES["claude"]
    assert "ExitPlanMode" in setup("claude", "--plans") and "ExitPlanMode" not in setup("claude")
    setup("claude", "--write")
    without = data(file)
    setup("claude", "--plans", "--write")
    assert "already connected" in setup("claude", "--write")
    assert "hook for plans" in describe("claude")
    setup("claude", "--plans", "--remove")
    assert data(file) == without
    setup("claude", "--plans", "--write")
    setup("claude", "--remove")
    assert data(file) == data(person / ".claude.json") == {}
    setup("codex", "--plans", status=2)


def test_another_server_of_our_name_gets_no_permission(setup, person):
    put(person / ".claude.json", {"mcpServers": {"interview": {"command": "hiring"}}})
    setup("claude", "--write", status=1)
    assert list(data(person / FILES["claude"])) == ["hooks", "env"]


def test_a_hosts_own_command_is_preferred_and_its_failure_is_reported(setup, person):
    put(person / "bin" / "claude", '#!/bin/sh\necho "no: $1 $2 $3 $4 $5" >&2; exit 1\n').chmod(0o755)
    said = setup("claude", "--write", status=1)
    assert "failed (no: mcp add-json --scope user interview)" in said
    assert not (person / ".claude.json").exists()


def test_an_entry_stays_if_the_hosts_command_removes_it_and_then_fails_to_add_it(setup, person):
    script = '#!/bin/sh\n[ "$2" = remove ] && echo {} > "$HOME/.claude.json"\n'
    put(person / "bin" / "claude", script).chmod(0o755)
    state = {"mcpServers": {"interview": {"command": OLD[0], "args": [*OLD[1:], "mcp"], "env": {"A": "1"}}}}
    file = put(person / ".claude.json", state)
    assert "left alone" in setup("claude", "--write", status=1)
    assert data(file) == state


def test_an_edited_skill_is_backed_up_and_somebody_elses_is_left_alone(setup, person):
    file = put(person / ".claude/skills/agent-interview/SKILL.md", skill.text() + "Mine.\n")
    setup("claude", "--write")
    assert Path(f"{file}.interview.bak").read_text("utf-8").endswith("Mine.\n")
    assert file.read_text("utf-8") == skill.text()
    put(file, "Theirs")
    setup("claude", "--write", status=1)
    setup("claude", "--remove")
    assert file.read_text() == "Theirs"


@pytest.mark.slow
def test_the_hook_lasts_a_day_and_runs_in_a_project_with_its_own_interview_module(setup, tmp_path):
    [entry] = json.loads(setup("claude"))["hooks"]["PreToolUse"]
    [hook] = entry["hooks"]
    assert (entry["matcher"], hook["timeout"]) == ("AskUserQuestion", 86400)
    (tmp_path / "interview.py").write_text("raise SystemExit(9)")
    run = subprocess.run(words(hook), cwd=tmp_path, input=b"{}", capture_output=True)
    assert (run.returncode, b"PreToolUse" in run.stderr) == (0, True)

    # As VS Code runs it: for every tool, and by its `command` alone.
    event = {
        "hook_event_name": "PreToolUse",
        "tool_name": "run_in_terminal",
        "tool_input": {"isBackground": True},
    }
    run = subprocess.run(hook["command"], shell=True, input=json.dumps(event).encode(), capture_output=True)
    assert (run.returncode, run.stdout) == (0, b"")


def test_pi_is_told_the_command_where_the_extension_wouldnt_find_it(setup, person, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    assert shlex.split(setup("pi")) == ["pi", "install", str(EXTENSION)]
    file = put(person / FILES["pi"], {"packages": ["npm:pi-interview"], "interview": {"timeout": 5}})
    before = data(file)
    assert "Remove pi-interview" in setup("pi", "--write")
    assert data(file)["interview"] == {"timeout": 5, "command": [sys.executable, *OLD[1:]]}
    setup("pi", "--remove")
    assert data(file) == before


def test_the_guide_is_a_short_skill_whose_example_needs_no_repair(capsys):
    assert main(["guide"]) == 0
    text = capsys.readouterr().out
    assert text == skill.text() and len(text.split()) < 600
    assert re.match(r"---\nname: agent-interview\ndescription: [^:\n]+\n", text)
    [example] = re.findall(r"(?s)```json\n(.*?)```", text)
    assert read(example).repairs == ()


def test_the_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"agent-interview {version('agent-interview')}\n"


def test_a_copy_without_metadata_has_a_version_line_and_a_doctor(capsys, monkeypatch):
    monkeypatch.setattr("interview.system.installation._DISTRIBUTION", "never-installed")
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert main(["doctor"]) == 0
    assert capsys.readouterr().out.count("agent-interview (not installed)") == 2


def test_a_hosts_folder_in_an_unknown_home_is_named(monkeypatch, capsys):
    monkeypatch.setenv("CODEX_HOME", "~nobody-here")
    assert main(["setup", "codex"]) == 2
    assert "CODEX_HOME is '~nobody-here'" in capsys.readouterr().err


def test_pis_package_in_an_unknown_home_is_replaced(setup, person):
    moved = "/".join(["~nobody-here", *EXTENSION.parts[-3:]])
    path = put(person / FILES["pi"], {"packages": ["npm:other", moved]})
    setup("pi", "--write")
    assert data(path)["packages"] == ["npm:other", str(EXTENSION)]


def test_a_key_gets_its_address_before_the_assistant_is_installed(setup, person, monkeypatch):
    monkeypatch.setitem(sys.modules, "any_llm", None)
    entry = 'command = "interview"\nargs = ["mcp"]\nenv_vars = ["OPENAI_API_KEY"]\n'
    file = put(person / FILES["codex"], f"[mcp_servers.interview]\n{entry}")
    setup("codex", "--write")
    assert "OPENAI_BASE_URL" in data(file)["mcp_servers"]["interview"]["env_vars"]
