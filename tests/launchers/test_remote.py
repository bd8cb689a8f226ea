"""Noticing a remote login, and the hints that go with it."""

import os
import shutil
import subprocess
import sys

import pytest

from interview.launchers import hints, machine, plan, remote
from tests.support import until

TMUX = shutil.which("tmux")
CONNECTION = "192.0.2.1 50000 192.0.2.2 22"


@pytest.fixture(autouse=True)
def user(monkeypatch):
    monkeypatch.setenv("LOGNAME", "ada")


@pytest.mark.parametrize(
    ("connection", "destination"),
    [(CONNECTION, "ada@192.0.2.2"), ("2001:db8::1 50000 2001:db8::2 2222", "-p 2222 ada@2001:db8::2")],
)
def test_ssh_gets_a_line_that_is_ready_to_run(monkeypatch, connection, destination):
    monkeypatch.setenv("SSH_CONNECTION", connection)
    assert hints(8123)[1] == f"  ssh -L 8123:127.0.0.1:8123 {destination}"


def test_with_no_address_the_line_names_this_host(monkeypatch):
    monkeypatch.setenv("SSH_TTY", "/dev/pts/1")
    assert hints(8123)[1].endswith(f" ada@{os.uname().nodename}")


@pytest.mark.slow
@pytest.mark.parametrize("started_by_ssh", [True, False])
def test_mosh_is_found_among_the_ancestors(tmp_path, started_by_ssh):
    (tmp_path / "mosh-server").symlink_to("/bin/sh")
    program = "from interview.launchers import *; print(plan('auto').launchers, *hints(8123))"
    shell = ["/bin/sh", "-c", '"$@"; :', "sh"]
    command = [tmp_path / "mosh-server", *shell[1:], *shell, sys.executable, "-c", program]
    env = {"SSH_CONNECTION": CONNECTION} if started_by_ssh else {"PATH": str(tmp_path)}
    printed = subprocess.check_output(command, env={"DISPLAY": "unused", **env}, text=True)
    assert printed.startswith("() mosh")
    for advice in ("second terminal", "ssh -L 8123:127.0.0.1:8123", "--launcher terminal"):
        assert advice in printed


@pytest.mark.parametrize(("container", "advice"), [(True, "--network host"), (False, "ssh -L 8123:")])
def test_no_display_gets_a_hint_that_fits(monkeypatch, container, advice):
    monkeypatch.setattr(machine, "in_container", lambda: container)
    assert advice in "\n".join(hints(8123))


@pytest.mark.parametrize(("ssh", "container"), [(CONNECTION, False), ("", False), ("", True)])
def test_a_host_is_given_a_command_and_not_a_flag(monkeypatch, ssh, container):
    monkeypatch.setenv("SSH_CONNECTION", ssh)
    monkeypatch.setattr(machine, "in_container", lambda: container)
    [line] = [line for line in hints(8123, interview_id="k3x9") if "--launcher" in line]
    assert line.endswith(": interview open k3x9 --launcher terminal")
    assert "interview open" not in "".join(hints(8123))


def test_a_desktop_needs_no_hints(monkeypatch):
    monkeypatch.setenv("DISPLAY", "unused")
    assert hints(8123) == []


@pytest.mark.slow
def test_inside_tmux_the_attached_client_decides(monkeypatch, tmp_path, tmp_path_factory):
    assert TMUX, "This test needs tmux."
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/tmux").symlink_to(TMUX)
    socket = tmp_path_factory.mktemp("tmux") / "s"
    tmux = [TMUX, "-S", socket, "-f", os.devnull]
    subprocess.run([*tmux, "new-session", "-d", "/bin/cat"], env={}, check=True)
    monkeypatch.setenv("TMUX", f"{socket},0,0")
    monkeypatch.setenv("DISPLAY", "unused")

    def attach(**env):
        return subprocess.Popen([*tmux, "-C", "attach"], env=env, stdin=-1, stdout=subprocess.DEVNULL)

    try:
        with attach(SSH_CONNECTION=CONNECTION):
            assert until(remote.login) == remote.Login("ssh", CONNECTION)
            assert plan("auto").launchers == ()
        monkeypatch.setenv("SSH_CONNECTION", CONNECTION)
        with attach():
            until(lambda: remote.login() is None)
    finally:
        subprocess.run([*tmux, "kill-server"], check=True)
    assert remote.login() == remote.Login("ssh", CONNECTION)
