"""Tests that only Windows can run. `test_wine.py` names this file, and pytest finds it no other way."""

import asyncio
import os
import socket
import struct
import subprocess
import sys
import threading
import winreg
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import win32api
import win32job

from interview.launchers import browser
from interview.store import files
from interview.store.state_folder import state_folders
from tests.support import Client, picture, until


@pytest.mark.parametrize("operation", ["write", "remove"])
def test_a_file_that_a_scanner_has_open_is_waited_for(tmp_path, operation):
    (path := tmp_path / "result.json").write_bytes(b"old")
    with path.open("rb") as scanner:
        with pytest.raises(PermissionError):
            path.unlink()
        threading.Timer(0.2, scanner.close).start()
        files.write(path, b"new") if operation == "write" else files.remove(path)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == ([b"new"] if operation == "write" else [])


def test_paths_are_reported_where_the_stores_python_really_puts_them(ask, home, tmp_path, monkeypatch):
    seen, real, resolve = tmp_path / "Local", tmp_path / "LocalCache", os.path.realpath

    def redirected(path, **options):
        """Only a folder that exists shows where it has been put."""
        return str(real) if Path(path) == seen and seen.exists() else resolve(path, **options)

    monkeypatch.setattr(os.path, "realpath", redirected)
    monkeypatch.setenv("INTERVIEW_HOME", str(seen))
    handle = ask(["Why?"])
    Client(handle.url).upload("q1", "a.png", picture())
    Client(handle.url).submit({"q1": {"text": "x"}})
    assert Path(handle.wait(30).responses[0]["attachments"][0]).is_relative_to(real)
    assert next(state_folders()).root == real


def test_so_are_those_in_folders_that_the_settings_name(ask, tmp_path, monkeypatch):
    seen, real = tmp_path / "Local", tmp_path / "LocalCache"
    monkeypatch.setattr(os.path, "realpath", lambda path, **_: str(path).replace(f"{seen}\\", f"{real}\\"))
    monkeypatch.setenv("INTERVIEW_RECOVERY_DIR", str(seen / "recovery"))
    monkeypatch.setenv("INTERVIEW_SNAPSHOT_DIR", str(seen / "snapshots"))
    handle = ask(["Why?"])
    saved = Client(handle.url).post("snapshot").json["path"]
    handle.cancel()
    outcome = handle.wait(30)
    assert all(Path(path).is_relative_to(real) for path in (saved, outcome.snapshot, outcome.recovery))


def test_connections_that_are_reset_leave_the_server_quiet_and_listening(ask, capfd, monkeypatch):
    monkeypatch.setattr(asyncio.ProactorEventLoop, "run_forever", None)
    handle = ask(["Why?"])
    for _ in range(20):
        with socket.create_connection(("127.0.0.1", urlsplit(handle.url).port)) as connection:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("hh", 1, 0))
    Client(handle.url).submit({"q1": {"text": "x"}})
    assert handle.wait(30).status == "completed" and "Traceback" not in capfd.readouterr().err


def test_a_browser_is_found_in_the_registry(tmp_path):
    (program := tmp_path / "Program Files" / "chrome.exe").parent.mkdir()
    program.touch()
    key = r"Software\Microsoft\Windows\CurrentVersion\App Paths\test-chrome.exe"
    winreg.SetValue(winreg.HKEY_CURRENT_USER, key, winreg.REG_SZ, f'"{program}"')
    try:
        assert next(browser.commands("test-chrome --new-window")) == [str(program), "--new-window"]
    finally:
        winreg.DeleteKey(winreg.HKEY_CURRENT_USER, key)


IN_A_JOB = """import os, sys, time
from interview.cli import main
while not os.path.exists("go"):
    time.sleep(0.02)
sys.exit(main())
"""


@pytest.mark.detached
@pytest.mark.parametrize("may_leave", [True, False])
def test_async_leaves_a_job_that_allows_it_and_starts_in_one_that_does_not(command, tmp_path, may_leave):
    job, kind = win32job.CreateJobObject(None, ""), win32job.JobObjectExtendedLimitInformation
    limits = win32job.QueryInformationJobObject(job, kind)
    limits["BasicLimitInformation"]["LimitFlags"] = win32job.JOB_OBJECT_LIMIT_BREAKAWAY_OK * may_leave
    win32job.SetInformationJobObject(job, kind, limits)
    shell = command(["Why?"], "--async", program=[sys.executable, "-c", IN_A_JOB])
    win32job.AssignProcessToJobObject(job, win32api.OpenProcess(0x1F0FFF, False, shell.process.pid))
    (tmp_path / "go").touch()
    opened = shell.result
    assert opened["status"] == "open"
    win32job.TerminateJobObject(job, 1)
    # A server that went with the job is started again by whoever comes next.
    waiting = command("wait", opened["id"])
    until(lambda: is_served(opened["url"]))
    Client(opened["url"]).submit({"q1": {"text": "x"}})
    assert waiting.result["answers"] == {"q1": "x"}


def is_served(url):
    with suppress(OSError):
        return Client(url).request("GET", "status?page=test").status == 200


@pytest.mark.detached
@pytest.mark.parametrize("flags", [["--async"], ["--timeout", "1"]])
def test_a_callers_pipes_close_when_it_exits_and_its_server_goes_on(command, flags):
    program = [sys.executable, "-m", "interview", '["Why?"]', *flags]
    done = subprocess.run(program, capture_output=True, text=True, timeout=60)
    assert command("doctor", "--format", "json").result["server"]
    [row] = command("list", "--format", "json").result
    assert row["id"] in done.stdout
