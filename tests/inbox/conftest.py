"""An inbox in this process, and one in a process of its own."""

from contextlib import ExitStack

import pytest
from interview.api.inbox import opened

from interview.system import settings
from tests.support import until


@pytest.fixture(autouse=True)
def any_port(monkeypatch, home):
    monkeypatch.setenv("INTERVIEW_INBOX_PORT", "0")
    monkeypatch.setattr("interview.inbox.feed.LINGER", 0.2)
    monkeypatch.setattr("interview.api.launching.INBOX_POLL", 0.02)


@pytest.fixture
def serve():
    """Starts the inbox in this process, with these settings."""
    with ExitStack() as stack:
        yield lambda **chosen: stack.enter_context(opened(settings.load(**chosen), new_link=False))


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
