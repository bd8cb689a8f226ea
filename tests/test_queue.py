"""Several agents ask at once. `$BROWSER` is a script that notes each link that it is given."""

import os
import signal
import sys
from functools import partial
from urllib.parse import urlsplit

import pytest
from interview.api.stored import StoredInterview
from playwright.sync_api import expect

from interview import InterviewError
from interview.store.interviews import InterviewStore
from interview.system.settings import Settings
from tests.page.helpers import press
from tests.support import ROOT, Client, until


def form(number):
    return {
        "title": f"Agent {number}",
        "questions": [{"id": "n", "question": "Which?", "options": [f"#{number}", "b"]}],
    }


@pytest.mark.parametrize("count", [6, pytest.param(20, marks=pytest.mark.full)])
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
            page.wait_for_selector("html[data-connected]:not([data-guarded])", state="attached")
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
    assert ([other["title"] for other in state["others"]], state["next"]["id"]) == (
        ["Agent 0", "Agent 1"],
        first.id,
    )
    assert Client(bystander.url).post("change").json["state"]["next"] is None
    first.kill()
    link = until(lambda: opened()[1:])[0]
    assert Client(second.url).request("GET", link).status == 303
    assert Client(second.url).submit()["next"] is None


def test_the_toast_switches_without_cancelling_and_the_first_comes_back(ask, visit, opened):
    first, second = ask(form(1)), ask(form(2))
    page = visit(until(opened)[0])
    press(page, "1")
    page.get_by_role("link", name="Agent 2").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Agent 2")
    until(lambda: not Client(first.url).status["pages"])
    page.wait_for_selector("html[data-connected]:not([data-guarded])", state="attached")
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
    assert [urlsplit(link).port for link in opened()] == [urlsplit(each.url).port for each in (first, third)]


def test_a_resumed_interview_joins_at_the_back_and_blocks_nobody(command, opened):
    a, b, c = [(agent := command(form(number)), agent.url)[0] for number in range(3)]
    a.kill()
    resumed = command("resume", a.id)
    assert resumed.url and command("cancel", b.id).status == 0
    until(lambda: not Client(c.url).status["queued"])
    assert [other["id"] for other in Client(c.url).status["state"]["others"]] == [a.id]
    Client(c.url).post("cancel")
    until(lambda: not Client(resumed.url).status["queued"])


@pytest.mark.posix
def test_a_stopped_process_holds_nobody_up_and_comes_back_when_continued(command, ask, opened):
    stopped = command(form(1))
    until(opened)
    client = Client(ask(form(2)).url)
    assert client.status["queued"]
    stopped.process.send_signal(signal.SIGSTOP)
    until(lambda: not client.status["queued"])
    assert client.status["state"]["next"] is None
    found = StoredInterview(stopped.id)
    for action in (found.cancel, partial(found.show, Settings())):
        with pytest.raises(InterviewError, match=f"is stopped.*kill -CONT {stopped.process.pid}"):
            action()
    stopped.process.send_signal(signal.SIGCONT)
    until(lambda: client.status["state"]["others"])


FORKS = """
import interview, multiprocessing, os, sys
from tests.support import Client
handle = interview.start(["Why?"])
Client(handle.url).status
pool = multiprocessing.get_context("fork").Pool(1)
pool.apply(os.getpid)
handle.cancel()
print("ended", file=sys.stderr, flush=True)
pool.apply(__import__("time").sleep, [30])
"""


@pytest.mark.posix
def test_a_forked_child_holds_neither_the_port_nor_the_locks(command, ask, opened):
    forks = command(program=[sys.executable, "-c", FORKS], cwd=ROOT, start_new_session=True)
    try:
        until(lambda: "ended" in forks.stderr)
        port = urlsplit(forks.url).port
        after = ask(form(2), port=port)
        assert urlsplit(after.url).port == port and not Client(after.url).status["queued"]
        assert not InterviewStore.find(forks.id).lock.is_held()
    finally:
        os.killpg(forks.process.pid, signal.SIGKILL)


def test_going_to_another_agents_url_in_the_same_tab_is_no_cancel(ask, visit, clock):
    first, second = ask(form(1), timeout=0), ask(form(2), timeout=0)
    page = visit(first.url)
    page.goto(second.url)
    page.wait_for_selector("html[data-connected]", state="attached")
    # Once it lists a later arrival, it has read the queue since the page came.
    third = ask(form(3))
    until(lambda: third.id in [other["id"] for other in Client(first.url).status["state"]["others"]])
    assert first.wait(0.6) is None
    clock.ahead += 60
    assert first.wait(0.6) is None
