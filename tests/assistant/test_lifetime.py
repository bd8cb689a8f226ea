"""The assistant from the settings to the end of an interview, and after it."""

import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
from playwright.sync_api import expect

from interview.api import serving
from tests.assistant.forms import MORE, QUESTIONS, button, call, card, open_panel, option, submit
from tests.assistant.scripted import HANG, Stream
from tests.support import Client, until


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def has_assistant(client):
    """Whether the page has its markup, styles or scripts. `main.js` only looks for them."""
    return "assistant" in re.sub(r'"#js/main\.js":"(\\.|[^"])*"', "", client.request("GET").body.decode())


def test_with_no_model_the_page_has_nothing_of_the_assistant(ask):
    client = Client(ask(QUESTIONS).url)
    assert not has_assistant(client)
    assert client.request("POST", "assistant/more", {"page": "test", "id": "db"}).status == 404


def test_without_the_library_the_buttons_are_absent_and_the_caller_is_told(ask, monkeypatch, capfd):
    monkeypatch.setenv("INTERVIEW_MODEL", "openai/m")
    monkeypatch.setattr(serving, "find_spec", lambda name: None)
    assert not has_assistant(Client(ask(QUESTIONS).url))
    assert "interview doctor" in capfd.readouterr().err


def test_options_and_threads_survive_a_kill_and_a_snapshot(command, server, visit, begin):
    env = {"INTERVIEW_MODEL": "openai/m", "INTERVIEW_BASE_URL": server.url}
    first = command(
        "ask", QUESTIONS, env=env, program=(sys.executable, "-X", "importtime", "-m", "interview")
    )
    page, process = visit(first.url), psutil.Process(first.process.pid)
    assert process.children() == []
    server.will(MORE, "It runs in the process.")
    button(card(page), "Generate more").click()
    option(page, "DuckDB").check()
    panel = open_panel(page, "DuckDB")
    button(panel, "Explain this").click()
    expect(button(panel, "Use as note")).to_be_visible()
    (child,) = process.children()
    first.kill()
    until(lambda: has_ended(child))
    assert ("any_llm" in first.stderr, first.stdout) == (False, "")
    page.close()

    second = command("resume", first.id, env={"INTERVIEW_SAVE_ON_SUBMIT": "true"})
    Client(second.url).submit()
    assert second.result["responses"][0]["generated"] == ["DuckDB"]
    snapshot = Path(second.result["snapshot"])
    assert "It runs in the process." in snapshot.read_text("utf-8").partition("<template")[0]

    handle = begin(snapshot)
    page = visit(handle.url)
    expect(open_panel(page, "DuckDB")).to_contain_text("It runs in the process.")
    response = submit(page, handle)[0]["db"]
    assert (response["generated"], response["how"]) == (["DuckDB"], "default")


def test_the_countdown_waits_for_a_reply(begin, server):
    handle, go_on = begin(timeout=600), threading.Event()
    server.will(Stream([go_on, '["DuckDB"]']))

    def remaining():
        return Client(handle.url).post("change").json["state"]["remaining"]

    with ThreadPoolExecutor() as pool:
        result = pool.submit(call, handle.url, "more")
        until(lambda: server.calls)
        held = remaining()
        go_on.set()
    assert (held, result.result()) == (None, {"result": {"count": 1}})
    assert until(remaining) > 0


def test_the_end_of_the_interview_stops_a_call(begin, server):
    handle = begin()
    server.will(Stream([], HANG))
    with ThreadPoolExecutor() as pool:
        result = pool.submit(call, handle.url, "review")
        until(lambda: server.calls)
        handle.cancel()
    assert "error" in result.result()
    until(server.calls[0].hung_up.is_set)
