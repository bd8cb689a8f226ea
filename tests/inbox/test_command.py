"""`interview inbox`, and what a running inbox changes for those who ask."""

import json
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
import segno

from interview.client import stored
from interview.client.inbox import Inbox
from interview.hosts import claude
from interview.runtime.queue import INBOX_TIMEOUT
from interview.system import settings
from interview.system.errors import UsageError
from tests.inbox.support import (
    OVER_SSH,
    client_for,
    own_url,
    port_of,
    rows,
    secret_of,
    titled,
    watching,
)
from tests.support import Client, until


@pytest.fixture
def over_ssh(monkeypatch):
    for name, value in OVER_SSH.items():
        monkeypatch.setenv(name, value)


def test_a_second_inbox_prints_the_first_ones_address(inbox, inbox_command):
    port = inbox.port
    second = inbox_command("--qr", "--new-link", env=OVER_SSH)
    assert (second.status, port_of(second.url), second.stdout) == (0, port, "")
    assert [Client(each.url).request("GET").status for each in (inbox, second)] == [403, 200]
    assert f"LocalForward {port} 127.0.0.1:{port}" in second.stderr and "Set inbox_url" in second.stderr

    # Each character is two modules, and a block is a light one.
    drawn = [line[2:] for line in second.stderr.splitlines() if "█" in line or "▀" in line]
    modules = [[char not in light for char in line] for line in drawn for light in ("█▀", "█▄")]
    expected = [list(map(bool, row)) for row in segno.make_qr(second.url).matrix_iter(border=2)]
    assert modules[: len(expected)] == expected


def test_a_port_that_is_taken_is_an_error_and_not_another_address(serve):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(UsageError, match="--port"):
        serve(inbox_port=taken.getsockname()[1])
    assert serve().is_first


def test_a_browser_is_given_a_link_that_works_once(inbox, inbox_command, opened):
    running = inbox_command(env=OVER_SSH)
    [link] = until(opened)
    assert running.url == inbox.url
    assert secret_of(running.url) not in link
    assert Client(link).request("GET").headers["location"] == f"../{secret_of(running.url)}/"
    assert Client(link).request("GET").status == 403


def test_urls_and_hints_use_the_inboxs_port_only_while_it_runs(over_ssh, ask, capfd):
    early = ask(titled("Early"), on_url=None)
    assert "interview inbox" in capfd.readouterr().err

    with closing(Inbox(settings.load())) as inbox:
        port, late = inbox.status.port, ask(titled("Late"), on_url=None)
        notice = capfd.readouterr().err
        assert late.url in notice and f"ssh -L {port}:127.0.0.1:{port} " in notice
        assert "interview inbox" not in notice
        assert [port_of(row["url"]) for row in stored.listing()] == [port, port]
    until(lambda: [row["url"] for row in stored.listing()] == [early.url, own_url(late.id)])
    assert Client(late.url).request("GET").status == 200


@pytest.mark.parametrize("public_url", ["https://{port}.box.example", "https://box.example"])
def test_a_public_url_stays_good(serve, ask, monkeypatch, public_url):
    monkeypatch.setenv("INTERVIEW_PUBLIC_URL", public_url)
    port = serve().port
    assert ask(titled("Mine")).url.startswith(public_url.format(port=port) + "/")


def test_auto_opens_nothing_until_nobody_has_the_inbox_open(inbox, ask, opened, monkeypatch, clock, server):
    monkeypatch.setenv("SSH_CONNECTION", OVER_SSH["SSH_CONNECTION"])  # So that `auto` means our stand-in.
    with watching(inbox.url):
        handle = ask(["Why?"], launcher="auto", timeout=0)
        clock.ahead += 2 * INBOX_TIMEOUT
        assert handle.wait(0.2) is None and opened() == []
        ask(["How?"], launcher="browser")
        until(opened)
    until(lambda: not server().about()["is_watched"])
    clock.ahead += INBOX_TIMEOUT
    [link] = until(lambda: opened()[1:])
    assert secret_of(handle.url) in Client(link).request("GET").headers["location"]


def test_the_hook_works_over_ssh_only_while_somebody_has_the_inbox_open(inbox, over_ssh, clock, server):
    question = {"question": "Deploy?", "options": [{"label": "Yes"}, {"label": "No"}]}
    event = json.dumps({"tool_name": "AskUserQuestion", "tool_input": {"questions": [question]}}).encode()
    with pytest.raises(UsageError, match="No form can be shown"):
        claude.decide(event, bool)
    with ThreadPoolExecutor() as pool, ExitStack() as last:
        last.callback((over := threading.Event()).set)
        with watching(inbox.url) as updates:
            hook = pool.submit(claude.decide, event, over.is_set)
            [row] = next(each["waiting"] for each in updates if each["waiting"])
            client_for(inbox.url, row).submit({"q1": {"picks": ["No"]}})
            assert hook.result(30)["hookSpecificOutput"]["updatedInput"]["answers"] == {"Deploy?": "No"}
            hook = pool.submit(claude.decide, event, over.is_set)
            next(each for each in updates if any(other != row for other in each["waiting"]))
        until(lambda: not server().about()["is_watched"])
        assert not hook.done()
        clock.ahead += INBOX_TIMEOUT
        assert hook.result(30) is None


def test_a_killed_callers_form_is_listed_and_outlives_the_inbox(inbox_command, command):
    running, killed = inbox_command(), command("ask", titled("Plan", **{"from": "codex"}))
    Client(killed.url).post("change", {"why": {"text": "Half"}})
    killed.kill()
    [row] = until(lambda: [row for row in rows(running.url)["waiting"] if not row["is_awaited"]])
    assert (row["asker"], row["token"]) == ("codex", secret_of(killed.url))
    running.kill()
    assert client_for(running.url, row).submit()["delivery"] == "undelivered"
    assert command("wait", killed.id).result["answers"] == {"why": "Half"}


@pytest.mark.slow
def test_notify_command_gets_the_interview_as_json(serve, ask, tmp_path, monkeypatch):
    serve(inbox_url="https://box.example")
    out = tmp_path / "a b; $(c)"
    program = (
        "import sys, os; open('part', 'wb').write(sys.stdin.buffer.read()); os.rename('part', sys.argv[1])"
    )
    monkeypatch.setenv("INTERVIEW_NOTIFY_COMMAND", json.dumps([sys.executable, "-c", program, str(out)]))
    monkeypatch.chdir(tmp_path)
    handle = ask(titled('"计划" $(rm)', **{"from": "co\x1b]0;title\x07d\x1b[31mex"}))
    until(out.exists)
    expected = {"id": handle.id, "title": '"计划" $(rm)', "from": "codex", "project": str(tmp_path)}
    assert json.loads(out.read_bytes()) == {**expected, "kind": "question", "url": handle.url}
    assert handle.url.startswith("https://box.example/")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "warning"),
    [("no-such-program", "could not be started"), ("sh -c 'echo Denied; exit 3'", "status 3. Denied")],
)
def test_a_notify_command_that_fails_is_a_warning(ask, monkeypatch, capfd, line, warning):
    monkeypatch.setenv("INTERVIEW_NOTIFY_COMMAND", line)
    handle = ask(titled("Mine"))
    until(lambda: warning in capfd.readouterr().err)
    assert Client(handle.url).submit()["status"] == "completed"


@pytest.mark.parametrize("value", ["'open", "[1]", '["a"', 7, ["a", 1]])
def test_a_notify_command_that_is_none_is_refused(value):
    with pytest.raises(UsageError, match="a program and its arguments"):
        settings.load(notify_command=value)
