"""Whole interviews in a real terminal."""

import json
import sys

import pytest
from prompt_toolkit.utils import get_cwidth

from tests.support import URL, Client, picture, until
from tests.terminal.support import ANTIGRAVITY, EVERYTHING, TWO

pytestmark = pytest.mark.slow


def test_antigravity_is_answered_with_the_keys_that_it_shows(terminal):
    terminal.ask(ANTIGRAVITY)
    terminal.sees(
        "Question 1/2: 要現在套用資料庫遷移嗎？",
        "> 1. 好，現在套用  (Recommended)\n  2. 先不要\n  3. Write-in...",
        "↑/↓ Navigate · enter Select · esc Skip",
    )
    terminal.press("Down", "Enter")
    terminal.sees("ci.yml (/repo/ci.yml)", "↑/↓ Navigate · x Toggle · enter Submit · esc Skip")
    terminal.press("x", "3", "Down", "Enter")
    terminal.sees("其他 (Other):", "enter Submit · esc Back")
    terminal.type("授權 x1")
    terminal.sees("> 授權 x1")
    assert terminal.fact("cursor_x") == "9"
    terminal.press("Escape")
    terminal.sees("  1. [x] 格式\n  2. [ ] 型別\n  3. [x] 測試\n> 4. [x] 其他 (Other)...")
    terminal.press("Up", "Enter")
    terminal.sees("Review your answers", "格式, 測試, 授權 x1")
    terminal.press("Enter")
    assert terminal.result()["answers"] == {"q1": "先不要", "q2": ["格式", "測試", "授權 x1"]}


def test_every_type_is_answered_in_forty_columns(terminal, tmp_path):
    (tmp_path / "my logo.png").write_bytes(picture())
    terminal.ask(EVERYTHING, columns=40, rows=30)
    screen = terminal.sees("What I found", "[Diagram] The data's way", "o Open in the browser")
    bars = [get_cwidth(line.partition("│")[0]) for line in screen.splitlines() if "│" in line]
    assert bars == [13, 13, 13]
    terminal.press("Enter", "Up")
    terminal.sees("9 │ def connect(url):", "+import sqlite3")
    assert "\x1b[32m+import sqlite3" in terminal.screen("-e")
    terminal.press("2", "BSpace", "8", "Enter", "2", "Enter")
    terminal.sees("Question 4/5")
    terminal.paste("one\ntwo")
    terminal.press("M-Enter", "3", "C-j", "4", "Enter")
    terminal.sees("Is there a logo?")
    terminal.paste("my\\ logo.png ")
    terminal.press("Enter", "Enter", "c", "ok", "Enter")
    terminal.sees("Comment: ok", "my logo.png", "8 connections")
    terminal.press("Enter")
    result = terminal.result()
    [logo] = result["answers"].pop("logo")
    assert (tmp_path / logo).read_bytes() == picture()
    assert result["answers"] == {
        "database": "PostgreSQL",
        "pool": 8,
        "checks": ["Format", "Types"],
        "name": "one\ntwo\n3\n4",
    }
    assert result["comment"] == "ok"


def test_two_hundred_options_scroll_filter_and_follow_a_resize(terminal):
    options = [f"Choice {number:03} of quite a long list of choices" for number in range(200)]
    terminal.ask([{"id": "one", "question": "Which one?", "options": options}])
    terminal.sees("> 1. Choice 000", "/ Filter")
    terminal.press("End", "Up")
    terminal.sees("Which one?", ">    Choice 199 of quite a long list of choices")
    terminal.tmux("resize-window", "-x", 40, "-y", 14)
    terminal.sees("Which one?", ">    Choice 199 of quite a long list of\n     choices", "esc Skip")
    terminal.type("/137")
    terminal.sees("1 option matches.")
    terminal.press("Enter")
    assert terminal.result()["answers"] == {"one": options[137]}


def test_the_authors_control_sequences_do_nothing(terminal):
    sly = "\x1b]2;owned\x07\x1b[?1049l\x1b[2J\x9b31m"
    content = {"source": f"co{sly}de", "lang": "python"}
    question = {"question": f"Sa{sly}fe?", "options": [f"Y{sly}es", "No"], "content": content}
    terminal.ask({"title": f"Ti{sly}tle", "questions": [question]}, columns=140)
    codes = "<U+001B>]2;owned<U+0007><U+001B>[?1049l<U+001B>[2J<U+009B>31m"
    terminal.sees(f"Ti{codes}tle", f"Sa{codes}fe?", f"1. Y{codes}es", f"co{codes}de")
    assert terminal.fact("alternate_on") == "1"
    assert terminal.fact("pane_title") != "owned"


def test_stray_keys_answer_nothing(terminal):
    terminal.ask(TWO, before="until [ -e go ]; do sleep 0.02; done;")
    terminal.press("1", "Enter", "Enter")
    terminal.sees("1\n")
    (terminal.folder / "go").touch()
    terminal.sees("Question 1/2")
    terminal.type("\x1b[1;29u\x1b2")
    terminal.paste("3\n")
    terminal.press("Down")
    terminal.sees("> 2. Green\n")
    terminal.press("C-c")
    assert terminal.result(3)["draft"] == []


def test_the_locale_chooses_the_language(terminal):
    terminal.ask(TWO, before="LANGUAGE=ja")
    terminal.sees("質問 1/2：Which colour?", "自由記入…", "esc スキップ")
    terminal.press("1", "Enter", "Enter")
    assert "The person submitted" in terminal.result()["text"]


def test_a_key_hands_over_to_the_browser_and_back(terminal, tmp_path, visit):
    from playwright.sync_api import expect

    (tmp_path / "opener.py").write_text("import sys, pathlib; pathlib.Path('link').write_text(sys.argv[1])")
    terminal.ask(TWO, before=f"BROWSER='{sys.executable} {tmp_path / 'opener.py'}'")
    terminal.sees("Question 1/2")
    terminal.press("2", "calm", "C-o")
    page = visit(until(lambda: terminal.read("link")))
    expect(page.get_by_role("radio", name="Green")).to_be_checked()
    why = page.get_by_role("textbox", name="Why that one?")
    expect(why).to_have_value("calm")
    terminal.sees("This form is being edited somewhere else.")
    with page.expect_response("**/change"):
        why.fill("calm and")
    terminal.press("z", "Enter")
    terminal.sees("> calm and\n")
    terminal.type(" cool")
    expect(why).to_have_value("calm and cool")
    page.get_by_role("button", name="Continue here").click()
    page.get_by_role("button", name="Submit").click()
    assert terminal.result()["answers"] == {"colour": "Green", "why": "calm and cool"}


def test_with_no_browser_the_address_is_shown_and_warnings_wait(terminal):
    terminal.ask(TWO, streams=">out", rows=40)
    terminal.sees("Question 1/2")
    terminal.press("o")
    screen = terminal.sees("No browser could be opened here.")
    assert "launcher failed" not in screen
    Client(URL.search(screen)[0]).submit()
    assert terminal.result()["status"] == "completed"
    terminal.sees("Answer at", "The browser launcher failed")


def test_an_earlier_draft_is_filled_in_and_said_to_be(terminal, command):
    earlier = command("ask", json.dumps(TWO))
    Client(earlier.url).post("cancel", {"colour": {"picks": ["Blue"]}, "why": {"text": "the sea"}})
    assert earlier.status == 3
    terminal.ask(TWO)
    terminal.sees("Your draft from", "> the sea")
    terminal.press("Enter", "Enter")
    assert terminal.result()["answers"] == {"colour": "Blue", "why": "the sea"}
