"""Windows' Python under Wine: other folders' tests, and whole interviews that Linux answers."""

import json
import re
import subprocess
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from tests.support import ROOT, picture, until
from tests.terminal.support import TWO, Terminal, on_disk
from tests.windows.install import windows_path
from tests.windows.support import COMMAND, EXE, native, result_of, use_wine

pytestmark = [pytest.mark.full, pytest.mark.detached]

INTERVIEW = [*COMMAND, "-m", "interview"]
SUITES = [
    "tests/store",
    "tests/runtime tests/server/test_interview.py",
    "tests/test_cli.py",
    "tests/test_queue.py",
    "tests/client",
    "tests/rounds/test_threads.py tests/question_types/test_secret.py tests/markup",
    "tests/windows/on_windows.py",
]
FORM = [
    {"id": "db", "question": "Which database?", "options": ["SQLite", "Redis"]},
    {"id": "name", "question": "名字?", "content": {"source": "import os", "lang": "python"}},
    {"id": "logo", "type": "image", "question": "Logo?"},
]


@pytest.fixture(autouse=True)
def wine(home, monkeypatch):
    use_wine(monkeypatch)
    yield
    subprocess.run([*INTERVIEW, "stop", "--force"], stdin=subprocess.DEVNULL, capture_output=True, check=True)


@pytest.fixture
def terminal(tmp_path):
    made = Terminal(tmp_path)
    yield made
    made.close()


@pytest.mark.timeout(600)
@pytest.mark.parametrize("paths", SUITES)
def test_the_tests_pass(paths, tmp_path):
    options = ["-q", "--tb=short", "-p", "no:cacheprovider", "--basetemp", windows_path(tmp_path / "t")]
    selection = ["-m", "not posix and not browser and not full", *paths.split()]
    with (log := tmp_path / "log").open("wb") as output:
        done = subprocess.run(
            [*COMMAND, "-m", "pytest", *options, *selection],
            cwd=ROOT,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    summary = until(lambda: re.search(r"(?m)^(\d+ |no ).* in [\d.]+s", log.read_text("utf-8", "replace")))
    assert done.returncode == 0 and "skipped" not in summary[0], summary.string


def test_a_whole_interview_in_the_browser(command, visit):
    asked = command("-", stdin=json.dumps(FORM).encode(), program=INTERVIEW)
    page = visit(asked.url)
    page.get_by_role("radio", name="Redis").check()
    page.get_by_role("textbox", name="名字?").fill("李 🦀\ntwo")
    upload = {"name": "標誌: 1?.png", "mimeType": "image/png", "buffer": picture()}
    page.locator("input[type=file]").last.set_input_files(upload)
    expect(page.get_by_text("標誌").first).to_be_visible()
    page.get_by_role("button", name="Submit").click()
    answers = result_of(asked)["answers"]
    [logo] = answers.pop("logo")
    assert (asked.status, answers) == (0, {"db": "Redis", "name": "李 🦀\ntwo"})
    assert Path(native(logo)).read_bytes() == picture()


def server_of(home):
    """The process that serves this state folder."""
    [server] = [
        process
        for process in psutil.process_iter(["cmdline"])
        if {"interview.server", windows_path(home)} <= set(process.info["cmdline"] or ())
    ]
    return server


def test_a_page_and_a_waiting_caller_outlive_a_killed_server(command, visit, home):
    opened = result_of(command(TWO, "--async", program=INTERVIEW))
    page = visit(opened["url"])
    page.get_by_role("textbox", name="Why that one?").fill("half")
    on_disk(home, "half")
    server_of(home).kill()
    page.wait_for_selector("html:not([data-connected])", state="attached")
    collected = command("wait", opened["id"], program=INTERVIEW)
    page.get_by_role("radio", name="Blue").check()
    page.wait_for_selector("html[data-connected]", state="attached")
    page.get_by_role("button", name="Submit").click()
    assert (result_of(collected)["answers"], collected.status) == ({"colour": "Blue", "why": "half"}, 0)


PICKER = """import sys
from prompt_toolkit.input import win32
from prompt_toolkit.output import windows10
from interview.cli import main
if {legacy}:
    windows10.is_win_vt100_enabled = win32._is_win_vt100_input_enabled = lambda: False
sys.exit(main())
"""


@pytest.mark.parametrize("legacy", [True, False])
def test_the_picker_is_answered_with_all_its_streams_redirected(terminal, legacy):
    """Wine's console claims escape sequences, but garbles them and sends none for the arrow keys."""
    (terminal.folder / "questions").write_text(json.dumps(TWO))
    (terminal.folder / "picker.py").write_text(PICKER.format(legacy=legacy))
    # cmd.exe redirects, because Wine makes a console only for a program whose streams are a terminal.
    line = f"{windows_path(EXE)} picker.py ask - --launcher terminal <questions >out 2>err"
    (terminal.folder / "ask.cmd").write_text(f"@{line}\n")
    terminal.run("wine cmd /c ask.cmd")
    terminal.sees("Which colour?", "1. Red")
    terminal.press(*(["Down", "Enter"] if legacy else ["2"]))
    terminal.sees("Why that one?")
    terminal.type("café")
    terminal.sees("café")
    terminal.press("Enter")
    terminal.sees("> Submit", *(["Review your answers", "Green"] if legacy else []))
    terminal.press("Enter")
    until((terminal.folder / "ended").exists)
    assert json.loads(terminal.read("out"))["answers"] == {"colour": "Green", "why": "café"}
