"""The picker in a real tmux, and the picker alone for what needs no terminal."""

from contextlib import ExitStack

import pytest

from interview import languages, settings
from interview.api.attempt import begin
from interview.store.opening import open_source
from interview.terminal.flow import PAGE
from interview.terminal.picker import Picker
from tests.terminal.support import Bench, NoBrowser, Terminal


@pytest.fixture
def terminal(tmp_path):
    """A tmux of the test's own."""
    made = Terminal(tmp_path)
    yield made
    made.close()


@pytest.fixture
def bench():
    """Puts a picker on a real interview, with no terminal."""
    with ExitStack() as stack:

        def start(questions, language="en", **size):
            attempt = begin(open_source(questions), settings.load(), on_url=lambda url: None)
            stack.callback(attempt.abort)
            stack.enter_context(attempt.interview.connected(PAGE, "terminal"))
            picker = Picker(attempt.interview, languages.Translator(language), NoBrowser())
            return Bench(picker, attempt.interview, **size)

        yield start
