"""From the command's start to its URL, its launcher and its first page."""

import os
import shutil
import signal
from functools import partial

from tests.bench.figures import interleave, ratio
from tests.support import Client


def start(stage, rounds=15):
    """Start → URL and launcher; start → first page."""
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
    ratio("URL printed and launcher started / baseline's page", times["launcher"], times["baseline"], 0.5)
    ratio("first page, 10 questions / baseline's", times["plain"], times["baseline"], 1.3)
    ratio("the same from Python's interview()", times["library"], times["baseline"], 1.3)
    ratio("the command, with markdown in each question", times["markdown"], times["baseline"], 1.5)


def history(stage, rounds=11):
    """Start → first page, with 1,000 ended interviews on disk."""
    questions = stage.questions(10)
    full, empty = _ended_interviews(stage, questions, 1000), _ended_interviews(stage, questions, 0)

    def trial(state):
        before = set(state.glob("*/interviews/*"))
        seconds = first_page(stage.ask(questions, state=state))
        # A killed interview would be work for the next start.
        for left in {*state.glob("*/interviews/*"), *state.glob("*/queue")} - before:
            shutil.rmtree(left)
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
    """The browser is a script that only says that it has been started."""
    folder = stage.new_folder()
    os.mkfifo(folder / "started")
    browser = folder / "browser"
    browser.write_text(f"#!/bin/sh\necho > '{folder}/started'\n")
    browser.chmod(0o700)
    with stage.ask(questions, "browser", env={"BROWSER": str(browser)}) as program:
        program.url()
        (folder / "started").read_bytes()
        return program.age()


def _ended_interviews(stage, questions, count):
    """A state folder with copies of one aborted interview, each with its draft and its recovery file."""
    state = stage.new_folder()
    with stage.ask(questions, state=state) as program:
        Client(program.url()).post("change", {"q2": {"text": "Half an answer"}})
        program.process.send_signal(signal.SIGTERM)
        program.process.stdout.read()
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
