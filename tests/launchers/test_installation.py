"""The command that installs an extra."""

import json
import shlex
import sys

import pytest

from interview.system.installation import install_command

PIP = [sys.executable, "-m", "pip", "install"]
GIT = {"url": "https://git.example/a.git", "vcs_info": {"vcs": "git", "commit_id": "abc"}}


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """Leaves an installer's records where they are found before the real ones."""

    def installed(origin, installer="pip", receipt=None):
        records = tmp_path / "agent_interview-1.dist-info"
        records.mkdir()
        (records / "INSTALLER").write_text(installer + "\n")
        (records / "direct_url.json").write_text(json.dumps(origin))
        if receipt:
            (tmp_path / receipt).touch()
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.setattr(sys, "prefix", str(tmp_path))
        return shlex.split(install_command("qt"))

    return installed


@pytest.mark.parametrize(
    ("origin", "wanted"),
    [
        ({"url": "file:///my%20code/a", "dir_info": {}}, ["/my code/a[qt]"]),
        ({"url": "file:///code/a", "dir_info": {"editable": True}}, ["--editable", "/code/a[qt]"]),
        ({"url": "file:///dist/a.whl", "archive_info": {}}, ["/dist/a.whl[qt]"]),
        (GIT, ["agent-interview[qt] @ git+https://git.example/a.git"]),
        (
            {"url": "file:///a", "vcs_info": {"vcs": "git", "requested_revision": "v1"}, "subdirectory": "b"},
            ["agent-interview[qt] @ git+file:///a@v1#subdirectory=b"],
        ),
    ],
)
def test_it_names_where_this_copy_came_from(installed, origin, wanted):
    assert installed(origin) == PIP + wanted


def test_with_no_record_it_still_names_a_path(installed):
    assert "/" in installed(None)[-1]


def test_uv_is_pointed_at_this_python(installed):
    assert installed(GIT, "uv")[:-1] == ["uv", "pip", "install", "--python", sys.executable]


@pytest.mark.parametrize(
    ("receipt", "tool"), [("uv-receipt.toml", "uv tool"), ("pipx_metadata.json", "pipx")]
)
def test_a_tool_installer_keeps_the_extras_that_are_there(installed, receipt, tool):
    *command, wanted = installed(GIT, "uv", receipt)
    assert command == [*tool.split(), "install", "--force"]
    assert wanted.startswith("agent-interview[assistant,mcp,qt] @ git+")
