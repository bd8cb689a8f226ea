"""Twenty interviews share a queue through arrivals, kills, resumes, stops, closed pages and time.

No process runs. Each write of an entry, and each read of the others', is a step of its own, so the seed
decides how they interleave.
"""

import itertools
import random
from collections import Counter

import pytest
from interview.store.queue import QueueEntry

from interview.model.report import Ending
from interview.runtime import events
from interview.runtime.state import initial, step

COUNT = 20


class Attempt:
    def __init__(self, world, id):
        self.world, self.id, self.written, self.seen, self.stopped = world, id, None, None, False
        self.launcher = world.chance.choice(["due", "due", "due", "none"])
        entry = QueueEntry(id, "", "", None, "", self.launcher == "due", joined=next(world.numbers))
        self.state = initial(entry, self.launcher, world.chance.choice([0, 30, 600]))
        self.was_stopped, self.speed = False, world.chance.choice([0.1, 1, 1])

    def send(self, event):
        self.state, effects = step(self.state, event, self.world.now)
        for effect in effects:
            if isinstance(effect, events.Launch):
                assert self.state.entry.turn == "front"
                self.world.launches[self.id] += 1
            elif isinstance(effect, events.Finish):
                self.world.outcomes[self].append(effect.ending)
                del self.world.running[self.id]
                self.world.entries.pop(self.id, None)

    def follow_queue(self):
        """The next third of an exchange: write, read, or hear of what was read."""
        world = self.world
        if self.written is None:
            self.written = world.entries[self.id] = self.state.entry
        elif self.seen is None:
            others = (entry for id, entry in world.entries.items() if id != self.id)
            visible = (entry for entry in others if not world.running[entry.id].stopped)
            self.seen = tuple(sorted(visible, key=lambda entry: entry.joined))
        else:
            event, self.written, self.seen = events.QueueRead(self.written, self.seen), None, None
            self.send(event)


class World:
    def __init__(self, seed):
        self.chance, self.numbers, self.now = random.Random(seed), itertools.count(), 0.0
        self.running, self.entries, self.outcomes, self.launches = {}, {}, {}, Counter()
        self.rate = self.chance.choice([0.01, 0.03, 0.2])
        self.to_come = [f"{number:08x}" for number in range(COUNT)]

    @property
    def awake(self):
        return [attempt for attempt in self.running.values() if not attempt.stopped]

    def arrive(self):
        id = self.to_come.pop(self.chance.randrange(len(self.to_come)))
        self.running[id] = Attempt(self, id)
        self.outcomes[self.running[id]] = []

    def kill(self, attempt):
        """Its outcome is that of the attempt that resumes it."""
        del self.running[attempt.id], self.outcomes[attempt]
        self.entries.pop(attempt.id, None)
        self.to_come.append(attempt.id)

    def act(self):
        chance = self.chance
        if self.to_come and chance.random() < self.rate:
            return self.arrive()
        if not self.running:
            return None
        attempt, roll = chance.choice(list(self.running.values())), chance.random()
        if attempt.stopped:
            attempt.stopped = roll > 0.2
        elif roll < 0.85:
            if chance.random() < attempt.speed:
                attempt.follow_queue()
        elif roll < 0.86:
            self.kill(attempt)
        elif roll < 0.865:
            attempt.stopped = attempt.was_stopped = True
        elif roll < 0.9:
            self.now += chance.choice([0.25, 1, 4, 20])
            attempt.send(events.Tick())
        else:
            attempt.send(self.something_in_a_page(attempt))
        return None

    def something_in_a_page(self, attempt):
        chance, page = self.chance, self.chance.choice("ab")
        connection = events.Connection(next(self.numbers), page, chance.choice(["window-1", "other"]))
        return chance.choice(
            [
                *[events.Connected(connection), events.Active(), events.Claimed(page)] * 2,
                events.Disconnected(chance.choice([connection, *attempt.state.connections])),
                events.PageLeft(page, chance.choice([None, *self.running])),
                chance.choice([events.ViewerClosed("window-1"), events.LaunchFailed()]),
                events.Ended(Ending(chance.choice(["completed", "cancelled", "aborted"]))),
            ]
        )

    def settle(self):
        """A few ticks in which nothing else happens."""
        for _ in range(15):
            for attempt in self.chance.sample(self.awake, len(self.awake)):
                if attempt.id in self.running:
                    attempt.follow_queue()

    def fronts(self):
        return [each for each in self.awake if each.state.entry.screen and each.state.entry.turn == "front"]

    def assert_moving(self):
        """Whoever wants the screen, exactly one has it. An interview may end as it settles, so look again."""
        before = None
        while before != list(self.running):
            before = list(self.running)
            self.settle()
        assert len(self.fronts()) == any(attempt.state.entry.screen for attempt in self.awake)


@pytest.mark.parametrize("seed", range(60))
def test_each_gets_one_outcome_at_most_one_has_the_screen_and_the_queue_always_moves(seed):
    world = World(seed)
    for turn in range(1, 1500):
        world.act()
        # One that was stopped takes itself to be at the front until it has read the queue again.
        assert len([attempt for attempt in world.fronts() if not attempt.was_stopped]) <= 1
        if turn % 300 == 0:
            world.assert_moving()

    while world.to_come:
        world.arrive()
    for attempt in world.running.values():
        attempt.stopped = False
    while world.running:
        world.assert_moving()
        for attempt in world.fronts() or world.awake:
            shown = attempt.state.launcher != "due"
            for _ in range(2):
                if attempt.id in world.running:
                    attempt.send(events.Tick())
                    world.now += 3
            assert shown or attempt.state.ending or world.launches[attempt.id]
            if attempt.id in world.running:
                attempt.send(events.Ended(Ending("completed")))

    assert len({attempt.id for attempt in world.outcomes}) == len(world.outcomes) == COUNT
    assert {len(endings) for endings in world.outcomes.values()} == {1}
