"""A scripted model behind the real client library, and forms that use it."""

from contextlib import closing

import pytest

from interview.api.handle import Handle
from interview.assistant.library import LibraryRelay
from interview.client import asking
from interview.forms.loading import load
from interview.system import settings
from tests.assistant.forms import KEY, QUESTIONS
from tests.assistant.scripted import Scripted


class SharedRelay(LibraryRelay):
    """One child process for most tests, since each start of one imports the library anew."""

    def close(self):
        for call in list(self._running):
            self.send({"type": "stop", "call": call})


@pytest.fixture(scope="package")
def _shared():
    with closing(Scripted()) as provider:
        relay = SharedRelay("openai/big, openai/small", provider.url)
        yield provider, relay
        LibraryRelay.close(relay)


@pytest.fixture
def provider(_shared, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    provider = _shared[0]
    monkeypatch.setenv("OPENAI_BASE_URL", provider.url)
    provider.replies.clear()
    provider.calls.clear()
    return provider


@pytest.fixture
def begin(_shared, provider):
    """Starts an interview that has the scripted model, and returns its handle."""
    handles = []

    def start(questions=QUESTIONS, **chosen):
        options = asking.Options(quiet=True, relay=_shared[1])
        handles.append(Handle(asking.ask(load(questions), settings.load(**chosen), options)))
        return handles[-1]

    yield start
    for handle in handles:
        handle.cancel()
