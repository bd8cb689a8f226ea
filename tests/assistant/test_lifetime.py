"""The assistant from the settings to the end of an interview, and after it."""

import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from interview.client import asking
from tests.assistant.forms import KEY, MORE, QUESTIONS, button, call, card, open_panel, option, submit
from tests.assistant.scripted import HANG, Stream
from tests.support import Client, helpers_of, is_running, kill_server, server_pid, until


def traces_of_assistant(client):
    """Where the page has its markup, styles or scripts."""
    return re.findall(r'.{0,20}assistant(?!":null).{0,20}', client.request("GET").body.decode())


def test_with_no_model_the_page_has_nothing_of_the_assistant(ask):
    client = Client(ask(QUESTIONS).url)
    assert not traces_of_assistant(client)
    assert "no longer on offer" in call(client.url, "more")["error"]


def test_without_the_library_the_buttons_are_absent_and_the_caller_is_told(ask, monkeypatch, capfd):
    monkeypatch.setenv("INTERVIEW_MODEL", "openai/m")
    monkeypatch.setattr(asking, "find_spec", lambda name: None)
    assert not traces_of_assistant(Client(ask(QUESTIONS).url))
    assert "interview doctor" in capfd.readouterr().err


def test_options_and_threads_survive_a_kill_and_a_snapshot(command, provider, visit, begin):
    env = {"INTERVIEW_MODEL": "openai/m", "INTERVIEW_BASE_URL": provider.url}
    first = command(
        "ask", QUESTIONS, env=env, program=(sys.executable, "-X", "importtime", "-m", "interview")
    )
    page, process = visit(first.url), psutil.Process(first.process.pid)
    assert process.children() == []
    provider.will(MORE, "It runs in the process.")
    button(card(page), "Generate more").click()
    option(page, "DuckDB").check()
    panel = open_panel(page, "DuckDB")
    button(panel, "Explain this").click()
    expect(button(panel, "Use as note")).to_be_visible()
    (child,) = process.children()
    first.kill()
    until(lambda: not is_running(child.pid))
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


def test_the_countdown_waits_for_a_reply(begin, provider):
    handle, go_on = begin(timeout=600), threading.Event()
    provider.will(Stream([go_on, '["DuckDB"]']))

    def remaining():
        return Client(handle.url).post("change").json["state"]["remaining"]

    with ThreadPoolExecutor() as pool:
        result = pool.submit(call, handle.url, "more")
        until(lambda: provider.calls)
        held = remaining()
        go_on.set()
    assert (held, result.result()) == (None, {"result": {"count": 1}})
    assert until(remaining) > 0


def test_the_end_of_the_interview_stops_a_call(ask, provider, monkeypatch):
    monkeypatch.setenv("INTERVIEW_MODEL", "openai/m")
    monkeypatch.setenv("INTERVIEW_BASE_URL", provider.url)
    handle = ask(QUESTIONS)
    provider.will(Stream([], HANG))
    with ThreadPoolExecutor() as pool:
        result = pool.submit(call, handle.url, "review")
        until(lambda: provider.calls)
        handle.cancel()
    assert "error" in result.result()
    until(provider.calls[0].hung_up.is_set)


@pytest.mark.detached
@pytest.mark.full
def test_under_async_it_works_through_a_kill_of_the_server_and_ends_with_the_form(
    command, provider, visit, home
):
    env = {"INTERVIEW_MODEL": "openai/m", "INTERVIEW_BASE_URL": provider.url}
    report = command("ask", QUESTIONS, "--async", env=env).result
    (helper,) = helpers_of(report["id"])
    page = visit(report["url"])
    go_on = threading.Event()
    provider.will(MORE, Stream(["It is", go_on, " small"], HANG), "It runs in the process.")
    button(card(page), "Generate more").click()
    option(page, "DuckDB").check()
    assert KEY in str(provider.calls[0].headers)
    assert KEY not in str(psutil.Process(server_pid(home)).environ())
    panel = open_panel(page, "DuckDB")
    button(panel, "Explain this").click()
    expect(panel).to_contain_text("It is")

    kill_server(home)

    server_pid(home)
    page.wait_for_selector("html[data-connected]", state="attached")
    button(panel, "Try again").click()
    expect(panel).to_contain_text("It runs in the process.")
    go_on.set()
    until(provider.calls[1].hung_up.is_set)
    processes = [helper, *helper.children()]
    button(page, "Submit").click()
    assert command("wait", report["id"]).result["responses"][0]["generated"] == ["DuckDB"]
    server = server_pid(home)
    until(lambda: not any(is_running(each.pid) for each in processes if each.pid != server))
