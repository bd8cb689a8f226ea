import asyncio
import json
import logging
import signal
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

import interview
from interview import Answers, InterviewError, QuestionsError
from interview.client import stored
from tests.support import ROOT, Client, in_thread

FORM = {"questions": [{"id": "db", "question": "Which database?", "options": ["SQLite", "PostgreSQL"]}]}


def answer(url):
    Client(url).submit({"db": {"picks": ["PostgreSQL"]}, "": {"text": "Thanks"}})


def test_interview_returns_a_read_only_mapping_that_prints_for_a_model(capfd):
    answers = interview.interview(FORM, on_url=answer)
    assert answers == {"db": "PostgreSQL"} and answers.comment == "Thanks"
    assert answers.responses[0]["how"] == answers.responses[0].how == "answered"
    assert "Which database?\n  Answer: PostgreSQL" in str(answers)
    with pytest.raises(TypeError):
        answers["db"] = "SQLite"
    assert capfd.readouterr() == ("", "")


def test_answers_can_be_made_by_hand_and_are_always_truthy():
    assert Answers({}) and Answers({}).responses == [] and Answers({}).comment is None
    assert str(Answers({"a": 1})) == "a: 1"


def test_cancel_and_a_form_that_nobody_opens_give_none():
    assert interview.interview(FORM, on_url=lambda url: Client(url).post("cancel")) is None
    assert interview.interview(FORM, timeout=0.1) is None


def test_it_works_in_a_thread_and_inside_a_running_loop():
    async def notebook():
        return interview.interview(json.dumps(FORM), on_url=answer)

    assert in_thread(asyncio.run, notebook()) == {"db": "PostgreSQL"}


def test_a_handle_waits_without_ending_anything_and_can_be_awaited(ask):
    handle = ask(FORM)
    assert handle.wait(0) is None and handle.wait(0.05) is None

    async def waiting():
        asyncio.get_running_loop().call_soon(answer, handle.url)
        return await handle

    outcome = in_thread(asyncio.run, waiting())
    handle.cancel()
    assert handle.wait() is outcome and (outcome.id, outcome.status) == (handle.id, "completed")
    assert json.loads(json.dumps(outcome.to_dict())) == outcome.to_dict()
    assert type(outcome.to_dict()["responses"][0]) is dict
    assert list(outcome.to_dict()) == [
        *(
            "id",
            "status",
            "answers",
            "responses",
            "comment",
            "draft",
            "recovery",
            "snapshot",
            "repairs",
            "text",
            "round",
            "enough",
        )
    ]


def test_cancelling_the_task_aborts(home):
    urls = []

    async def give_up():
        assert await interview.interview_async(FORM, on_url=answer) == {"db": "PostgreSQL"}
        task = asyncio.create_task(interview.interview_async(FORM, on_url=urls.append))
        while not urls:
            await asyncio.sleep(0.01)
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task

    in_thread(asyncio.run, give_up())
    assert Client(urls[0]).status["state"]["status"] == "aborted"
    assert len(list((home / "recovery").iterdir())) == 1


def test_a_failing_on_url_ends_the_interview():
    with pytest.raises(ZeroDivisionError):
        interview.start(FORM, on_url=lambda url: 1 / 0)
    assert [row["status"] for row in stored.listing()] == ["aborted"]


def test_bad_questions_are_refused_before_anything_opens(home):
    with pytest.raises(QuestionsError) as refused:
        interview.interview([{"type": "hologram", "question": "A"}, {"options": ["a"]}])
    assert len(refused.value.problems) == 2 and isinstance(refused.value, InterviewError)
    assert list(home.iterdir()) == []


def test_a_port_that_is_taken_gives_way_to_another(capfd):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        handle = interview.start(FORM, port=port)
        handle.cancel()
    out, err = capfd.readouterr()
    assert out == "" and f"Port {port} is taken" in err and f" {handle.url} " in err
    handle = interview.start(FORM, port=port)
    handle.cancel()
    assert urlsplit(handle.url).port == port


def test_signals_and_logging_are_left_alone_and_the_token_is_not_logged(caplog):
    def configuration():
        loggers = [logging.getLogger(name) for name in ("", "uvicorn.access", "uvicorn.error")]
        handlers = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)]
        return handlers, [(log.level, log.propagate, list(log.handlers)) for log in loggers]

    caplog.set_level(logging.DEBUG)
    before, urls = configuration(), []
    interview.interview(FORM, on_url=lambda url: (urls.append(url), answer(url)))
    assert configuration() == before
    assert urlsplit(urls[0]).path.strip("/") not in caplog.text


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_program_as_usual_and_the_interview_cleanly(command, home, number):
    program = command(
        FORM, program=[sys.executable, "-c", "import interview as i, sys; i.interview(sys.argv[1])"]
    )
    Client(program.url).post("change", {"db": {"picks": ["SQLite"]}})
    program.process.send_signal(number)
    assert program.status == -number
    result = json.loads((home / "interviews" / program.id / "result.json").read_bytes())["result"]
    assert (result["status"], result["draft"][0]["value"]) == ("aborted", "SQLite")


LEAKS = """
import gc, sys, threading, warnings, psutil, interview
from interview.client import stored
from tests.support import Client, until
warnings.simplefilter("error")
me = psutil.Process()

def rounds(count):
    for n in range(count):
        handle = interview.start(["Why?"], on_url=lambda url: None)
        client = Client(handle.url)
        assert client.request("GET").status == 200
        client.upload("q1", "a.txt", b"a")
        [client.submit, lambda: client.post("cancel"), handle.cancel][n % 3]()
        assert handle.wait(30)
    until(lambda: threading.active_count() == 1)
    gc.collect()
    return me.num_fds(), len(me.children()), sys.getallocatedblocks()

print(*rounds(30), *rounds(200))
"""


@pytest.mark.full
@pytest.mark.detached
def test_two_hundred_interviews_leave_nothing_behind():
    done = subprocess.run([sys.executable, "-c", LEAKS], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    files, children, blocks, files_after, children_after, blocks_after = map(int, done.stdout.split())
    assert (files_after, children_after) == (files, children) and children == 0
    # One interview that stayed in memory would hold thousands of blocks.
    assert blocks_after - blocks < 200 * 10


def test_a_sandbox_that_forbids_listening_is_named_with_the_way_round_it(monkeypatch):
    def forbidden(*_):
        raise PermissionError(1, "Operation not permitted")

    monkeypatch.setattr(socket.socket, "bind", forbidden)
    with pytest.raises(InterviewError, match=r"sandbox.*MCP server"):
        interview.start(FORM)
