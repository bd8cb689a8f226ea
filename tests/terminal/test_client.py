"""The picker beside a page, a clock, and a server that comes and goes."""

from contextlib import closing

import psutil
import pytest

from interview.system import logs, loopback
from interview.terminal import session
from tests.support import Client, kill_server, server_pid, until
from tests.terminal.support import EVERYTHING, TWO, Bench, on_disk


def status(url):
    return Client(url).status["state"]


def test_each_key_reaches_the_disk_with_no_further_key(bench, home):
    form = bench(TWO)
    for keys, text in [
        (["n", *"warm"], "warm"),
        (["enter", "enter", *"so so"], "so so"),
        (["c-t", *"hi!"], "hi!"),
    ]:
        form.press(*keys)
        on_disk(home, text)


def test_a_question_that_a_page_hides_gives_way(bench):
    form = bench(EVERYTHING)
    assert "How large a pool?" in form.press("enter", "enter")
    form.client.flush()
    Client(form.handle.url).post("change", {"database": {"picks": ["SQLite"]}})
    form.sees("Which checks should run?")


def test_a_second_picker_takes_over_and_the_first_takes_it_back(bench):
    first = bench(TWO)
    first.press("2", *"calm")
    first.client.flush()
    with closing(Bench(first.handle.url)) as second:
        assert "> calm!" in second.type("!")
        second.client.flush()
        first.sees("being edited somewhere else")
        assert "> calm!?" in first.press("z", "enter", "?")
        second.sees("being edited somewhere else")
    assert first.submit()["why"].value == "calm!?"


def test_the_clock_shows_when_it_runs_low_and_each_key_resets_it(bench, clock):
    form = bench(TWO, timeout=600)
    assert "s left" not in form.screen
    clock.ahead += 570
    form.client.claim()
    assert "30 s left" in form.screen
    form.now = 40
    assert "The form times out in" in form.screen
    assert "> 1. Red\n" in form.press("2")
    until(lambda: status(form.handle.url)["remaining"] > 500)


@pytest.mark.parametrize("keys", [["n", "x", "enter", "q"], ["1", "x", "c-q"]])
def test_leaving_cancels_nothing(bench, keys):
    form = bench(TWO, can_leave=True)
    assert "q Leave for later" in form.screen
    form.press(*keys)
    assert form.picker.is_finished
    form.close()
    until(lambda: status(form.handle.url)["editor"] is None)
    assert form.handle.wait(0) is None


def test_there_is_no_leaving_unless_it_is_offered(bench):
    form = bench(TWO)
    form.press("q", "c-q")
    assert not form.picker.is_finished


@pytest.mark.detached
def test_keys_do_not_wait_for_the_server(bench, home):
    form, server = bench(TWO), psutil.Process(server_pid(home))
    server.suspend()
    try:
        assert "> stalled" in form.press("1", *"stalled")
    finally:
        server.resume()
    on_disk(home, "stalled")


@pytest.mark.detached
def test_a_server_that_dies_is_said_to_and_the_next_gets_the_rest(command, home):
    asked = command("ask", TWO)
    with closing(Bench(asked.url, columns=120)) as form:
        form.press("3", *"half")
        on_disk(home, "half")
        asked.kill()
        kill_server(home)
        form.sees("The server can't be reached")
        assert "That didn't reach the server." in form.press(*" a thought", "enter", "enter")

        with logs.captured() as said, pytest.raises(loopback.UnreachableError, match=f"resume {asked.id}"):
            session.report_unsent(form.client)
            session.report_ending(form.client)
        assert said[0].endswith("Why that one?\n  half a thought")

        waiting = command("wait", asked.id)
        until(lambda: "can't be reached" not in form.screen)
        on_disk(home, "half a thought")
        form.press("enter")
        assert waiting.result["answers"] == {"colour": "Blue", "why": "half a thought"}
