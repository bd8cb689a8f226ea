"""The rules of the clock, the pages and the launcher, on the pure state machine."""

import pytest

from interview.model.report import Ending
from interview.runtime import events
from interview.runtime.state import Caller, Page, Terms
from interview.runtime.step import IDLE_TIMEOUT, MAX_UNUSED, deadline, initial, step


class Machine:
    """A server with the interview `own`, and every effect that it has had."""

    def __init__(self, *, behind=False, in_inbox=False, **terms):
        self.state, self.effects, self.now = initial(0), [], 0
        if behind:
            self.ask("front", timeout=None)
        if in_inbox:
            self.send(events.ListOpened(1))
        self.ask("own", prefers_inbox=in_inbox, **terms)

    def send(self, *sent):
        for event in sent:
            self.state, effects = step(self.state, event, self.now)
            self.effects += effects

    def ask(self, id, **terms):
        terms = Terms(**{"token": terms.get("thread", id), "opens": "screen", "timeout": 100, **terms})
        self.send(events.Opened(id, terms), events.Attached(id, Caller(id, "receiver", can_launch=True)))

    def end(self, id="own", status="completed"):
        self.send(events.Ended(id, Ending(status)))

    def connect(self, page="page", viewer="", id="own"):
        self.send(events.Connected(id, Page(page, viewer)))

    def status_at(self, *moments):
        found = []
        for moment in moments:
            while (due := deadline(self.state, self.now)) <= moment:
                self.now = due
                self.send(events.Tick())
            self.now = moment
            found.append(self.own.ending.status if self.own.ending else "open")
        return found

    @property
    def own(self):
        return self.state.interviews["own"]

    @property
    def launches(self):
        return self.effects.count(events.Launch("own", "own"))


def test_nothing_moves_a_submitted_interview():
    machine = Machine()
    machine.end()
    machine.end(status="cancelled")
    machine.send(events.ViewerClosed("own", "window"), events.LaunchFailed("own"))
    assert machine.status_at(10**4) == ["completed"] and machine.effects.count(events.Store("own")) == 1


@pytest.mark.parametrize("first", ["timeout", "aborted", "cancelled"])
def test_after_the_callers_release_only_the_person_ends_it_and_no_round_is_promised(first):
    machine = Machine(thread="plan", collects_later=True)
    machine.end(status=first)
    machine.end(status="aborted")
    machine.send(events.Detached("own", "own"), events.ViewerClosed("own", "window"))
    assert machine.own.ending == Ending(first)
    machine.end()
    assert (machine.own.delivery, machine.own.round_until) == ("undelivered", None)
    machine.send(events.Attached("own", Caller("wait", "receiver")))
    assert (machine.own.delivery, machine.own.round_until) == ("sent", 100)


def test_a_queued_clock_stands_still_and_an_unwatched_one_has_no_grace():
    machine = Machine(behind=True)
    assert machine.status_at(1000) == ["open"] and machine.launches == 0
    machine.end("front")
    assert machine.status_at(1099, 1100) == ["open", "timeout"]


def test_a_picker_that_waits_for_its_terminal_uses_up_no_time():
    machine = Machine(opens="picker")
    assert machine.status_at(1000) == ["open"]
    machine.send(events.LaunchFailed("own"))
    assert machine.status_at(1099, 1100) == ["open", "timeout"]


@pytest.mark.parametrize(("timeout", "end"), [(100, 130), (10, 20)])
def test_a_page_that_is_there_gets_the_grace(timeout, end):
    machine = Machine(timeout=timeout)
    machine.connect()
    assert machine.status_at(end - 1, end) == ["open", "timeout"]


def test_with_no_timeout_it_lasts_as_long_as_its_caller_and_then_its_lifetime():
    machine = Machine(timeout=None, lifetime=1000)
    assert machine.status_at(10**6) == ["open"]
    machine.send(events.Detached("own", "own"))
    assert machine.status_at(10**6 + 999, 10**6 + 1000) == ["open", "timeout"]


def test_the_clock_waits_while_the_person_does():
    machine = Machine()
    machine.send(events.Held("own", 1))
    assert machine.status_at(500) == ["open"]
    machine.send(events.Held("own", -1))
    assert machine.status_at(599, 600) == ["open", "timeout"]


def test_activity_in_another_form_holds_the_clock():
    machine = Machine(behind=True, opens="nothing")
    machine.status_at(90)
    machine.send(events.Active("front"))
    assert machine.status_at(189, 190) == ["open", "timeout"]


def test_a_dropped_connection_never_cancels_and_reconnecting_is_no_activity():
    machine = Machine()
    machine.connect()
    machine.send(events.Disconnected("own", "page"))
    assert machine.status_at(99) == ["open"]
    machine.connect()
    assert machine.state.zero(machine.own) == 100


@pytest.mark.parametrize(("to", "status"), [(None, "cancelled"), ("front", "open")])
def test_a_goodbye_cancels_after_fifteen_seconds_unless_it_left_for_another(to, status):
    machine = Machine(behind=True)
    machine.connect()
    machine.send(events.PageLeft("own", "page", to))
    assert machine.status_at(14, 15) == ["open", status]
    assert to or machine.own.ending.closed


def test_a_goodbye_is_no_cancel_if_a_page_then_comes_to_another_interview():
    machine = Machine()
    machine.ask("other", opens="nothing")
    machine.send(events.Launched("own", True))
    machine.connect()
    machine.send(events.PageLeft("own", "page"))
    machine.connect("next", id="other")
    assert machine.status_at(60) == ["open"] and machine.launches == 1
    machine.end("other")
    assert machine.status_at(63) == ["open"] and machine.launches == 2


def test_closing_one_of_several_cancels_nothing_and_closing_the_last_window_does():
    machine = Machine()
    for page, viewer in (("a", "window-1"), ("b", "window-2"), ("c", "")):
        machine.connect(page, viewer)
    machine.send(events.ViewerClosed("own", "window-1"), events.PageLeft("own", "c"))
    assert machine.status_at(50) == ["open"] and machine.own.editor == "b"
    machine.send(events.ViewerClosed("own", "window-2"))
    assert machine.own.ending == Ending("cancelled", closed=True)


def test_the_latest_page_edits_until_another_claims():
    machine = Machine()
    machine.connect("a"), machine.connect("b")
    editors = []
    for page in ("gone", "a"):
        machine.send(events.Claimed("own", page))
        editors.append(machine.own.editor)
    assert editors == ["b", "a"]


@pytest.mark.parametrize(("page_comes", "launches"), [(True, 0), (False, 1)])
def test_one_whose_turn_has_come_waits_for_the_last_ones_page(page_comes, launches):
    machine = Machine(behind=True)
    machine.end("front")
    machine.status_at(2.9)
    assert machine.launches == 0
    if page_comes:
        machine.connect()
    machine.status_at(3, 50)
    assert machine.launches == launches


def test_one_that_nothing_can_show_gives_up_the_screen():
    machine = Machine(behind=True)
    machine.send(events.LaunchFailed("front"))
    assert machine.state.front == "own"


@pytest.mark.parametrize(("has_page", "launches"), [(True, 0), (False, 1)])
def test_a_killed_callers_form_keeps_the_screen_only_while_a_page_shows_it(has_page, launches):
    machine = Machine(behind=True)
    machine.send(events.Launched("front", True))
    if has_page:
        machine.connect(id="front")
    machine.send(events.Detached("front", "front"))
    machine.status_at(10)
    assert machine.launches == launches and machine.state.interviews["front"].ending is None


def test_one_that_the_inbox_no_longer_shows_takes_its_turn_with_a_new_clock():
    machine = Machine(behind=True, in_inbox=True)
    machine.status_at(80)
    machine.send(events.ListOpened(-1))
    assert machine.status_at(1000) == ["open"] and machine.launches == 0
    machine.end("front")
    assert machine.status_at(1099, 1100) == ["open", "timeout"] and machine.launches == 1


@pytest.mark.parametrize(("was_opened", "stage"), [(False, "none"), (True, "inbox")])
def test_one_that_was_opened_from_the_inbox_stays_there(was_opened, stage):
    machine = Machine(in_inbox=True, opens="nothing")
    if was_opened:
        machine.connect()
        machine.send(events.Disconnected("own", "page"))
    machine.send(events.ListOpened(-1))
    machine.status_at(15)
    assert machine.own.stage == stage


def test_a_round_that_is_read_from_disk_hears_of_the_one_that_came_meanwhile():
    machine = Machine(thread="plan")
    machine.send(events.Loaded("earlier", machine.own.terms, Ending("completed"), 0))
    assert machine.state.interviews["earlier"].next_round == "own"


def test_the_server_exits_half_an_hour_after_its_last_use():
    machine = Machine()
    machine.end()
    machine.status_at(5000)
    machine.send(events.Detached("own", "own"))
    machine.status_at(5000 + IDLE_TIMEOUT - 1)
    assert events.Exit() not in machine.effects
    machine.status_at(5000 + IDLE_TIMEOUT)
    assert machine.effects[-1] == events.Exit()


def test_in_a_burst_the_oldest_ended_interviews_leave_memory_at_once():
    machine = Machine()
    for number in range(MAX_UNUSED + 3):
        machine.now, id = number / 100, str(number)
        machine.ask(id)
        machine.end(id)
        machine.send(events.Detached(id, id))
        machine.effects.clear()
        machine.send(events.Tick())
        machine.send(*(events.Unloaded(x.id) for x in machine.effects if isinstance(x, events.Unload)))
    assert list(machine.state.interviews) == ["own", *map(str, range(3, MAX_UNUSED + 3))]
