"""Detached children, and watching our parent."""

import os
import subprocess
import sys
import threading
from unittest.mock import Mock

import psutil
import pytest

from interview.system import processes
from interview.system.processes import PIPE, Child, StartError, start_module

pytestmark = pytest.mark.slow


def test_pipes_carry_bytes_both_ways():
    exited = threading.Event()
    child = Child(["cat"], stdin=PIPE, stdout=PIPE, on_exit=exited.set)
    child.send(b"\0\xff\n")
    child.close_stdin()
    with child.stdout:
        assert child.stdout.read() == b"\0\xff\n"
    assert exited.wait(30)
    assert child.describe_exit() == "exited with status 0"


@pytest.mark.parametrize("keep_terminal", [False, True])
def test_a_child_is_out_of_our_process_group(keep_terminal):
    child = Child(["cat"], stdin=PIPE, keep_terminal=keep_terminal)
    assert os.getpgid(child.pid) == child.pid
    assert (os.getsid(child.pid) == os.getsid(0)) == keep_terminal
    child.stop()
    assert child.describe_exit() == "was ended by signal 9"


def test_a_program_that_cannot_start_is_named(tmp_path):
    with pytest.raises(StartError, match=r"absent could not be started \(No such file"):
        Child([str(tmp_path / "absent")])


def test_a_module_gets_its_arguments_and_nothing_from_the_working_folder(tmp_path, monkeypatch):
    for name in ("interview.py", "argparse.py", "runpy.py", "sitecustomize.py"):
        (tmp_path / name).write_text("import os; os._exit(3)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", ":.")
    lines = []
    child = start_module("interview", "ask", "--help", on_line=lines.append)
    child.stop(grace=60)
    assert child.status == 0
    assert b"--launcher" in b"".join(lines)


def test_the_death_of_the_parent_is_noticed():
    program = """
import sys
from interview.system.processes import parent_watcher, wait_until
has_died = parent_watcher()
print(has_died(), "psutil" in sys.modules, flush=True)
print(wait_until(has_died, 30))
"""
    command = ["/bin/sh", "-c", '"$@"; :', "sh", sys.executable, "-c", program]
    with subprocess.Popen(command, stdout=PIPE, text=True) as parent:
        assert parent.stdout.readline() == "False False\n"
        parent.kill()
        assert parent.stdout.read() == "True\n"


@pytest.mark.parametrize("agent_exe", [["/apps/agent.exe"], OSError("no access")])
def test_on_windows_the_parent_is_the_one_beyond_our_own_stubs(monkeypatch, agent_exe):
    stubs = [Mock(exe=Mock(return_value=path)) for path in ("/venv/python.exe", "/venv/interview.exe")]
    agent, shell = Mock(exe=Mock(side_effect=agent_exe)), Mock()
    monkeypatch.setattr(psutil, "Process", lambda: Mock(parents=lambda: [*stubs, agent, shell]))
    windows = Mock(platform="win32", argv=["/venv/interview"], executable="/venv/python.exe", prefix="/venv")
    monkeypatch.setattr(processes, "sys", windows)
    has_died = processes.parent_watcher()

    shell.is_running.return_value = False
    assert not has_died()
    agent.is_running.return_value = False
    assert has_died()
