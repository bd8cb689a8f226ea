"""Orca, against a stand-in for its command line."""

import psutil
import pytest

from interview.launchers import orca

pytestmark = pytest.mark.slow

CREATE = ["tab", "create", "--url", "about:blank", "--json"]
CLOSE = ["tab", "close", "--page", "page-7", "--json"]


@pytest.mark.parametrize(("system", "name"), [("linux", "orca-ide"), ("macos", "orca")])
def test_it_opens_a_tab_and_closes_it_once(site, install, pretend, system, name):
    pretend(system)
    program = install(name, "works", "orca")
    viewer = site.launch("orca")
    assert not viewer.follows_page
    viewer.close()
    viewer.close()
    assert program.seen("arguments") == [
        CREATE,
        ["goto", "--page", "page-7", "--url", site.origin + "/once", "--json"],
        ["tab", "switch", "--page", "page-7", "--focus", "--json"],
        CLOSE,
    ]


@pytest.mark.parametrize("by_path", [False, True])
def test_the_command_that_orca_names_is_used(site, install, monkeypatch, by_path):
    usual, named = install("orca-ide"), install("orca-dev", "works", "orca")
    monkeypatch.setenv("ORCA_CLI_COMMAND", str(named.path) if by_path else "orca-dev")
    site.launch("orca")
    assert named.first("reached")
    assert usual.seen("arguments") == []


def test_a_command_gets_as_long_as_orca_allows_it(site, install, race_while_hanging):
    clock = race_while_hanging(install("orca-ide", "create-hangs", "orca"))
    assert site.launch("orca") is None
    assert clock.now > 60


def test_the_screen_reader_is_never_started(site, install):
    screen_reader = install("orca")
    assert site.launch("orca") is None
    assert "orca-ide is not on the PATH" in site.said[0]
    assert screen_reader.seen("arguments") == []


@pytest.mark.parametrize(
    ("behaviour", "reason", "last"),
    [
        ("create-fails", "Orca said: not running.", CREATE),
        ("create-babbles", "exited with status 2", CREATE),
        ("create-hangs", "did not answer", CREATE),
        ("goto-fails", "Orca said: not running.", CLOSE),
        ("goto-hangs", "did not answer", CLOSE),
    ],
)
def test_a_command_that_does_not_work_hands_over(site, install, race_while_hanging, behaviour, reason, last):
    program = install("orca-ide", behaviour, "orca")
    install("firefox")
    race_while_hanging(program)
    assert site.launch("orca", "browser", browser="firefox").follows_page
    assert reason in site.said[0]
    assert program.seen("arguments")[-1] == last
    assert not any(map(psutil.pid_exists, program.seen("pid")))


@pytest.mark.parametrize("behaviour", ["switch-fails", "close-hangs"])
def test_trouble_after_the_form_is_open_is_passed_over(site, install, monkeypatch, behaviour):
    monkeypatch.setattr(orca, "STOP_TIMEOUT", 0.3)
    program = install("orca-ide", behaviour, "orca")
    site.launch("orca").close()
    assert site.said == []
    assert not any(map(psutil.pid_exists, program.seen("pid")))


def test_a_tab_made_for_an_interview_that_has_ended_is_closed(site, install):
    program = install("orca-ide", "works", "orca")
    site.launch("orca", page_arrived=lambda: bool(program.seen("pid")))
    assert program.seen("arguments") == [CREATE, CLOSE]
