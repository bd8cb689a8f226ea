"""Each engine's browser, on a display of its own."""

import pytest

from tests.engines.browser import ENGINES, Browser
from tests.launchers.desktop import Desktop


@pytest.fixture(scope="package", params=ENGINES)
def engine(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    desktop = Desktop(folder)
    request.addfinalizer(desktop.end)
    started = Browser(request.param, desktop.display, folder)
    yield started
    started.driver.quit()


@pytest.fixture
def browser(engine, server):
    """A script's error fails the test."""
    yield engine
    assert not engine.leave()
