"""From the command's start to its URL, its launcher and its first page."""

import json
import os
import shutil
import signal
import time
from functools import partial
from urllib.parse import urljoin

from tests.bench.figures import interleave, ratio
from tests.bench.mcp import mcp_server
from tests.support import Client

THINKING = 1
"""Seconds that a model takes before it calls."""


def start(stage, rounds=15):
    """Start → URL and launcher; start → first page. The server is running."""
    plain = stage.questions(10)
    marked = stage.questions(10, context="This is **hard** to change once `main` has data.")
    times = interleave(
        {
            "baseline": lambda: first_page(stage.baseline(plain)),
            "launcher": partial(_launcher_started, stage, plain),
            "plain": lambda: first_page(stage.ask(plain)),
            "library": lambda: first_page(stage.call(plain)),
            "markdown": lambda: first_page(stage.ask(marked)),
        },
        rounds,
    )
    ratio("URL printed and launcher started / baseline's page", times["launcher"], times["baseline"])
    ratio("first page, 10 questions / baseline's", times["plain"], times["baseline"])
    ratio("the same from Python's interview()", times["library"], times["baseline"])
    ratio("the command, with markdown in each question", times["markdown"], times["baseline"])


def call(stage, rounds=15):
    """A call to a running MCP server → first page."""
    questions = stage.questions(10)
    browser, opened = _script_browser(stage)
    env = {"INTERVIEW_LAUNCHER": "browser", "BROWSER": browser}

    def trial(server):
        time.sleep(THINKING)
        started = time.time()
        server.ask(questions=json.loads(questions.read_bytes()))
        client = Client(opened())
        client = Client(urljoin(client.url, client.request("GET").headers["location"]).partition("?")[0])
        assert client.request("GET").body.count(b"<fieldset") == 10
        seconds = time.time() - started
        client.post("cancel")
        assert server.result()["structuredContent"]["status"] == "cancelled"
        return seconds

    def first_call():
        with mcp_server(stage, env) as fresh:
            return trial(fresh)

    with mcp_server(stage, env) as server:
        trials = {"first": first_call, "later": partial(trial, server)}
        times = interleave({**trials, "baseline": lambda: first_page(stage.baseline(questions))}, rounds)
    ratio("a server's first call / the baseline's page", times["first"], times["baseline"], 0.15)
    ratio("a later call / the baseline's page", times["later"], times["baseline"], 0.15)


def history(stage, rounds=11):
    """Start → first page, with no server running and 1,000 ended interviews on disk."""
    questions = stage.questions(10)
    full, empty = _ended_interviews(stage, questions, 1000), _ended_interviews(stage, questions, 0)

    def trial(state):
        seconds = first_page(stage.ask(questions, state=state))
        stage.stop(state)
        return seconds

    times = interleave({"full": partial(trial, full), "empty": partial(trial, empty)}, rounds)
    ratio("first page with 1,000 ended interviews / with none", times["full"], times["empty"])


def first_page(program):
    with program:
        reply = Client(program.url()).request("GET")
        seconds = program.age()
    assert reply.body.count(b"<fieldset") == 10
    return seconds


def _launcher_started(stage, questions):
    browser, opened = _script_browser(stage)
    with stage.ask(questions, "browser", env={"BROWSER": browser}) as program:
        program.url()
        opened()
        return program.age()


def _script_browser(stage):
    """A script that only passes on the address that it is given, and a function that waits for that."""
    folder = stage.new_folder()
    os.mkfifo(folder / "address")
    browser = folder / "browser"
    browser.write_text(f"#!/bin/sh\nprintf %s \"$1\" > '{folder}/address'\n")
    browser.chmod(0o700)
    return str(browser), (folder / "address").read_text


def _ended_interviews(stage, questions, count):
    """A state folder with copies of one aborted interview, each with its draft and its recovery file."""
    state = stage.new_folder()
    with stage.ask(questions, state=state) as program:
        Client(program.url()).post("change", {"q2": {"text": "Half an answer"}})
        program.process.send_signal(signal.SIGTERM)
        program.process.stdout.read()
    stage.stop(state)
    (folder,), (recovery,) = state.glob("*/interviews/*"), state.glob("*/recovery/*")
    for number in range(count):
        id = f"{number:08x}"
        shutil.copytree(folder, folder.with_name(id))
        shutil.copy(recovery, recovery.with_name(recovery.name.replace(folder.name, id)))
    shutil.rmtree(folder)
    for left in (recovery, *state.glob("*/unfinished/*")):
        left.unlink()
    os.sync()  # Or the first trials would wait for these writes.
    return state
