"""Other machines to join."""

import sys
from contextlib import contextmanager

import psutil
import pytest

from interview.client import alerts, joining
from interview.server.machines import links
from tests.support import stop_server, until


def links_of(home):
    wanted = {"interview.client.link", str(home)}
    return [each for each in psutil.process_iter(["cmdline"]) if wanted <= set(each.info["cmdline"] or ())]


class Other:
    """Another home, whose server is a thread of the test's."""

    def __init__(self, name, folder):
        self.name, self.home, self.cut = name, folder, folder / "cut"
        self.script = folder / "interview"
        self.script.write_text(
            f'#!/bin/sh\ntest -e {self.cut} && {{ echo "No route to <{name}>" >&2; exit 255; }}\n'
            f"echo Welcome; echo $$ > {folder}/pid\n"
            f'INTERVIEW_HOME={folder} exec {sys.executable} -m interview "$@"\n'
        )
        self.script.chmod(0o755)
        with self.here():
            joining.Server.for_new().request("GET", "about")

    @contextmanager
    def here(self):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("INTERVIEW_HOME", str(self.home))
            yield

    def join(self):
        assert joining.join(self.name, [str(self.script), "bridge"]).state == "up"
        return self

    @property
    def bridge(self):
        return psutil.Process(int((self.home / "pid").read_text()))

    @contextmanager
    def cut_off(self):
        self.cut.touch()
        self.bridge.kill()
        until(lambda: "No route" in state_of(self.name).reason)
        yield
        self.cut.unlink()
        until(lambda: state_of(self.name).state == "up")

    def is_watched(self):
        with self.here():
            return alerts.is_watched()


@contextmanager
def other_machines(tmp_path_factory, home):
    """Makes other machines. No link outlasts the test, nor a server that a bridge has started."""
    made = []

    def make(name="devbox"):
        made.append(Other(name, tmp_path_factory.mktemp(name)))
        return made[-1]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(links, "LONGEST_PAUSE", 0.25)
        try:
            yield make
        finally:
            for name in joining.machines.names():
                joining.remove(name)
            until(lambda: not links_of(home))
            for each in made:
                stop_server(each.home)


def state_of(name):
    return next(each for each in joining.listing() if each.name == name)
