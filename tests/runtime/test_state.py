"""The rules of the clock, the pages and the launcher, on the pure state machine."""

import pytest
from interview.store.queue import QueueEntry
from msgspec.structs import replace

from interview.model.report import Ending
from interview.runtime import events
from interview.runtime.events import Connection
from interview.runtime.state import State, initial, step


def entry(id, joined=1, **fields):
    return QueueEntry(id, "Title", "/project", None, "url", **{"screen": True, "joined": joined, **fields})


FRONT = entry("front", 0, turn="front")


class Machine:
    """One interview's state, with every effect that it has had."""

    def __init__(self, launcher="due", timeout=100, others=()):
        self.state, self.effects, self.now = (
            initial(entry("own", screen=launcher == "due"), launcher, timeout),
            [],
            0,
        )
        self.sees(*others)

    def send(self, *sent):
        for event in sent:
            self.state, effects = step(self.state, event, self.now)
            self.effects += effects

    def sees(self, *others):
        for _ in range(2):
            self.send(events.QueueRead(self.state.entry, others))

    def connect(self, page="page", viewer=""):
        self.send(events.Connected(connection := Connection(len(self.effects), page, viewer)))
        return connection

    def status_at(self, *moments):
        found = []
        for self.now in moments:
            self.send(events.Tick())
            found.append(self.state.ending.status if self.state.ending else "open")
        return found

    @property
    def launches(self):
        return self.effects.count(events.Launch())


def test_the_first_ending_wins_and_nothing_moves_an_ended_interview():
    machine = Machine()
    machine.send(events.Ended(Ending("completed")))
    ended = machine.state
    machine.send(events.Ended(Ending("aborted")), events.ViewerClosed("window"), events.LaunchFailed())
    assert machine.status_at(10**6) == ["completed"] and machine.state is ended
    assert [each for each in machine.effects if isinstance(each, events.Finish)] == [
        events.Finish(ended.ending)
    ]


def test_a_queued_clock_stands_still_and_an_unwatched_one_has_no_grace():
    machine = Machine(others=[FRONT])
    assert machine.status_at(1000) == ["open"] and machine.launches == 0
    machine.sees()
    assert machine.status_at(1099, 1100) == ["open", "timeout"]


def test_a_picker_that_waits_for_its_terminal_uses_up_no_time():
    machine = Machine("picker")
    assert machine.status_at(1000) == ["open"]
    machine.send(events.LaunchFailed())
    assert machine.status_at(1099, 1100) == ["open", "timeout"]


@pytest.mark.parametrize(("timeout", "end"), [(100, 130), (10, 20)])
def test_a_page_that_is_there_gets_the_grace(timeout, end):
    machine = Machine(timeout=timeout)
    machine.connect()
    assert machine.status_at(end - 1, end) == ["open", "timeout"]


@pytest.mark.parametrize("timeout", [0, -1, float("inf")])
def test_no_timeout_waits_for_ever(timeout):
    assert Machine(timeout=timeout).status_at(1e12) == ["open"]


def test_the_clock_waits_while_the_person_does():
    machine = Machine()
    machine.send(events.Held(1))
    assert machine.status_at(500) == ["open"]
    machine.send(events.Held(-1))
    assert machine.status_at(599, 600) == ["open", "timeout"]


def test_activity_in_another_form_holds_the_clock_but_is_not_passed_on():
    machine = Machine("none", others=[FRONT])
    machine.status_at(90)
    machine.sees(replace(FRONT, activity=1))
    assert machine.state.entry.activity == 0 and machine.status_at(189, 190) == ["open", "timeout"]


def test_a_dropped_connection_never_cancels_and_reconnecting_is_no_activity():
    machine = Machine()
    machine.send(events.Disconnected(machine.connect()))
    assert machine.status_at(99) == ["open"]
    machine.connect()
    assert machine.state.remaining(99) == 1


@pytest.mark.parametrize(("to", "status"), [(None, "cancelled"), ("front", "open")])
def test_a_goodbye_cancels_after_fifteen_seconds_unless_it_left_for_another(to, status):
    machine = Machine(others=[FRONT])
    machine.connect()
    machine.send(events.PageLeft("page", to))
    assert machine.status_at(14, 15) == ["open", status]
    assert to or machine.state.ending.closed


def test_a_goodbye_is_no_cancel_if_a_page_then_comes_to_another_interview():
    other = entry("other", screen=False, arrivals=1)
    machine = Machine(others=[other])
    machine.connect()
    machine.send(events.PageLeft("page"))
    machine.sees(replace(other, arrivals=2))
    assert machine.status_at(60) == ["open"] and machine.launches == 1
    machine.sees()
    assert machine.status_at(63) == ["open"] and machine.launches == 2


def test_closing_one_of_several_cancels_nothing_and_closing_the_last_window_does():
    machine = Machine()
    for page, viewer in (("a", "window-1"), ("b", "window-2"), ("c", "")):
        machine.connect(page, viewer)
    machine.send(events.ViewerClosed("window-1"), events.PageLeft("c"))
    assert machine.status_at(50) == ["open"] and machine.state.editor == "b"
    machine.send(events.ViewerClosed("window-2"))
    assert machine.state.ending == Ending("cancelled", closed=True)


def test_the_latest_page_edits_until_another_claims():
    machine = Machine()
    machine.connect("a"), machine.connect("b")
    editors = []
    for page in ("gone", "a"):
        machine.send(events.Claimed(page))
        editors.append(machine.state.editor)
    assert editors == ["b", "a"]


@pytest.mark.parametrize(("page_comes", "launches"), [(True, 0), (False, 1)])
def test_one_whose_turn_has_come_waits_for_the_last_ones_page(page_comes, launches):
    machine = Machine(others=[FRONT])
    machine.sees()
    machine.status_at(2.9)
    assert machine.launches == 0
    if page_comes:
        machine.connect()
    machine.status_at(3, 50)
    assert machine.launches == launches


def test_one_that_nothing_can_show_gives_up_the_screen():
    machine = Machine()
    machine.send(events.LaunchFailed())
    assert not machine.state.entry.screen and machine.effects[-1] == events.ReadQueue()


def test_one_that_the_inbox_no_longer_shows_takes_its_turn_with_a_new_clock():
    machine = Machine("inbox", others=[FRONT])
    machine.status_at(90)
    machine.send(events.InboxClosed(can_launch=True, screen=True))
    machine.sees(FRONT)
    assert machine.status_at(1000) == ["open"] and machine.launches == 0
    machine.sees()
    assert machine.status_at(1099, 1100) == ["open", "timeout"] and machine.launches == 1


@pytest.mark.parametrize(("was_opened", "launcher"), [(False, "none"), (True, "inbox")])
def test_one_that_was_opened_from_the_inbox_stays_there(was_opened, launcher):
    machine = Machine("inbox")
    if was_opened:
        machine.send(events.Disconnected(machine.connect()))
    machine.send(events.InboxClosed(can_launch=False, screen=False))
    assert machine.state.launcher == launcher


def test_the_front_is_taken_only_by_a_claim_that_the_others_could_have_seen():
    machine = Machine(others=[FRONT])
    turns = []
    for written in ("waiting", "waiting", "claiming"):
        machine.send(events.QueueRead(replace(machine.state.entry, turn=written), ()))
        turns.append(machine.state.entry.turn)
    assert turns == ["claiming", "claiming", "front"]


def test_only_an_interview_that_is_far_back_and_has_no_page_reads_the_queue_seldom():
    def ticks(ahead, *, screen=True, connections=()):
        own = QueueEntry("own", "", "", None, "", True, joined=1000)
        others = tuple(QueueEntry(str(n), "", "", None, "", screen, joined=n) for n in [*range(ahead), 2000])
        return State(
            entry=own, others=others, launcher="due", timeout=None, connections=connections
        ).ticks_per_read

    assert [ticks(ahead) for ahead in (0, 1, 2, 10, 200)] == [1, 1, 2, 6, 8]
    assert ticks(10, screen=False) == ticks(10, connections=(events.Connection(0, "page", ""),)) == 1
