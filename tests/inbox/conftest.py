"""An inbox in this process, and one in a process of its own."""

from contextlib import ExitStack, closing

import pytest

from interview.client.inbox import Inbox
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
