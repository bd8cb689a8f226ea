"""The list in a terminal."""

import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

import interview
from interview.languages import LANGUAGES, Translator
from interview.server.protocol import Row, Rows
from interview.terminal.drawing.lines import plain, width_of
from interview.terminal.inbox import Feed, ListScreen
from interview.terminal.keys import Key
from tests.hosts.test_mcp import Server
from tests.inbox.support import finished, open_from_list, permission, rows, titled
from tests.inbox.test_alerts import RULE, verdict
from tests.page.helpers import single, text
from tests.support import until
from tests.terminal.support import Terminal


def row(id, title="Plan", status="open"):
    return Row(id, title, "codex", "/work/billing", "main", time.time() - 130, None, status, token=id)


def chosen_by(screen, *names):
    screen.chosen = None
    for name in names:
        screen.press(Key(name))
    return screen.chosen and screen.chosen.id


def test_the_cursor_stays_with_its_interview_while_others_come_and_go():
    screen = ListScreen(Translator("en"))
    assert chosen_by(screen, "down", "1", "enter") is None
    a, b, c = map(row, "abc")
    assert screen.update(Rows((a, b, c), (row("d", status="timeout"),)))
    assert [chosen_by(screen, *keys) for keys in (["3"], ["4"], ["end", "enter"])] == ["c", None, "d"]
    assert chosen_by(screen, "home", "j", "enter") == "b"
    assert not screen.update(Rows((b, c)))
    assert chosen_by(screen, "enter") == "b"
    screen.update(Rows((c,), (row("b", status="cancelled"),)))
    assert chosen_by(screen, "enter") == "c"


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("width", "height"), [(30, 8), (80, 24)])
def test_twenty_rows_fit_and_titles_stay_text(language, width, height):
    screen = ListScreen(Translator(language))
    screen.update(Rows(tuple(row(str(n), f"#{n} \x1b[2J\x07{'存储' * 60}") for n in range(20))))
    screen.press(Key("end"))
    lines = screen.lines(width, height)
    shown = "\n".join(map(plain, lines))
    assert len(lines) <= height and max(map(width_of, lines)) < width
    assert "#19" in shown and "codex · billing" in shown and "\x1b" not in shown and "\x07" not in shown


@pytest.mark.full
def test_a_pane_answers_an_mcp_client_while_a_browser_follows(tmp_path, visit, monkeypatch, server):
    running = server()
    monkeypatch.setenv("INTERVIEW_LAUNCHER", "auto")
    with closing(Terminal(tmp_path)) as terminal, closing(Server(["--wait", "0"], tmp_path, {})) as mcp:
        terminal.run("$PYTHON -m interview inbox --launcher terminal >out 2>err")
        terminal.sees("Nothing is waiting.")
        assert running.about()["is_watched"]
        call = mcp.start("interview", **titled("Storage", single("colour"), text("why")))
        terminal.sees("Storage", "1 waiting")
        terminal.press("Enter")
        terminal.sees("Which colour?")
        until(lambda: terminal.press("C-q") or "1 waiting" in terminal.screen())

        page = visit(terminal.url)
        open_from_list(page, "Storage")
        terminal.press("1")
        terminal.sees("Which colour?")
        expect(page.get_by_role("button", name="Continue here")).to_be_visible()
        # The picker takes no key in its first moments, which may have been meant for the list.
        until(lambda: terminal.press("2") or time.sleep(0.3) or "Which why?" in terminal.screen())
        terminal.type("Calm")
        expect(page.get_by_label("Green")).to_be_checked()
        terminal.press("C-s")
        terminal.sees("Green", "Calm")
        until(lambda: terminal.press("Enter") or time.sleep(0.3) or mcp.received(id=call))
        answers = mcp.expect(id=call)["result"]["structuredContent"]["answers"]
        assert answers["colour"] == "Green" and answers["why"].endswith("Calm")
        expect(page.get_by_text("Your answers were sent")).to_be_visible()

        terminal.sees("Nothing is waiting.", "Submitted: Storage")
        until(lambda: terminal.press("q") or (tmp_path / "ended").exists())
        assert terminal.ended() == 0 and terminal.read("out") == ""
        page.close()
        until(lambda: not running.about()["is_watched"])


def test_alerts_are_answered_in_the_terminal_once_all_of_one_has_shown(inbox, hook, monkeypatch):
    monkeypatch.setattr("interview.terminal.alerts.STRAY_GUARD", 60)
    with closing(Feed(Translator("en"), lambda: inbox.url)) as feed:
        screen = ListScreen(Translator("en"), feed)

        def after(*names):
            for name in names:
                screen.press(Key(name, name * (len(name) == 1)))
                screen.lines(60, 16)
            screen.update(feed.rows)
            return "\n".join(map(plain, screen.lines(60, 16)))

        after("w", "enter")
        until(lambda: "Away" in after())
        long = hook(permission("true\n" * 30 + "rm\u200b -rf x", permission_suggestions=[RULE]))
        until(lambda: "Permission" in after())
        assert "Scroll to the end" in after("1", "1", "a") and not long.done()
        assert "rm<U+200B> -rf x" in after(*["pagedown"] * 4)
        after("a", "enter")
        assert verdict(long.result(30)) == {"behavior": "allow", "updatedPermissions": [RULE]}

        denied = hook(permission("ls"))
        until(lambda: "1 ls" in after())
        for stray in ("not that", "also", "a data", "ha"):
            assert "Permission" in after("enter", *stray, "enter") and rows(inbox.url)["waiting"]
            after("escape")
        after("enter", "d", "a", "escape", "enter", "q", "enter")
        assert verdict(denied.result(30))["message"].endswith(": aq")

        stopped = hook(finished("Shall I **go on**?"))
        until(lambda: "1 Shall" in after())
        after("enter", "o", "escape", "enter", "k", "enter")
        assert stopped.result(30)["reason"].endswith("\nok")

        stopped = hook(finished("And now?"))
        until(lambda: "1 And now" in after())
        assert "enter" in after("enter", "x")
        stopped.end()
        until(lambda: "wasn't" in after() and "enter" not in after())
        after("escape")

        interview.tell("Deployed")
        until(lambda: "Updates" in after() and "Nothing is waiting." in after())
        assert "open" in after() and "open" not in after("e")
        interview.tell("Tested")
        until(lambda: "Tested" in after())
        after("enter")
        until(lambda: "Deployed" not in after() and "Tested" in after())

        posted = []
        monkeypatch.setattr(feed, "post", lambda *arguments: posted.append(arguments))
        after(*"echo we see", "enter", "escape", *"now", "enter")
        assert posted == []


@pytest.mark.slow
def test_looking_at_an_unfinished_form_does_not_make_it_wait(tmp_path, ask, inbox):
    handle = ask(titled("Storage"))
    handle.cancel()
    with closing(Terminal(tmp_path)) as terminal:
        terminal.run("$PYTHON -m interview inbox --launcher terminal >out 2>err")
        terminal.sees("Unfinished")
        terminal.press("Enter")
        terminal.sees("Leave for later")
        assert rows(inbox.url)["waiting"] == []
        until(lambda: terminal.type("x") or time.sleep(0.3) or "> x" in terminal.screen())
        terminal.press("C-s")
        until(
            lambda: terminal.press("Enter") or time.sleep(0.3) or "Nothing is waiting." in terminal.screen()
        )
        terminal.sees(f"interview wait {handle.id}")
    assert interview.wait(handle.id).answers["why"].startswith("x")
