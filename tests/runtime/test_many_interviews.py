"""Interviews share a server through arrivals, pages, kills, a failing disk and time.

No process runs. `World` stands in for the hub, and sends a `Tick` only when `deadline` asks for one.
"""

import itertools
import random

import pytest
from msgspec.structs import replace

from interview.model.alerts import Alert, Detail
from interview.model.report import Ending
from interview.runtime import events
from interview.runtime.pages import POLL_TIMEOUT, RETURN_TIMEOUT
from interview.runtime.queue import INBOX_TIMEOUT
from interview.runtime.state import GRACE, AlertState, Caller, Page, Terms
from interview.runtime.step import IDLE_TIMEOUT, deadline, initial, step

TURN_TIMEOUT = 20
"""Longer than every wait for a page that may be on its way."""


class World:
    """It keeps its own account of what is connected and what is on disk, and checks each step by that."""

    def __init__(self, seed):
        self.chance, self.numbers, self.now = random.Random(seed), itertools.count(), 0.0
        self.terms, self.disk, self.active_at = {}, {}, {}
        self.is_disk_full = self.is_away = False
        self.start_server()

    def start_server(self):
        self.state, self.has_exited = initial(self.now), False
        self.streams, self.callers, self.holds, self.launches, self.stores = [], [], [], [], []
        self.lists, self.keepers, self.alerts = 0, 0, set()
        self.send(events.AwaySet(self.is_away))
        for id in [id for id, ending in self.disk.items() if ending is None]:
            self.load(id)
        self.send(events.Tick())

    def load(self, id):
        self.active_at[id] = self.now - (idle := self.chance.choice([0, 20]))
        self.send(events.Loaded(id, self.terms[id], self.disk[id], idle))

    def send(self, event):
        before = self.state
        self.state, effects = step(before, event, self.now)
        for id in before.interviews.keys() & self.state.interviews.keys():
            self.check_change(before.interviews[id], self.state.interviews[id], event)
        self.check_screen()
        for effect in effects:
            self.perform(effect)
        self.check_alerts()

    def check_change(self, old, new, event):
        if old.is_completed:
            assert (new.ending, new.is_late) == (old.ending, old.is_late)
        elif new.ending != old.ending and not (isinstance(event, events.Opened) and event.id == new.id):
            # Callers are released once. Whatever ends it again is the person's own doing.
            assert new.ending and new.is_late == (old.ending is not None)
            assert not new.is_late or (
                new.ending.status in ("completed", "cancelled") and not new.ending.closed
            )
            if new.ending.status == "timeout":
                quiet = self.now - self.active_at[new.id] + 1e-6
                is_alone = (
                    not self.is_used(new.id) and self.now >= (new.alone_since or 0) + new.terms.lifetime
                )
                assert is_alone or not (new.id in self.holds or self.is_away or quiet < new.terms.timeout)
            if new.ending.closed:
                assert not old.pages or isinstance(event, events.ViewerClosed)
        if new.round_until:
            assert new.is_completed and not (new.terms.is_last or new.ending.enough or new.next_round)
            assert new.is_collected or (new.terms.collects_later and not new.is_late)
        assert (new.editor in [page.id for page in new.pages]) if new.pages else (new.editor is None)

    def check_screen(self):
        state = self.state
        line = [each for each in state.open if each.wants_screen and not each.is_passed_over]
        assert [each.id for each in line if not state.is_queued(each)] == [state.front] * bool(line)
        for each in state.open:
            if each.is_passed_over:
                assert not any(caller.can_launch for caller in each.callers)

    def check_alerts(self):
        assert self.alerts == self.state.alerts.keys()
        is_seen = self.now < self.state.watched_at + INBOX_TIMEOUT
        for each in self.state.alerts.values():
            assert each.is_awaited or self.now < each.expires
            assert not each.is_awaited or self.is_away or (each.waits == "watched" and is_seen)

    def check_deadline(self):
        """Nothing is overdue, and nothing happens sooner."""
        until = min(deadline(self.state, self.now), self.now + 10**7)
        for moment in (self.now, max(self.now, until - 1e-3)):
            after, effects = step(self.state, events.Tick(), moment)
            assert effects == [] and replace(after, watched_at=self.state.watched_at) == self.state

    def is_used(self, id):
        return any(each == id for each, _ in self.streams + self.callers)

    def perform(self, effect):
        interviews = self.state.interviews
        match effect:
            case events.Launch(id, caller):
                assert any(each == id and it.id == caller and it.can_launch for each, it in self.callers)
                assert not interviews[id].ending and not interviews[id].pages
                assert not interviews[id].wants_screen or self.state.front == id
                assert not self.is_away
                self.launches.append(id)
            case events.Discard(alert):
                self.alerts.remove(alert.id)
            case events.Store(id):
                self.stores.append(id)
            case events.Unload(id):
                assert interviews[id].ending and not self.is_used(id)
                if id not in self.stores + self.holds and self.chance.random() < 0.8:  # No request uses it.
                    assert self.disk[id] == interviews[id].ending
                    self.send(events.Unloaded(id))
            case events.Exit():
                assert not (self.streams or self.callers or self.lists or self.keepers or self.is_away)
                for id, each in interviews.items():
                    assert each.ending and (self.disk[id] == each.ending or each.is_collected)
                self.has_exited = True

    def store(self):
        id = self.stores.pop(0)
        if not self.is_disk_full:
            self.disk[id] = self.state.interviews[id].ending
        self.send(events.Stored(id, not self.is_disk_full))

    def wait(self, seconds):
        end = self.now + seconds
        while not self.has_exited:
            while self.stores:
                self.store()
            self.check_deadline()
            if (due := deadline(self.state, self.now)) > end:
                self.now = end
                return
            self.now = due
            self.send(events.Tick())

    def ask(self, id=None):
        chance, is_new = self.chance, id is None
        id, thread = id or f"{next(self.numbers):08x}", chance.choice([None, None, "a", "b"])
        self.terms[id] = self.terms.get(id) or Terms(
            token=thread or id,
            thread=thread,
            is_last=chance.random() < 0.2,
            opens=chance.choice(["screen"] * 5 + ["elsewhere", "picker", "nothing"]),
            prefers_inbox=chance.random() < 0.5,
            timeout=chance.choice([None, 10, 60, 600]),
            lifetime=4000,
            collects_later=chance.random() < 0.2,
        )
        self.disk[id], self.active_at[id] = None, self.now
        self.send(events.Opened(id, self.terms[id], may_return=not is_new or thread is not None))
        if chance.random() < 0.9:
            self.attach(id)

    def attach(self, id):
        role = self.chance.choice(["receiver", "receiver", "person", "helper"])
        can_launch = self.terms[id].opens in ("screen", "elsewhere") and self.chance.random() < 0.9
        self.callers.append((id, caller := Caller(str(next(self.numbers)), role, can_launch)))
        self.send(events.Attached(id, caller))

    def detach(self):
        id, caller = self.take(self.callers)
        self.send(events.Detached(id, caller.id))

    def connect(self, id):
        name = self.chance.choice("abc")
        self.streams.append((id, page := Page(id + name, f"window-{name}", in_inbox=name == "c")))
        self.send(events.Connected(id, page))

    def disconnect(self):
        id, page = self.take(self.streams)
        others = [each for each in self.streams if each != (id, page)]
        if (roll := self.chance.random()) < 0.4:
            self.streams = others
            to = self.chance.choice([None, None, *self.state.interviews])
            self.send(
                events.ViewerClosed(id, page.viewer) if roll < 0.15 else events.PageLeft(id, page.id, to)
            )
        self.send(events.Disconnected(id, page.id, will_poll=roll > 0.8))

    def launched(self):
        id = self.take(self.launches)
        outcomes = [events.LaunchFailed(id), events.LaunchAbandoned(id), events.Launched(id, False)]
        self.send(self.chance.choice([*outcomes, *[events.Launched(id, True)] * 4]))

    def hold(self, id):
        self.holds.append(id)
        self.send(events.Held(id, 1))

    def release(self):
        self.active_at[id := self.take(self.holds)] = self.now
        self.send(events.Held(id, -1))

    def type(self, id):
        self.active_at[id] = self.now
        self.send(events.Edited(id))
        self.send(events.Active(id))

    def end(self, id):
        status = self.chance.choice(["completed", "completed", "cancelled", "aborted"])
        self.send(
            events.Ended(id, Ending(status, enough=status == "completed" and self.chance.random() < 0.2))
        )

    def resume(self, id):
        if not self.state.interviews[id].is_completed:
            self.ask(id)

    def toggle_list(self):
        self.lists ^= 1
        self.send(events.ListOpened(1 if self.lists else -1))

    def toggle_keeper(self):
        self.keepers ^= 1
        self.send(events.InboxKept(1 if self.keepers else -1))

    def toggle_away(self):
        self.is_away ^= True
        self.send(events.AwaySet(self.is_away))

    def alert(self):
        if self.alerts and self.chance.random() < 0.3:
            return self.send(events.Cleared(min(self.alerts)))
        self.alerts.add(id := str(next(self.numbers)))
        alert = Alert(id=id, kind="permission", title="", project="", created=0, expires=0, detail=Detail())
        waits = self.chance.choice(["never", "away", "watched"])
        return self.send(events.Raised((AlertState(alert, self.now + 100, waits),)))

    def toggle_disk(self):
        self.is_disk_full = not self.is_disk_full and self.chance.random() < 0.5

    def take(self, things):
        return things.pop(self.chance.randrange(len(things)))

    def act(self):
        chance, state = self.chance, self.state
        id = chance.choice([*state.interviews, *[each.id for each in state.open] * 2] or [None])
        stored = [each for each in self.disk if each not in state.interviews]
        pauses = [0.1, 1, 1, 4, 16, 80] + [2000] * (not self.is_disk_full and chance.random() < 0.2)
        weights = {
            lambda: self.wait(chance.choice(pauses)): 12,
            self.ask: 4 * (len(state.open) < 6),
            self.detach: 5 * bool(self.callers),
            self.disconnect: 8 * bool(self.streams),
            self.launched: 15 * bool(self.launches),
            self.store: 15 * bool(self.stores),
            self.release: 4 * bool(self.holds),
            lambda: self.load(chance.choice(stored)): bool(stored),
            self.toggle_list: 0.5 + 2 * self.lists,
            self.toggle_keeper: 0.5 + 2 * self.keepers,
            self.toggle_away: 0.5 + 2 * self.is_away,
            self.alert: 2,
            self.toggle_disk: 1,
            self.start_server: 0.3,
        }
        if id:
            each = {
                self.connect: 5,
                self.type: 3,
                self.end: 4,
                self.attach: 1,
                self.resume: 1,
                self.hold: 0.5,
            }
            weights |= {lambda action=action: action(id): weight for action, weight in each.items()}
            weights[lambda: self.send(events.PageServed(id))] = 1
            weights[lambda: self.send(events.Claimed(id, id + chance.choice("abc")))] = 1
        chance.choices(list(weights), list(weights.values()))[0]()
        if self.has_exited:
            self.start_server()
        self.check_deadline()

    def calm_down(self):
        """Everybody leaves but the callers, and the disk has room."""
        self.is_disk_full = False
        for things, leave in ((self.holds, self.release), (self.launches, self.launched)):
            while things:
                leave()
        while self.streams:
            self.disconnect()
        for is_on, toggle in ((self.lists, self.toggle_list), (self.keepers, self.toggle_keeper)):
            if is_on:
                toggle()
        if self.is_away:
            self.toggle_away()


def lived(seed):
    world = World(seed)
    for _ in range(400):
        world.act()
    world.calm_down()
    return world


@pytest.mark.parametrize("seed", range(8))
def test_a_person_who_answers_what_has_the_screen_gets_to_every_form_that_can_open(seed):
    world = lived(seed)
    world.wait(POLL_TIMEOUT + RETURN_TIMEOUT)  # Until the last page that polls has gone.
    for _ in range(len(world.state.open) + 1):
        world.wait(TURN_TIMEOUT)
        if front := world.state.interviews.get(world.state.front):
            while world.launches:
                world.send(events.Launched(world.launches.pop(), True))
            if world.state.front == front.id:
                assert world.state.interviews[front.id].stage in ("opened", "due")
                assert front.stage != "due" or front.launch_at > world.now
                world.send(events.Ended(front.id, Ending("completed")))
    for each in world.state.open:
        assert each.stage != "inbox" or each.known_pages
        assert not (each.stage == "due" and any(caller.can_launch for caller in each.callers))


@pytest.mark.parametrize("seed", range(8, 16))
def test_once_everybody_has_left_every_ending_is_stored_and_the_server_exits(seed):
    world = lived(seed)
    while world.callers:
        world.detach()
    world.wait(POLL_TIMEOUT + GRACE + 4000 + IDLE_TIMEOUT)
    assert world.has_exited and not world.state.interviews and all(world.disk.values())
