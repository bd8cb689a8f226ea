import threading
from concurrent.futures import ThreadPoolExecutor
from typing import get_args

import pytest

from interview import settings
from interview.api import preparing
from interview.errors import Refusal
from interview.model.draft import TextEntry
from interview.runtime.interview import Interview
from interview.runtime.keeper import Keeper
from interview.runtime.states import TRANSITIONS, Event
from interview.store.folder import Folder
from interview.store.opening import open_source


class Time:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def time():
    return Time()


@pytest.fixture
def make(time):
    def make(timeout=100):
        opening, chosen = open_source(["Why?"]), settings.load(timeout=timeout)
        record = preparing.new_record(opening, chosen, 1)
        folder = preparing.new_folder(record, opening.form, print)
        folder.lock.release()
        return Interview(Keeper(folder, record, opening.form, chosen, print), {}, "waiting", time)

    return make


def status_at(interview, time, now):
    time.now = now
    interview.tick()
    return interview.status


def test_every_event_ends_an_open_interview_and_nothing_moves_an_ended_one():
    assert set(TRANSITIONS) == {("open", event) for event in get_args(Event)}


def test_a_queued_clock_stands_still_and_an_unwatched_one_has_no_grace(make, time):
    interview = make()
    assert status_at(interview, time, 1000) == "open"
    interview.clock.start()
    assert [status_at(interview, time, now) for now in (1099, 1100)] == ["open", "timeout"]


@pytest.mark.parametrize(("timeout", "end"), [(100, 130), (10, 20)])
def test_a_page_that_is_there_gets_the_grace(make, time, timeout, end):
    interview = make(timeout)
    with interview.connected("page", ""):
        assert [status_at(interview, time, now) for now in (end - 1, end)] == ["open", "timeout"]


@pytest.mark.parametrize("timeout", [0, -1, float("inf")])
def test_no_timeout_waits_for_ever(make, time, timeout):
    interview = make(timeout)
    interview.clock.start()
    assert status_at(interview, time, 1e12) == "open"


def test_the_clock_waits_while_the_person_does(make, time):
    interview = make()
    interview.clock.start()
    with interview.busy():
        assert status_at(interview, time, 500) == "open"
    assert [status_at(interview, time, now) for now in (599, 600)] == ["open", "timeout"]


def test_a_dropped_connection_never_cancels_and_reconnecting_is_no_activity(make, time):
    interview = make()
    with interview.connected("page", ""):
        pass
    assert status_at(interview, time, 99) == "open"
    with interview.connected("page", ""):
        assert interview.clock.remaining() == 1


@pytest.mark.parametrize(("to", "status"), [(None, "cancelled"), ("another", "open")])
def test_a_goodbye_cancels_after_fifteen_seconds_unless_it_left_for_another(make, time, to, status):
    interview = make()
    with interview.connected("page", ""):
        interview.goodbye("page", to)
    assert [status_at(interview, time, now) for now in (14, 15)] == ["open", status]


def test_closing_one_of_two_cancels_nothing(make, time):
    interview = make()
    with interview.connected("a", "window"), interview.connected("b", ""), interview.connected("c", ""):
        interview.viewer_closed("window")
        interview.goodbye("c")
        assert status_at(interview, time, 50) == "open" and interview.pages.editor == "b"


def test_the_later_entry_wins_whichever_arrives_last(make):
    interview = make()
    interview.draft.enter("q1", TextEntry(text="new", at=2))
    interview.draft.enter("q1", TextEntry(text="old", at=1))
    interview.submit()
    assert interview.outcome.answers == {"q1": "new"}
    with pytest.raises(Refusal, match="ended"):
        interview.draft.enter("q1", TextEntry(text="late", at=3))


def test_submit_cancel_and_expiry_raced_give_exactly_one_outcome(make, time):
    winners = set()
    for turn in range(60):
        interview = make()
        interview.clock.start()
        time.now += 100
        endings = [interview.submit, interview.cancel, interview.tick, interview.submit]
        gate, told = threading.Barrier(4), []

        def race(end, interview=interview, gate=gate):
            gate.wait()
            end()
            return interview.outcome

        with interview.listen(lambda *_, told=told: told.append(1)), ThreadPoolExecutor(4) as pool:
            outcomes = list(pool.map(race, endings[turn % 4 :] + endings[: turn % 4]))
        assert all(outcome is outcomes[0] for outcome in outcomes) and told == [1]
        assert Folder.find(interview.record.id).result() == outcomes[0]
        winners.add(interview.status)
    assert len(winners) > 1
