"""An inbox in this process, and one in a process of its own."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from interview.client.inbox import Inbox
from interview.hosts import hooks
from interview.system import settings
from tests.support import until


@pytest.fixture(autouse=True)
def any_port(monkeypatch, home):
    monkeypatch.setenv("INTERVIEW_INBOX_PORT", "0")


@pytest.fixture
def serve():
    """Offers the inbox from this process, with these settings, and gives its status."""

    def start(new_link=False, **chosen):
        return stack.enter_context(closing(Inbox(settings.load(**chosen), new_link=new_link))).status

    with ExitStack() as stack:
        yield start


@pytest.fixture
def inbox(serve):
    return serve()


@pytest.fixture
def inbox_command(command):
    """Starts `interview inbox`, and returns once it has said all that it says at the start."""

    def start(*flags, **options):
        running = command("inbox", *flags, **options)
        until(lambda: "Keep this link" in running.stderr or running.process.poll() is not None, 90)
        return running

    return start


@pytest.fixture
def hook(monkeypatch, tmp_path):
    """Runs a host's hook in a thread, and gives the future of its output. Its `end()` is the host's kill."""
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "claude"))
    monkeypatch.setenv("CLAUDE_PID", "7")
    endings = []

    def start(event, host="claude"):
        endings.append(ended := threading.Event())
        future = pool.submit(hooks.respond, host, event, ended.is_set)
        future.end = ended.set
        return future

    with ThreadPoolExecutor(16) as pool:
        yield start
        for ended in endings:
            ended.set()
