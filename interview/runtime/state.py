"""The life of an open interview, as a pure function: `step(state, event, now)`. The first ending wins."""

import math
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from interview.model.report import Ending
from interview.runtime import events
from interview.runtime.events import Connection, Effect, Event
from interview.store.queue import QueueEntry

GRACE = 30.0
"""How long a page that is there at zero may ask whether to go on."""
RETURN_TIMEOUT = 15.0
"""How long after a goodbye a page may take to come back, as it does after a reload."""
HANDOVER_TIMEOUT = 3.0
"""How long an interview whose turn has come waits for the last one's page, before it opens its own."""
LOAD_TIMEOUT = 10.0
"""How long a page that has announced itself may take to load."""
MAX_TICKS_PER_READ = 8

Launcher = Literal["due", "opened", "picker", "inbox", "none"]
"""Something is yet to open, has opened or is the picker; or only the inbox, or the URL, leads to the form."""


class State(Struct, frozen=True, kw_only=True):
    """Everything about an open interview but its draft. Times are those of `clock.now`."""

    ending: Ending | None = None

    entry: QueueEntry
    others: tuple[QueueEntry, ...] = ()

    launcher: Launcher
    launch_delay: float = 0
    """How long to wait for a page that may be on its way, once it is this interview's turn."""
    launch_at: float | None = None
    follows_page: bool = True

    visits: int = 0
    """How often the page has been served, by which a launcher knows that it worked."""
    connections: tuple[Connection, ...] = ()
    known_pages: frozenset[str] = frozenset()
    editor: str | None = None
    left_at: float | None = None
    """When the last page said goodbye, if it named no other interview."""
    left_for: str | None = None
    """The id of the interview that the last page went to."""

    timeout: float | None
    last_activity: float | None = None
    """None until the clock starts: at the front of the queue, or once a page has come."""
    holds: int = 0

    @property
    def queued(self) -> bool:
        """Whether it wants the screen and doesn't have it."""
        return self.entry.screen and self.entry.turn != "front"

    @property
    def grace(self) -> float:
        """How long past zero a page may ask whether to go on."""
        return min(GRACE, self.timeout or GRACE)

    @property
    def next_in_queue(self) -> QueueEntry | None:
        """The interview that the page goes on to after a submit."""
        waiting = next((other for other in self.others if other.screen), None)
        # A thread keeps a page of its own, so going on would show the same form in two.
        if waiting and waiting.shown and (waiting.round or self.entry.round):
            return None
        return waiting if self.entry.screen and self.follows_page else None

    @property
    def ticks_per_read(self) -> int:
        """How often to read the queue. Each reads every other's entry, so those far back do it seldom."""
        if self.connections:
            return 1
        rivals = (other for other in self.others if other.screen or not self.entry.screen)
        return min(1 + sum(other.precedes(self.entry) for other in rivals) // 2, MAX_TICKS_PER_READ)

    def remaining(self, now: float) -> float | None:
        """Seconds until zero, negative past it. None while nothing is being counted."""
        if self.timeout is None or self.last_activity is None or self.holds:
            return None
        return self.last_activity + self.timeout - now


def initial(entry: QueueEntry, launcher: Launcher, timeout: float, *, launch_delay: float = 0) -> State:
    """The state of an interview that has yet to read the queue. A timeout of 0 or less never runs out."""
    return State(
        entry=replace(entry, turn="claiming") if entry.screen else entry,
        launcher=launcher,
        launch_delay=launch_delay,
        timeout=timeout if 0 < timeout < math.inf else None,
    )


def step(state: State, event: Event, now: float) -> tuple[State, list[Effect]]:
    """The next state, and what has to be done to get there."""
    if state.ending:
        return state, []
    after = _apply(state, event, now)
    if ending := after.ending or _expiry(after, now):
        return replace(after, ending=ending), [events.Finish(ending)]
    if after.entry.shown != bool(after.connections):
        after = replace(after, entry=replace(after.entry, shown=bool(after.connections)))
    after, effects = _launch_if_due(after, now)
    if (after.entry.screen, after.entry.turn) != (state.entry.screen, state.entry.turn):
        effects.append(events.ReadQueue())
    return after, effects


def _apply(state: State, event: Event, now: float) -> State:
    match event:
        case events.Tick():
            return state
        case events.QueueRead(own, others):
            return _take_turn(_notice_others(state, others, now), own)
        case events.Launched(follows_page):
            return replace(state, follows_page=follows_page)
        case events.LaunchFailed():
            # It stays listed, but holds nobody up.
            return replace(state, launcher="none", entry=replace(state.entry, screen=False, turn="waiting"))
        case events.InboxClosed(can_launch, screen):
            return _leave_inbox(state, can_launch=can_launch, screen=screen)
        case events.PageServed():
            return replace(state, visits=state.visits + 1)
        case events.PageExpected():
            return state if state.launch_at is None else replace(state, launch_at=now + LOAD_TIMEOUT)
        case events.Connected(connection):
            return _connect(state, connection, now)
        case events.Disconnected(connection):
            return _keep(state, [each for each in state.connections if each != connection])
        case events.PageLeft(page, to):
            state = _keep(state, [each for each in state.connections if each.page != page])
            return state if state.connections else replace(state, left_for=to, left_at=None if to else now)
        case events.ViewerClosed() if state.launcher == "due" and state.entry.round:
            # That window still showed an earlier round, so the person hasn't seen this one.
            return replace(state, launch_at=now)
        case events.ViewerClosed(viewer):
            state = _keep(state, [each for each in state.connections if each.viewer != viewer])
            return state if state.connections else replace(state, ending=Ending("cancelled", closed=True))
        case events.Claimed(page):
            return (
                replace(state, editor=page) if any(each.page == page for each in state.connections) else state
            )
        case events.Active():
            return _active(state, now)
        case events.Held(change):
            return replace(_active(state, now), holds=state.holds + change)
        case events.Ended(ending):
            return replace(state, ending=ending)


def _active(state: State, now: float) -> State:
    # With nobody to tell, the entry needn't be written again.
    entry = replace(state.entry, activity=state.entry.activity + 1) if state.others else state.entry
    return replace(state, last_activity=now, entry=entry)


def _connect(state: State, connection: Connection, now: float) -> State:
    """A new page takes over the editing. One that only reconnects is no activity."""
    if connection.page not in state.known_pages:
        state = replace(
            state,
            known_pages=state.known_pages | {connection.page},
            editor=connection.page,
            entry=replace(state.entry, arrivals=state.entry.arrivals + 1),
            last_activity=now,
        )
    return replace(
        state,
        connections=(*state.connections, connection),
        editor=state.editor or connection.page,
        launcher="opened" if state.launcher == "due" else state.launcher,
        left_at=None,
        left_for=None,
    )


def _leave_inbox(state: State, *, can_launch: bool, screen: bool) -> State:
    """Start over as with no inbox. Not once the form has been opened: a phone may only be asleep."""
    if state.launcher != "inbox" or state.known_pages:
        return state
    if not can_launch:
        return replace(state, launcher="none")
    return replace(state, launcher="due", entry=replace(state.entry, screen=screen), last_activity=None)


def _keep(state: State, connections: list[Connection]) -> State:
    """If the editor is no longer among them, the latest other page takes over."""
    pages = [connection.page for connection in connections]
    editor = state.editor if state.editor in pages else next(reversed(pages), None)
    return replace(state, connections=tuple(connections), editor=editor)


def _notice_others(state: State, others: tuple[QueueEntry, ...], now: float) -> State:
    before = {other.id: other for other in state.others}
    for other in others:
        earlier = before.get(other.id)
        # Somebody who is busy in a form that lists this one hasn't walked away.
        if earlier and other.activity != earlier.activity and state.last_activity is not None:
            state = replace(state, last_activity=now)
        # A page can't tell a closed tab from one that was sent to another agent's URL, but that agent can.
        if state.left_at is not None and other.arrivals > (earlier.arrivals if earlier else 0):
            state = replace(state, left_at=None, left_for=other.id)
    return replace(state, others=others)


def _take_turn(state: State, written: QueueEntry) -> State:
    """The front goes to a claim that has been written and has then met no other.

    That takes no lock, which a stopped process would keep. Two claims that meet both withdraw, and the
    earlier interview claims again.
    """
    entry, rivals = state.entry, [other for other in state.others if other.screen]
    if not entry.screen:
        return state
    if entry.turn == "front":
        # There are two after a stopped process has been continued.
        yields = any(other.turn == "front" and other.precedes(entry) for other in rivals)
        return replace(state, entry=replace(entry, turn="waiting")) if yields else state
    if any(other.turn == "front" or other.precedes(entry) for other in rivals):
        delay = max(state.launch_delay, HANDOVER_TIMEOUT)
        return replace(state, entry=replace(entry, turn="waiting"), launch_delay=delay)
    if any(other.turn == "claiming" for other in rivals):
        return replace(state, entry=replace(entry, turn="waiting"))
    confirmed = entry.turn == written.turn == "claiming"
    return replace(state, entry=replace(entry, turn="front" if confirmed else "claiming"))


def _expiry(state: State, now: float) -> Ending | None:
    if state.left_at is not None and now >= state.left_at + RETURN_TIMEOUT:
        return Ending("cancelled", closed=True)
    # Only a form that somebody may be looking at gets the grace.
    remaining = state.remaining(now)
    if remaining is not None and remaining <= (-state.grace if state.connections else 0):
        return Ending("timeout")
    return None


def _launch_if_due(state: State, now: float) -> tuple[State, list[Effect]]:
    # A picker may have to wait for its terminal.
    if state.last_activity is None and not state.queued and state.launcher != "picker":
        state = replace(state, last_activity=now)
    # If the interview that the person switched to is over, nothing shows this one.
    stranded = state.left_for is not None and all(other.id != state.left_for for other in state.others)
    if state.queued or not (state.launcher == "due" or (state.launcher == "opened" and stranded)):
        return replace(state, launch_at=None), []
    launch_at = now + state.launch_delay if state.launch_at is None else state.launch_at
    if now < launch_at:
        return replace(state, launch_at=launch_at), []
    opened = replace(state, launcher="opened", launch_at=None, launch_delay=HANDOVER_TIMEOUT, left_for=None)
    return opened, [events.Launch()]
