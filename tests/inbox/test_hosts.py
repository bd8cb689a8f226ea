"""`setup --inbox`, and the hosts' tool for messages."""

import json
from contextlib import closing

import pytest

from interview.cli import main
from interview.hosts import hooks
from tests.hosts.test_mcp import Server
from tests.hosts.test_setup import person  # noqa: F401 - a fixture
from tests.inbox.support import only_row


@pytest.mark.parametrize(("host", "name"), [("claude", "settings.json"), ("codex", "hooks.json")])
def test_the_hooks_are_added_only_when_asked_for_and_taken_back_alone(tmp_path, host, name, capsys):
    (file := tmp_path / "person" / f".{host}" / name).parent.mkdir()
    theirs = {"hooks": [{"type": "command", "command": "say done"}]}
    file.write_text(json.dumps({"hooks": {"Stop": [theirs]}}))
    assert main(["setup", host, "--write", *["--plans"] * (host == "claude")]) == 0
    before = json.loads(file.read_text())
    assert before["hooks"]["Stop"] == [theirs]

    assert main(["setup", host, "--write", "--inbox"]) == 0
    assert ("/hooks." in capsys.readouterr().out.replace("/hooks.json", "")) == (host == "codex")
    added = json.loads(file.read_text())
    assert set(added["hooks"]) - {"PreToolUse"} < set(hooks.EVENTS)
    assert added.get("permissions") == before.get("permissions")
    for event in ("PermissionRequest", "Stop", "PostToolUse"):
        [ours] = added["hooks"][event][-1].pop("hooks")
        assert ours["command"].endswith(f"interview hook {host}") and added["hooks"][event][-1] == {}
    assert main(["setup", host, "--write"]) == 0 and "already connected" in capsys.readouterr().out

    assert main(["setup", host, "--remove", "--inbox"]) == 0
    assert json.loads(file.read_text()) == before
    main(["setup", host, "--write", "--inbox"])
    main(["setup", host, "--remove"])
    assert json.loads(file.read_text()) == {"hooks": {"Stop": [theirs]}}


@pytest.mark.slow
def test_an_mcp_client_leaves_a_message(inbox, tmp_path):
    with closing(Server([], tmp_path, {})) as mcp:
        assert mcp.call("interview_tell", title="Empty")["isError"]
        result = mcp.call("interview_tell", text="All **green**", title="Nightly")
    assert "http" not in str(result) and only_row(inbox.url, "updates")["title"] == "Nightly"
