"""Fixtures for every test: a private home, real interviews, real processes and a real browser."""

import gc
import os
import shutil
import signal
from contextlib import suppress
from urllib.parse import urlsplit

import psutil
import pytest
from hypothesis import HealthCheck, settings

import interview
from interview.client import connection, session
from interview.store.state_folder import StateFolder
from tests.support import Command, MovableClock, stop_server, until

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl+C, and so would every program that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The headless shell opens a page with a third of the work, since it builds no window around it.
CHROMIUM_NAMES = (
    "chromium-headless-shell",
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
)
CHROMIUM_FLAGS = [
    "--use-fake-device-for-media-stream=device-count=2",
    "--use-fake-ui-for-media-stream",
    "--disable-gpu",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


def pytest_collection_modifyitems(items):
    for item in items:
        if {"chromium", "command"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)
        if "chromium" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


def pytest_collection_finish():
    gc.freeze()  # Or every collection of garbage would go through all the tests and their imports.


@pytest.fixture(scope="session", autouse=True)
def no_process_is_left(tmp_path_factory):
    """Servers are nobody's children, so they are found by the state folder in their arguments."""

    def left():
        lines = (" ".join(each.info["cmdline"] or ()) for each in psutil.process_iter(["cmdline"]))
        return [line for line in lines if "interview." in line and folder in line]

    folder = f"{tmp_path_factory.getbasetemp()}{os.sep}"
    yield
    with suppress(AssertionError):
        until(lambda: not left(), 5)
    assert left() == []


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """The state and settings folder. Nothing opens and nothing notifies unless a test asks for it."""
    for name in list(os.environ):
        if name.startswith(("INTERVIEW_", "SSH_", "ORCA_", "LC_")) or name in (
            "BROWSER",
            "DISPLAY",
            "WAYLAND_DISPLAY",
            "LANGUAGE",
        ):
            monkeypatch.delenv(name)
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("INTERVIEW_HOME", str(folder))
    monkeypatch.setenv("INTERVIEW_LAUNCHER", "none")
    monkeypatch.setenv("INTERVIEW_NOTIFY", "false")
    monkeypatch.setenv("LANG", "C.UTF-8")
    return folder


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """The time of every server in this process, which a test can move on."""
    monkeypatch.setattr("interview.server.dispatcher.now", movable := MovableClock())
    monkeypatch.setattr("interview.server.dispatcher.MAX_SLEEP", 0.05)
    return movable


@pytest.fixture(autouse=True)
def server(request, home, clock, monkeypatch):
    """Call it for the test's server. That runs in a thread here, which is quick and shares `clock`.

    With the mark `detached`, callers start a process as they do for users. No server outlasts its test.
    """
    if not request.node.get_closest_marker("detached"):
        monkeypatch.setattr(connection, "spawn", lambda home: None)
    monkeypatch.setattr("interview.server.app.WARM_UP_DELAY", 3600)

    def running():
        found = connection.Server(StateFolder(home))
        found.request("GET", "about")
        return found

    yield running
    for each in list(session._sessions):
        each.leave()
    for root in {home, *connection._in_this_process}:
        stop_server(root)


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """Makes `$BROWSER` a script that notes each link that it is given. Call it for the links so far."""
    log, script = tmp_path / "opened", tmp_path / "browser"
    log.touch()
    if os.name == "nt":
        (script := script.with_suffix(".cmd")).write_text(f'@>>"{log}" echo %1\n')
    else:
        script.write_text(f'#!/bin/sh\necho "$1" >> {log}\n')
        script.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(script))
    monkeypatch.setenv("INTERVIEW_LAUNCHER", "browser")
    return lambda: log.read_text().split()


@pytest.fixture
def ask():
    """Starts interviews in this process, and returns their handles."""
    handles = []

    def start(questions, **arguments):
        handles.append(interview.start(questions, **{"on_url": lambda url: None, **arguments}))
        return handles[-1]

    yield start
    for handle in handles:
        handle.cancel()


@pytest.fixture
def command(request, tmp_path, server):
    """Starts the `interview` command, by default in the test's own folder."""
    started = []

    def start(*arguments, **options):
        if not request.node.get_closest_marker("detached"):
            server()
        started.append(Command(arguments, **{"cwd": tmp_path, **options}))
        return started[-1]

    yield start
    for running in started:
        running.close()


@pytest.fixture(scope="session")
def chromium():
    """Playwright keeps an event loop running in this thread: use `support.in_thread` for asyncio."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=15_000)
    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=found, args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium):
    """Opens a URL, ready for keys. A console error or a request off loopback fails the test.

    `beside=page` opens it in that page's browser profile. `allow` names console errors that the test
    provokes. Other arguments go to `new_context`.
    """
    contexts, faults = [], []
    # The page is meant to keep trying a server that has gone, and the browser logs each try.
    expected = [
        "net::ERR_CONNECTION_",
        "net::ERR_CONTENT_LENGTH_MISMATCH",
        "net::ERR_SOCKET_NOT_CONNECTED",
        "net::ERR_INCOMPLETE_CHUNKED_ENCODING",
        "net::ERR_EMPTY_RESPONSE",
        "status of 503",
    ]

    def on_console(message):
        if message.type == "error" and not any(text in message.text for text in expected):
            faults.append(message.text)

    def on_request(request):
        url = urlsplit(request.url)
        if url.scheme in ("http", "https") and url.hostname not in ("127.0.0.1", "localhost"):
            faults.append(f"A request left loopback: {request.url}")

    def open_page(url, *, beside=None, allow=(), **options):
        expected.extend(allow)
        if beside is None:
            contexts.append(chromium.new_context(**options))
        page = (beside.context if beside else contexts[-1]).new_page()
        page.on("console", on_console)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("requestfailed", on_request)
        page.goto(url)
        if url.startswith("http"):
            page.wait_for_selector("html[data-connected]:not([data-guarded])", state="attached")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
