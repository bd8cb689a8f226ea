"""The command that installs an extra."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import interview
from interview.system.installation import install_command

PIP = [sys.executable, "-m", "pip", "install"]
GIT = {"url": "https://git.example/a.git", "vcs_info": {"vcs": "git", "commit_id": "abc"}}
CHECKOUT = Path(interview.__file__).parent.parent


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """Leaves an installer's records where they are found before the real ones."""

    def installed(origin, has_pip=True):
        records = tmp_path / "agent_interview-1.dist-info"
        records.mkdir()
        if origin:
            (records / "direct_url.json").write_text(json.dumps(origin))
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.setattr("interview.system.installation.find_spec", {"pip": has_pip}.get)
        return shlex.split(install_command("qt"))

    return installed


@pytest.mark.parametrize(
    ("origin", "wanted"),
    [
        ({"url": "file:///my%20code/a", "dir_info": {}}, ["agent-interview[qt] @ file:///my%20code/a"]),
        ({"url": CHECKOUT.as_uri(), "dir_info": {"editable": True}}, ["--editable", f"{CHECKOUT}[qt]"]),
        ({"url": "file:///dist/a.whl", "archive_info": {}}, ["agent-interview[qt] @ file:///dist/a.whl"]),
        (GIT, ["agent-interview[qt] @ git+https://git.example/a.git@abc"]),
        (None, ["PATH/TO/agent-interview[qt]"]),
    ],
)
def test_it_names_where_this_copy_came_from(installed, origin, wanted):
    assert installed(origin) == PIP + wanted


def test_without_pip_uv_is_pointed_at_this_python(installed):
    assert installed(GIT, has_pip=False)[:-1] == ["uv", "pip", "install", "--python", sys.executable]


def test_importing_it_loads_no_slow_module():
    code = "import sys, interview.system.installation; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"importlib.metadata", "urllib.request"} & {*loaded}
