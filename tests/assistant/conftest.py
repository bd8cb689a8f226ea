"""A scripted model behind the real client library, and forms that use it."""

from contextlib import closing

import pytest

from interview.api import hosting
from interview.assistant.library import LibraryModel
from interview.system import settings
from tests.assistant.forms import KEY, QUESTIONS
from tests.assistant.scripted import Scripted


@pytest.fixture(scope="package")
def _provider():
    """One child process for most tests, since each start of one imports the library anew."""
    with (
        closing(Scripted()) as server,
        closing(LibraryModel("openai/big, openai/small", server.url)) as model,
    ):
        yield server, model


@pytest.fixture
def server(_provider, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    server = _provider[0]
    server.replies.clear()
    server.calls.clear()
    return server


@pytest.fixture
def begin(_provider, server):
    """Starts an interview that has the scripted model, and returns its handle."""
    handles = []

    def start(questions=QUESTIONS, model=_provider[1], **chosen):
        options = hosting.Options(quiet=True, model=model)
        handles.append(hosting.begin(hosting.load(questions), settings.load(**chosen), options))
        return handles[-1]

    yield start
    for handle in handles:
        handle.cancel()
