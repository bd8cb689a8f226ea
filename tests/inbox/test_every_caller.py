"""Every kind of caller at once, answered through one port."""

import json
import os
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from interview.client import stored
from tests.hosts.test_mcp import Server
from tests.inbox.sshd import listening, sshd
from tests.inbox.support import (
    OVER_SSH,
    arrive,
    client_for,
    free_port,
    link,
    port_of,
    rows,
    titled,
    watching,
)
from tests.page.helpers import button, group, tool, wait_until_ready
from tests.support import until


@pytest.fixture
def callers(command, tmp_path, monkeypatch):
    """Starts interviews, from each kind of caller in turn. Gives, by title, what fetches each response."""
    for name, value in OVER_SSH.items():
        monkeypatch.setenv(name, value)

    def form(title):
        return titled(title, {"id": "q1", "question": title, "type": "text"})

    def blocking(title):
        running = command("ask", form(title))
        return lambda: running.result["responses"][0]

    def detached(title):
        id = command("ask", form(title), "--async").result["id"]
        return lambda: command("wait", id).result["responses"][0]

    def by_mcp(title):
        call = mcp.start("interview", **form(title))
        return lambda: mcp.expect(id=call)["result"]["structuredContent"]["responses"][0]

    def by_hook(title):
        question = {"question": title, "options": [{"label": f"Answer to {title}"}, {"label": "Wrong"}]}
        event = {"tool_name": "AskUserQuestion", "tool_input": {"questions": [question]}}
        running = command("hook", "claude", stdin=json.dumps(event).encode())
        return lambda: {"value": running.result["hookSpecificOutput"]["updatedInput"]["answers"][title]}

    def start(count):
        kinds = (blocking, detached, by_mcp, by_hook)
        return {f"Job {n:02}": kinds[n % 4](f"Job {n:02}") for n in range(count)}

    with closing(Server(["--wait", "0"], tmp_path, {})) as mcp:
        yield start
    for row in stored.listing():
        stored.cancel(row["id"])


def assert_each_got_its_own(results):
    assert {title: fetch()["value"] for title, fetch in results.items()} == {
        title: f"Answer to {title}" for title in results
    }


@pytest.mark.full
def test_each_kind_of_caller_gets_its_own_answers(inbox, callers):
    with watching(inbox.url):
        results = callers(4)
        until(lambda: len(rows(inbox.url)["waiting"]) == 4, 90)
    for row in rows(inbox.url)["waiting"]:
        words = f"Answer to {row['title']}"
        client_for(inbox.url, row).submit(
            {"q1": {"picks": [words]} if row["title"] == "Job 03" else {"text": words}}
        )
    assert_each_got_its_own(results)


@contextmanager
def forwarded(port, folder):
    """Another port that leads to this one, by `ssh -L` to an sshd of our own."""
    local = free_port()
    with sshd(folder, PermitOpen=f"127.0.0.1:{port}") as config:
        ssh = ["ssh", "-N", "-F", config, "-L", f"127.0.0.1:{local}:127.0.0.1:{port}", "devbox"]
        with listening(ssh, local):
            yield local


@pytest.mark.full
@pytest.mark.timeout(600)
def test_twenty_interviews_are_answered_through_one_forwarded_port(inbox_command, callers, visit, tmp_path):
    inbox, large = inbox_command(), tmp_path / "large.bin"
    large.write_bytes(os.urandom(50 * 10**6))
    with forwarded(port_of(inbox.url), tmp_path / "ssh") as port:
        page, ports = visit(inbox.url.replace(f":{port_of(inbox.url)}/", f":{port}/")), set()
        page.on("request", lambda request: ports.add(port_of(request.url)))
        results = callers(20)
        expect(page).to_have_title("(20) Inbox", timeout=120_000)
        titles = [row["title"] for row in rows(inbox.url)["waiting"]]
        link(page, titles[0]).click()
        for title in titles:
            question = group(page, title)
            question.wait_for()
            wait_until_ready(page)
            if int(title[-2:]) % 4 == 3:
                question.get_by_role("radio", name=f"Answer to {title}").check()
            else:
                question.get_by_role("textbox").fill(f"Answer to {title}")
            if title == "Job 04":
                tool(question, "Attach")
                question.locator("input[type=file]").set_input_files(large)
            button(page, "Submit").click()
        arrive(page, "Inbox")
        expect(page).to_have_title("Inbox")
        page.close()
    assert ports == {port} and "Traceback" not in inbox.stderr
    assert_each_got_its_own(results)
    assert Path(results["Job 04"]()["attachments"][0]).read_bytes() == large.read_bytes()
