"""Fixtures for the hosts: a browser command that only notes its links, and the real pi."""

import pytest

from tests.hosts.pi import Pi
from tests.hosts.support import Launches


@pytest.fixture
def launches(opened):
    """Makes forms "open", so that a test can follow the link in its own browser."""
    return Launches(opened)


@pytest.fixture
def pi(request, tmp_path, server):
    """The latest pi, unless the test is marked with `BOTH_VERSIONS`."""
    server()
    running = Pi(getattr(request, "param", "pi-latest"), tmp_path)
    yield running
    running.close()
