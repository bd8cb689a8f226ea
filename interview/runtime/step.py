"""`step`, which takes one event, and `deadline`, which says when the next `Tick` is needed."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from interview.runtime import alerts, endings, events, pages, queue
from interview.runtime.events import Effect, Event
from interview.runtime.state import GRACE, InterviewState, State

CALLER_TIMEOUT = 1.5
"""How long a caller may take to attach, as it does again after the server's death."""
REWRITE_DELAY = 1.0
"""How long after a late edit an unfinished interview's result and recovery file are brought up to date."""
RETRY_DELAY = 2.0
"""How long after the disk has refused a write it is tried again."""
UNLOAD_DELAY = 15.0
MAX_UNUSED = 20
"""How many may wait out that delay. The memory that a burst takes is never given back to the system."""
CLEAN_UP_DELAY = 2.0
"""A look at every old interview would take turns with the first page for the interpreter."""
CLEAN_UP_PAUSE, CLEAN_UP_INTERVAL = 60.0, 3600.0
"""The least and the most time between two clean-ups."""
IDLE_TIMEOUT = 1800.0


def initial(now: float) -> State:
    """A server that has just started."""
    return State(started=now, clean_at=now + CLEAN_UP_DELAY)


def step(state: State, event: Event, now: float) -> tuple[State, list[Effect]]:
    """The next state, and what has to be done to get there."""
    if state.is_watched:
        state = replace(state, watched_at=now)
    before, state = state, _apply(state, event, now)
    state, discards = alerts.advance(before, state, now)
    state = replace(
        state, interviews={id: _expire(state, each, now) for id, each in state.interviews.items()}
    )
    state, effects = queue.advance(state, now)
    effects += discards
    interviews = {id: _keep_house(each, now, effects) for id, each in _hurried(state.interviews, now).items()}
    state = replace(state, interviews=interviews)

    if state.clean_at is not None and now >= state.clean_at:
        state = replace(state, clean_at=now + CLEAN_UP_INTERVAL, cleaned_at=now)
        effects.append(events.CleanUp())
    is_kept = state.lists or state.keepers or state.bridges or state.is_away
    if is_kept or any(map(_needs_server, interviews.values())):
        return replace(state, exit_at=None), effects
    if state.exit_at is None:
        return replace(state, exit_at=now + IDLE_TIMEOUT), effects
    return state, effects + [events.Exit()] * (now >= state.exit_at)


def deadline(state: State, now: float) -> float:
    """The next moment at which a `Tick` would change something."""
    return min((at for at in _timers(state) if at is not None and at > now), default=math.inf)


def _timers(state: State) -> Iterator[float | None]:
    yield from (state.clean_at, state.exit_at, *alerts.timers(state))
    for each in state.interviews.values():
        yield from (each.store_at, each.unload_at, each.caller_due, each.launch_at, each.round_until)
        yield from (page.expires for page in each.pages)
        if each.ending is None:
            yield from (at for at, _ in endings.expiries(state, each))
            yield state.watched_at + queue.INBOX_TIMEOUT if each.stage == "inbox" else None


def _apply(state: State, event: Event, now: float) -> State:
    match event:
        case events.ListOpened(change):
            return replace(state, lists=state.lists + change)
        case events.InboxKept(change):
            return replace(state, keepers=state.keepers + change)
        case events.Bridged(change):
            return replace(state, bridges=state.bridges + change)
        case events.AwaySet(is_on) if is_on != state.is_away:
            return _set_away(state, is_on, now)
        case events.Raised(raised):
            return alerts.add(state, raised, now)
        case events.Cleared(id):
            return replace(state, alerts={key: each for key, each in state.alerts.items() if key != id})
        case events.Progressed(progress):
            kept = {id: each for id, each in state.alerts.items() if not progress.outdates(each.alert)}
            return replace(state, alerts=kept)
        case events.Opened():
            return _open(state, event, now)
        case events.Loaded():
            return replace(state, interviews=state.interviews | {event.id: _load(state, event, now)})
        case events.Unloaded(id):
            return replace(
                state, interviews={key: each for key, each in state.interviews.items() if key != id}
            )
        case events.About(id) if id in state.interviews:
            state = _notice(state, event, now)
            changed = _change(state, state.interviews[id], event, now)
            return replace(state, interviews=state.interviews | {id: changed})
    return state


def _set_away(state: State, is_on: bool, now: float) -> State:
    """Somebody who comes back gets the whole of each timeout."""
    waiting = (each for each in state.interviews.values() if each.round_until is not None)
    renewed = {x.id: replace(x, round_until=now + (x.terms.timeout or math.inf)) for x in waiting}
    interviews = state.interviews | renewed
    return replace(state, is_away=is_on, watched_at=now, last_activity=now, interviews=interviews)


def _open(state: State, event: events.Opened, now: float) -> State:
    """At the back of the queue. A resumed interview keeps its pages, and those of its thread hear of it."""
    id, terms, before = event.id, event.terms, state.interviews.get(event.id)
    opened = InterviewState(id=id, terms=terms, caller_due=now + CALLER_TIMEOUT)
    if before:
        kept = ("pages", "known_pages", "editor", "visits", "holds", "callers", "follows_page")
        opened = replace(opened, **{name: getattr(before, name) for name in kept})
        opened = replace(opened, last_activity=now if before.pages else None)

    others = {key: each for key, each in state.interviews.items() if key != id}
    delay = max(0, state.started + queue.HANDOVER_TIMEOUT - now) if event.may_return else 0
    for each in others.values():
        is_waiting = not each.is_completed or each.round_until is not None
        if each.ending and each.pages and is_waiting and each.terms.token == terms.token:
            delay = queue.HANDOVER_TIMEOUT
        if each.ending and terms.thread and each.terms.thread == terms.thread:
            others[each.id] = replace(each, next_round=id, round_until=None)

    opened = queue.join(opened, in_inbox=now < state.watched_at + queue.INBOX_LINGER, delay=delay)
    clean_at = min(state.clean_at or math.inf, max(now + CLEAN_UP_DELAY, state.cleaned_at + CLEAN_UP_PAUSE))
    front = None if state.front == id else state.front
    return replace(state, interviews=others | {id: opened}, front=front, clean_at=clean_at)


def _load(state: State, event: events.Loaded, now: float) -> InterviewState:
    """Its pages and its callers may be on their way back, and the next round may have beaten them."""
    loaded = InterviewState(id=event.id, terms=event.terms, ending=event.ending)
    if event.ending:
        rounds = [
            each.id for each in state.open if event.terms.thread and each.terms.thread == event.terms.thread
        ]
        loaded = replace(loaded, is_past=loaded.is_completed, next_round=rounds[-1] if rounds else None)
        return endings.await_round(loaded, now - event.idle) if event.awaits_round else loaded
    # The disk doesn't show all activity, so there is always time left for a page to say that it is there.
    idle = max(0, min(event.idle, (event.terms.timeout or 0) - GRACE))
    loaded = replace(loaded, caller_due=now + CALLER_TIMEOUT, idle=idle)
    return queue.join(loaded, in_inbox=False, delay=queue.HANDOVER_TIMEOUT)


def _notice(state: State, event: events.About, now: float) -> State:
    """What an event of one interview means for the others."""
    match event:
        case events.Active() | events.Held():
            return replace(state, last_activity=now)
        case events.Ended(id, ending) if ending.status == "completed":
            terms = state.interviews[id].terms
            if terms.thread and (terms.is_last or ending.enough):  # No round follows, for any of its pages.
                over = (each for each in state.interviews.values() if each.terms.thread == terms.thread)
                told = {each.id: replace(each, round_until=None) for each in over}
                return replace(state, interviews=state.interviews | told)
        case events.Connected(id, page) if page.id not in state.interviews[id].known_pages:
            # A page can't tell a closed tab from one that was sent to another agent's URL.
            left = (each for each in state.interviews.values() if each.left_at is not None and each.id != id)
            moved = {each.id: replace(each, left_at=None, left_for=id) for each in left}
            return replace(state, interviews=state.interviews | moved)
    return state


def _change(state: State, interview: InterviewState, event: events.About, now: float) -> InterviewState:
    match event:
        case events.Attached(_, caller):
            callers = (*interview.callers, caller)
            is_passed_over = interview.is_passed_over and not caller.can_launch
            interview = replace(interview, callers=callers, caller_due=None, is_passed_over=is_passed_over)
            return endings.collect(interview, now)
        case events.Detached(_, caller):
            return replace(interview, callers=tuple(each for each in interview.callers if each.id != caller))
        case events.Launched(_, follows_page):
            return replace(interview, stage="opened", follows_page=follows_page)
        case events.LaunchFailed():  # It stays listed, but holds nobody up.
            return replace(interview, stage="none", wants_screen=False)
        case events.LaunchAbandoned() if interview.stage == "opening":
            stage = "opened" if interview.pages else "due"
            return replace(interview, stage=stage, launch_delay=queue.LOAD_TIMEOUT)
        case events.PageServed():
            launch_at = None if interview.launch_at is None else now + queue.LOAD_TIMEOUT
            return replace(interview, visits=interview.visits + 1, launch_at=launch_at)
        case events.Connected(_, page):
            return pages.connect(interview, page, now)
        case events.Disconnected(_, page, will_poll):
            return pages.disconnect(interview, page, now, will_poll=will_poll)
        case events.PageLeft(_, page, to):
            return pages.leave(interview, page, to, now)
        case events.ViewerClosed(_, viewer):
            interview, ending = pages.close_viewer(interview, viewer, now)
            return endings.end(state, interview, ending, now) if ending else interview
        case events.Claimed(_, page):
            return pages.claim(interview, page)
        case events.Active():
            return replace(interview, last_activity=now)
        case events.Held(_, change):
            return replace(interview, last_activity=now, holds=interview.holds + change)
        case events.Edited() if interview.store_at is None:
            return replace(interview, store_at=now + REWRITE_DELAY)
        case events.Ended(_, ending):
            return endings.end(state, interview, ending, now)
        case events.Stored(_, succeeded):
            retry_at = None if succeeded else now + RETRY_DELAY
            return replace(interview, is_stored=succeeded, store_at=interview.store_at or retry_at)
    return interview


def _expire(state: State, interview: InterviewState, now: float) -> InterviewState:
    interview = pages.expire(interview, now)
    if state.is_away and interview.left_at is not None:  # A phone closes tabs unasked.
        interview = replace(interview, left_at=None)
    for timer in ("caller_due",) if state.is_away else ("caller_due", "round_until"):
        if (at := getattr(interview, timer)) is not None and now >= at:
            interview = replace(interview, **{timer: None})
    if (interview.alone_since is None) != bool(interview.pages or interview.callers):
        interview = replace(interview, alone_since=now if interview.alone_since is None else None)
    for at, ending in endings.expiries(state, interview) if interview.ending is None else ():
        if now >= at:
            return endings.end(state, interview, ending, now)
    return interview


def _hurried(interviews: dict[str, InterviewState], now: float) -> dict[str, InterviewState]:
    """Where too many are out of use, the one that has been so for longest is due now."""
    unused = [(each.unload_at, id) for id, each in interviews.items() if each.unload_at is not None]
    if len(unused) <= MAX_UNUSED:
        return interviews
    _, id = min(unused)
    return interviews | {id: replace(interviews[id], unload_at=now)}


def _keep_house(interview: InterviewState, now: float, effects: list[Effect]) -> InterviewState:
    """Have it written when that is due, and dropped from memory once it has long been out of use."""
    if interview.store_at is not None and now >= interview.store_at:
        interview = replace(interview, store_at=None)
        effects.append(events.Store(interview.id))
    if _needs_server(interview) or not interview.is_stored:
        return interview if interview.unload_at is None else replace(interview, unload_at=None)
    if interview.unload_at is not None and now < interview.unload_at:
        return interview
    if interview.unload_at is not None:
        effects.append(events.Unload(interview.id))
    return replace(interview, unload_at=now + UNLOAD_DELAY)


def _needs_server(interview: InterviewState) -> bool:
    """An open form's URL has to work, and what is in memory alone has to reach somebody."""
    return interview.ending is None or bool(interview.pages or interview.callers) or interview.is_at_risk
