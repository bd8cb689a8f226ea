"""The picker in a real tmux, and the picker alone for what needs no terminal."""

from contextlib import ExitStack, closing

import pytest

from tests.terminal.support import Bench, Terminal


@pytest.fixture
def terminal(request, tmp_path, server):
    """A tmux of the test's own."""
    if not request.node.get_closest_marker("detached"):
        server()
    made = Terminal(tmp_path)
    yield made
    made.close()


@pytest.fixture
def bench(ask, monkeypatch):
    """Puts a picker on a real interview's server, with no terminal."""
    with ExitStack() as stack:

        def start(questions, language="en", *, timeout=None, **options):
            monkeypatch.setenv("LANGUAGE", language)
            handle = ask(questions, timeout=timeout)
            return stack.enter_context(closing(Bench(handle.url, handle, **options)))

        yield start
