"""Several agents ask at once. `$BROWSER` is a script that notes each link that it is given."""

import os
import signal
import sys
from contextlib import closing
from urllib.parse import urljoin

import psutil
import pytest
from playwright.sync_api import expect

from interview.client.inbox import Inbox
from interview.system import settings
from tests.inbox.support import secret_of
from tests.page.helpers import press, wait_until_ready
from tests.support import ROOT, Client, kill_server, until


def leads_to(link):
    """The URL of the form that a launcher's link opens."""
    return urljoin(link, Client(link).request("GET").headers["location"]).partition("?")[0]


def is_queued(agent):
    return Client(agent.url).status["queued"]


def form(number):
    return {
        "title": f"Agent {number}",
        "questions": [{"id": "n", "question": "Which?", "options": [f"#{number}", "b"]}],
    }


@pytest.mark.parametrize("count", [6, pytest.param(20, marks=pytest.mark.full)])
@pytest.mark.full
def test_many_processes_open_one_tab_and_each_gets_its_own_answers(command, visit, opened, count):
    agents = {f"Agent {number}": command(form(number)) for number in range(count)}
    assert len({agent.url for agent in agents.values()}) == count
    assert sum("queued" in agent.stderr for agent in agents.values()) >= count - 1
    assert {row["title"] for row in command("list", "--format", "json").result} == set(agents)
    page = visit(until(opened)[0])
    expect(page.get_by_text(f"{count - 1} other interviews")).to_be_visible()
    while agents:
        title = page.get_by_role("heading", level=1).inner_text()
        agent = agents.pop(title)
        press(page, "1", "Control+Enter")
        assert agent.result["answers"] == {"n": f"#{title.split()[1]}"}
        if agents:
            expect(page.get_by_role("heading", level=1)).not_to_have_text(title)
            wait_until_ready(page)
    expect(page.get_by_role("status").first).to_contain_text("were sent")
    assert len(opened()) == 1


def test_when_the_first_is_killed_the_second_opens_and_none_holds_nobody_up(command, opened):
    bystander = command(form(0), "--launcher", "none")
    assert bystander.url
    first = command(form(1))
    until(opened)
    second = command(form(2), "--timeout", "60")
    state = Client(second.url).post("change").json["state"]
    assert "queued" in second.stderr and "queued" not in first.stderr and state["remaining"] is None
    assert state["other_count"] == 2
    first.kill()
    assert leads_to(until(lambda: opened()[1:])[0]) == second.url
    assert Client(first.url).status["state"]["status"] == "open"


def test_the_toast_switches_without_cancelling_and_the_first_comes_back(ask, visit, opened):
    first, second = ask(form(1)), ask(form(2))
    with closing(Inbox(settings.load(inbox_port=0))) as inbox:
        page = visit(
            urljoin(first.url, f"../{secret_of(inbox.status.url)}/")
        )  # Now its forms list the others.
    page.goto(until(opened)[0])
    wait_until_ready(page)
    press(page, "1")
    page.get_by_role("link", name="Agent 2").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Agent 2")
    until(lambda: not Client(first.url).status["pages"])
    wait_until_ready(page)
    press(page, "Escape", "Escape")
    assert second.wait(30).status == "cancelled"
    page = visit(until(lambda: opened()[1:])[0])
    press(page, "Control+Enter")
    assert first.wait(30).answers == {"n": "#1"}


def test_open_shows_this_projects_latest_interview(command, opened):
    asked = command(form(1), "--launcher", "none")
    assert asked.url
    shown = command("open")
    assert Client(asked.url).request("GET", until(opened)[0]).status == 303
    assert Client(asked.url).request("GET").status == 200
    assert (shown.status, shown.stdout) == (0, "")


@pytest.mark.posix
def test_the_desktop_hears_of_a_form_that_opens_or_joins_the_queue(ask, opened, tmp_path, monkeypatch):
    log, notifier = tmp_path / "notified", tmp_path / "notify-send"
    log.touch()
    notifier.write_text(f'#!/bin/sh\necho "$@" >> {log}\n')
    notifier.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    monkeypatch.setenv("INTERVIEW_NOTIFY", "true")
    for number, said in enumerate(["has questions for you Agent 0", "waiting their turn Agent 1"]):
        ask(form(number))
        until(lambda said=said: said in log.read_text())


def test_a_queued_interview_that_ends_never_takes_the_screen(ask, opened):
    first, second = ask(form(1)), ask(form(2))
    until(opened)
    second.cancel()
    first.cancel()
    third = ask(form(3))
    until(lambda: opened()[1:])
    assert list(map(leads_to, opened())) == [first.url, third.url]


def test_a_resumed_interview_joins_at_the_back_and_blocks_nobody(command, opened):
    a, b, c = [(agent := command(form(number)), agent.url)[0] for number in range(3)]
    a.kill()
    resumed = command("resume", a.id)
    assert resumed.url and command("cancel", b.id).status == 0
    until(lambda: not is_queued(c))
    assert is_queued(resumed)
    Client(c.url).post("cancel")
    until(lambda: not is_queued(resumed))


@pytest.mark.posix
def test_a_suspended_caller_whose_turn_has_come_holds_nobody_up(command, ask, opened, clock):
    first, suspended = ask(form(1)), command(form(2))
    assert suspended.url
    third = ask(form(3))
    suspended.process.send_signal(signal.SIGSTOP)
    first.cancel()
    clock.ahead += 3
    until(lambda: not is_queued(third))
    Client(suspended.url).submit({"n": {"picks": ["b"]}})
    suspended.process.send_signal(signal.SIGCONT)
    assert suspended.result["answers"] == {"n": "b"}


@pytest.mark.detached
def test_a_queued_async_form_opens_when_its_turn_comes(command, ask, opened):
    first = ask(form(1))
    until(opened)
    started = command(form(2), "--async").result
    assert len(opened()) == 1
    Client(first.url).submit()
    assert leads_to(until(lambda: opened()[1:])[0]) == started["url"]
    until(
        lambda: (
            not any(
                started["id"] in (each.info["cmdline"] or ()) for each in psutil.process_iter(["cmdline"])
            )
        )
    )
    Client(started["url"]).submit({"n": {"picks": ["b"]}})
    assert command("wait", started["id"]).result["answers"] == {"n": "b"}


@pytest.mark.detached
def test_the_queue_keeps_its_order_and_its_tab_through_a_kill_of_the_server(ask, visit, opened, home):
    handles = [ask(form(number)) for number in range(3)]
    page = visit(until(opened)[0])
    for number, handle in enumerate(handles):
        expect(page.get_by_role("heading", level=1)).to_have_text(f"Agent {number}")
        wait_until_ready(page)
        if number < 2:
            with page.expect_response("**/events?*"):
                kill_server(home)
            wait_until_ready(page)
        press(page, "1", "Control+Enter")
        assert handle.wait(30).answers == {"n": f"#{number}"}
    assert len(opened()) == 1


FORKS = """
import interview, multiprocessing, os, sys
from tests.support import Client
handle = interview.start(["Why?"])
Client(handle.url).status
pool = multiprocessing.get_context("fork").Pool(1)
pool.apply(os.getpid)
print("forked", file=sys.stderr, flush=True)
pool.apply(__import__("time").sleep, [30])
"""


@pytest.mark.posix
def test_a_forked_child_keeps_no_killed_caller_alive(command, opened):
    forks = command(program=[sys.executable, "-c", FORKS], cwd=ROOT, start_new_session=True)
    try:
        until(lambda: "forked" in forks.stderr)
        assert Client(forks.url).status["state"]["is_awaited"]
        forks.kill()
        until(lambda: not Client(forks.url).status["state"]["is_awaited"])
    finally:
        os.killpg(forks.process.pid, signal.SIGKILL)


def test_a_page_that_is_left_for_another_address_says_goodbye(ask, visit, clock):
    handle = ask(form(1), timeout=0)
    visit(handle.url).goto("about:blank")

    def is_over():
        clock.ahead += 15
        return handle.wait(0.1)

    assert until(is_over).status == "cancelled"


def test_going_to_another_agents_url_in_the_same_tab_is_no_cancel(ask, visit, clock):
    first, second = ask(form(1), timeout=0), ask(form(2), timeout=0)
    page = visit(first.url)
    page.goto(second.url)
    page.wait_for_selector("html[data-connected]", state="attached")
    clock.ahead += 60
    assert first.wait(0.6) is None
