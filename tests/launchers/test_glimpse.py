"""Glimpse, against a stand-in for its host."""

import os
import signal

import psutil
import pytest

from interview.launchers import glimpse
from tests.support import until

pytestmark = pytest.mark.slow


@pytest.fixture
def host(install, monkeypatch):
    def host(behaviour):
        program = install("glimpse", behaviour, "glimpse")
        monkeypatch.setenv("GLIMPSE_BINARY_PATH", str(program.path))
        return program

    return host


@pytest.mark.parametrize("behaviour", ["works", "lingers"])
def test_it_shows_the_form_until_it_is_closed(site, host, behaviour):
    program = host(behaviour)
    viewer = site.launch("glimpse", floating=True, title="--A\0 title", viewer_key=lambda: "k")
    assert program.first("reached") == site.url + "?viewer=other&key=k"
    assert program.first("arguments") == [
        "--width",
        "900",
        "--height",
        "900",
        "--title",
        "A title",
        "--floating",
    ]
    assert not viewer.follows_page

    viewer.close()

    assert program.seen("message") == ["html", "close"]
    assert not psutil.pid_exists(program.first("pid"))
    assert not site.closed.is_set()


def test_the_person_closing_it_is_reported(site, host):
    program = host("works")
    site.launch("glimpse")
    assert "--floating" not in program.first("arguments")
    os.kill(program.first("pid"), signal.SIGUSR1)
    until(site.closed.is_set)


@pytest.mark.parametrize(
    ("behaviour", "reason"), [("hangs", "not ready"), ("fails", "status 3"), ("crashes", "status 4")]
)
def test_a_host_that_does_not_work_hands_over(site, host, install, race_while_hanging, behaviour, reason):
    program = host(behaviour)
    install("firefox")
    race_while_hanging(program)
    assert site.launch("glimpse", "browser", browser="firefox").follows_page
    assert reason in site.said[0]
    assert not any(map(psutil.pid_exists, program.seen("pid")))
    assert not site.closed.is_set()


def test_a_hanging_host_is_given_up_when_the_interview_ends(site, host, monkeypatch):
    program = host("hangs")
    monkeypatch.setattr(glimpse, "START_TIMEOUT", 3600)
    site.launch("glimpse", page_arrived=lambda: bool(program.seen("pid")))
    assert site.said == []
    assert not psutil.pid_exists(program.first("pid"))


def test_the_host_is_found_from_the_npm_command_which_is_not_run(site, install, tmp_path):
    command = install("lib/glimpseui/bin/glimpse.mjs")
    program = install("lib/glimpseui/src/glimpse", "works", "glimpse")
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/glimpseui").symlink_to(command.path)
    site.launch("glimpse")
    assert program.first("reached")
    assert command.seen("arguments") == []


def test_a_missing_host_is_named(site, monkeypatch, tmp_path):
    monkeypatch.setenv("GLIMPSE_BINARY_PATH", str(tmp_path / "gone"))
    assert site.launch("glimpse") is None
    assert "gone, which is not a program" in site.said[0]
