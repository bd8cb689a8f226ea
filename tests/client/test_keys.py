"""`key`, `wait` and late submits: getting the answers to a call that has ended."""

import asyncio
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pytest

import interview
from interview import InterviewError, testing
from interview.runtime.step import UNLOAD_DELAY
from interview.store import cleanup
from tests.client.helpers import FORM, HALF, TYPED, python, state, until_abandoned
from tests.support import Client, in_thread, kill_server, picture, stop_server, until


@dataclass
class Person:
    name: str


def unexpected(url):
    raise AssertionError("The person was asked again.")


@pytest.mark.detached
@pytest.mark.slow
def test_every_asking_function_returns_what_was_submitted_under_its_key(home):
    def run(function, *arguments, **keywords):
        return in_thread(asyncio.run, function(*arguments, **keywords))

    calls = {
        "interview": (lambda **k: interview.interview(FORM, **k), {"name": "Ada"}),
        "interview_async": (lambda **k: run(interview.interview_async, FORM, **k), {"name": "Ada"}),
        "start": (lambda **k: interview.start(FORM, **k).wait().answers, {"name": "Ada"}),
        "ask": (lambda **k: interview.ask(Person, **k), Person("Ada")),
        "ask_async": (lambda **k: run(interview.ask_async, Person, **k), Person("Ada")),
        "confirm": (lambda **k: interview.confirm("Deploy?", **k), True),
    }

    def answer(url):
        (question,) = Client(url).request("GET", "document").json["form"]["questions"]
        Client(url).submit({question["id"]: {"picks": ["Yes"]} if "options" in question else {"text": "Ada"}})

    for key, (call, expected) in calls.items():
        assert call(key=key, on_url=answer) == call(key=key, on_url=unexpected) == expected
    kill_server(home)
    for key, (call, expected) in calls.items():
        assert call(key=key, on_url=unexpected) == expected


def test_callers_with_one_key_share_one_open_interview(ask):
    with ThreadPoolExecutor(8) as pool:
        handles = list(pool.map(lambda _: ask(FORM, key="k"), range(8)))
    assert len({(each.id, each.url) for each in handles}) == 1
    Client(handles[0].url).submit(TYPED)
    assert [each.wait(30).answers for each in handles] == [{"name": "Ada"}] * 8


def test_only_a_key_returns_earlier_answers_and_only_in_its_project(ask, tmp_path, monkeypatch):
    first = ask(FORM, key="k")
    Client(first.url).submit(TYPED)
    others = [ask(FORM), ask(FORM, key="K")]
    with pytest.raises(InterviewError, match=f"{first.id}, which has other questions"):
        ask(["Age?"], key="k")
    monkeypatch.chdir(tmp_path)
    for other in (*others, ask(FORM, key="k")):
        assert other.id != first.id and other.wait(0) is None
        Client(other.url).submit()
        assert other.wait(30).answers == {"name": None}


def test_an_overwritten_image_gets_neither_the_earlier_answer_nor_the_open_page(ask, tmp_path):
    form = [{**FORM[0], "media": {"type": "image", "src": str(image := tmp_path / "shot.png")}}]
    image.write_bytes(picture())
    keyed, abandoned = ask(form, key="k"), ask(form)
    url = abandoned.url
    Client(keyed.url).submit(TYPED)
    Client(url).post("change", HALF)
    abandoned.cancel()
    assert ask(form, key="k").id == keyed.id
    image.write_bytes(picture(colour="blue"))
    with pytest.raises(InterviewError, match="has other questions"):
        ask(form, key="k")
    assert ask(form).url != url
    image.write_bytes(picture())
    assert ask(form).url == url


@pytest.mark.parametrize("ending", ["cancelled", "aborted", "timeout"])
def test_an_unfinished_interview_is_reopened_by_its_key_with_its_draft(ask, clock, ending):
    first = ask(FORM, key="k")
    Client(first.url).post("cancel" if ending == "cancelled" else "change", HALF)
    first.cancel() if ending == "aborted" else setattr(clock, "ahead", 700)
    assert first.wait(30).status == ending
    again = ask(FORM, key="k")
    assert (again.id, again.url, again.wait(0)) == (first.id, first.url, None)
    Client(again.url).submit()
    assert again.wait(30).answers == {"name": "half"}


def test_a_key_lasts_for_keep_days(ask, home, monkeypatch):
    first = ask(FORM, key="k")
    Client(first.url).submit(TYPED)
    stop_server(home)
    later = time.time() + 8 * 86400
    monkeypatch.setattr("time.time", lambda: later)
    assert ask(FORM, key="k").id != first.id


@pytest.mark.parametrize("key", ["", " ", "a\nb", "x" * 1001, 3, "\udc80"], ids=lambda key: ascii(key)[:8])
def test_a_key_that_is_no_line_of_text_is_refused(key):
    with pytest.raises(InterviewError, match="must be one line"):
        interview.start(FORM, key=key)


WAITS = python("import interview as i, sys; print(dict(i.interview(sys.argv[1], key='k')))")
EXITS = python("import interview as i, sys; i.start(sys.argv[1], key='k')")


@pytest.mark.detached
@pytest.mark.posix
def test_with_a_key_exit_ctrl_c_and_sigterm_leave_the_form_open(command):
    exited = command(FORM, program=EXITS)
    assert exited.status == 0 and state(exited.url)["status"] == "open"
    Client(exited.url).post("change", HALF)
    for number in (signal.SIGINT, signal.SIGTERM):
        program = command(FORM, program=WAITS)
        assert program.url == exited.url
        program.process.send_signal(number)
        assert program.status == -number and state(exited.url)["status"] == "open"

        asked = command(FORM, "--key", "k")
        assert asked.url == exited.url
        asked.process.send_signal(number)
        assert (asked.status, asked.result["status"], asked.result["id"]) == (128 + number, "open", exited.id)
    until_abandoned(exited.url)
    assert Client(exited.url).submit()["delivery"] == "undelivered"
    collected = command(FORM, "--key", "k")
    assert (collected.status, collected.result["answers"], collected.stderr) == (0, {"name": "half"}, "")
    assert state(exited.url)["delivery"] == "sent"
    refused = command(["Age?"], "--key", "k")
    assert refused.status == 2 and "other questions" in refused.stderr


def test_an_interview_stays_in_memory_while_its_key_is_being_asked(ask, clock, monkeypatch):
    first, erase, tries = ask(FORM, key="k"), cleanup.erase, []
    Client(first.url).submit(TYPED)
    assert first.wait(30)

    def erase_slowly(store):
        tries.append(store.id)
        for _ in range(3):
            clock.ahead += UNLOAD_DELAY
            time.sleep(0.1)
        erase(store)

    monkeypatch.setattr(cleanup, "erase", erase_slowly)
    assert interview.interview(FORM, key="k") == {"name": "Ada"} and len(tries) == 1


def test_without_a_key_the_programs_exit_aborts(command):
    exited = command(FORM, program=python("import interview as i, sys; i.start(sys.argv[1])"))
    assert exited.status == 0 and interview.wait(exited.id, 0).status == "aborted"


@pytest.mark.parametrize("verb", ["confirm", "review"])
def test_a_verdict_that_is_collected_by_its_key_has_its_exit_status(command, tmp_path, verb):
    (tmp_path / "plan.md").write_text("# Plan\n")
    opened = command(verb, "plan.md", "--key", "k")
    (question,) = Client(opened.url).request("GET", "document").json["form"]["questions"]
    Client(opened.url).submit({question["id"]: {"picks": [question["options"][1]["label"]], "note": "No"}})
    assert opened.status == command(verb, "plan.md", "--key", "k").status == 6


def test_cancelling_a_task_with_a_key_leaves_the_form_open():
    urls = []

    async def give_up():
        task = asyncio.create_task(interview.interview_async(FORM, key="k", on_url=urls.append))
        while not urls:
            await asyncio.sleep(0.01)
        task.cancel()
        await asyncio.wait([task])

    in_thread(asyncio.run, give_up())
    until_abandoned(urls[0])
    assert state(urls[0])["status"] == "open"


@pytest.mark.detached
def test_wait_gives_any_processs_outcome_or_none_while_it_is_open(command, home):
    asked = command(FORM)
    assert interview.wait(asked.id, 0) is interview.wait(asked.id, 0.05) is None
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(interview.wait, asked.id, 30)
        Client(asked.url).submit(TYPED)
        assert waiting.result().to_dict() == asked.result
    stop_server(home)
    assert interview.wait(asked.id).to_dict() == asked.result
    for id in ("0" * 8, "../x", None):
        with pytest.raises(InterviewError, match="no interview with the id"):
            interview.wait(id, 0)


@pytest.mark.detached
@pytest.mark.parametrize("ending", ["timeout", "aborted"])
def test_a_form_that_released_its_caller_can_still_be_finished(command, home, ending):
    asked = command(FORM, "--timeout", "0.1" if ending == "timeout" else "600")
    if ending == "aborted":
        assert command("cancel", asked.id).status == 0
    assert asked.result["status"] == ending
    Client(asked.url).post("change", HALF)
    assert interview.wait(asked.id).draft[0]["value"] == "half"
    kill_server(home)
    assert [row["status"] for row in command("list", "--format", "json").result] == [ending]
    assert Client(asked.url).submit(TYPED)["delivery"] == "undelivered"
    collected = command("wait", asked.id)
    assert (collected.status, collected.result["answers"]) == (0, {"name": "Ada"})
    until(lambda: state(asked.url)["delivery"] == "sent")
    assert list((home / "recovery").iterdir()) == []


def test_a_scripted_person_keeps_to_keys():
    with testing.person({"name": "Ada"}) as person:
        assert interview.ask(Person, key="k") == interview.ask(Person, key="k") == Person("Ada")
        assert len(person.asked) == 1
        with pytest.raises(InterviewError, match="other questions"):
            interview.interview(["Age?"], key="k")
