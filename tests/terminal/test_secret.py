"""A secret in the picker."""

from contextlib import closing
from pathlib import Path

import pytest

from tests.question_types.test_secret import FORM, KEY, TYPED, files_holding
from tests.support import Client, kill_server, until
from tests.terminal.support import Bench


def test_it_shows_as_dots_and_arrives_as_typed(bench, home):
    form = bench(FORM)
    form.type(f" {KEY}")
    screen = form.paste("\n\tline two\n")
    assert "•" * 20 in screen and "It has 2 lines" in screen and "private file" in screen
    assert KEY[:4] not in screen + form.press("c-s")
    assert "A secret, not shown" in form.screen
    path = Path(form.submit()["key"].value)
    assert (path.read_text(), files_holding(home)) == (f" {KEY}\n\tline two\n", [path])


def test_one_from_the_page_is_said_to_be_there_and_a_note_keeps_it(ask):
    handle = ask(FORM)
    Client(handle.url).post("change", TYPED)
    with closing(Bench(handle.url, handle)) as form:
        assert "Typed earlier" in form.screen
        form.press("c-x", "N", "x", "enter")
        response = form.submit()["key"]
    assert (Path(response.value).read_text(), response["note"]) == (KEY, "x")


def test_a_lost_one_is_typed_again_or_cleared(ask):
    first = ask(FORM)
    Client(first.url).post("cancel", TYPED)
    handle = ask(first.wait(30).recovery)
    with closing(Bench(handle.url, handle)) as form:
        assert "must be typed again" in form.press("enter")
        assert "must be typed again" not in form.press("backspace")
        assert form.submit()["key"].value is None


@pytest.mark.detached
def test_a_picker_that_outlives_its_server_sends_it_again(command, home):
    killed = command("ask", FORM)
    with closing(Bench(killed.url)) as form:
        form.type(KEY)
        form.client.flush()
        killed.kill()
        kill_server(home)
        until(lambda: form.screen and not form.client.online)
        waiting = command("wait", killed.id, "--format", "json")
        until(lambda: form.screen and form.client.online, 90)
        form.press("c-s", "enter")
        assert Path(waiting.result["answers"]["key"]).read_text() == KEY
