"""How long an alert is listed, and how long its hook waits for an answer."""

from collections.abc import Iterator

from msgspec.structs import replace

from interview.runtime.events import Discard, Effect
from interview.runtime.queue import INBOX_LINGER, INBOX_TIMEOUT
from interview.runtime.state import AlertState, State


def add(state: State, raised: tuple[AlertState, ...], now: float) -> State:
    """A hook begins to wait only if somebody is there to see its alert."""
    is_seen = now < state.watched_at + INBOX_LINGER
    added = {each.alert.id: each if is_seen else replace(each, waits="never") for each in raised}
    return replace(state, alerts=state.alerts | added)


def advance(before: State, state: State, now: float) -> tuple[State, list[Effect]]:
    """Release the hooks that nobody is going to answer, and drop what has expired."""
    kept = {}
    for id, each in state.alerts.items():
        if each.is_awaited and not _may_wait(state, each, now):
            each = replace(each, waits="never")
        if each.is_awaited or now < each.expires:
            kept[id] = each
    gone = [Discard(each.alert) for id, each in (before.alerts | state.alerts).items() if id not in kept]
    return replace(state, alerts=kept), [*gone]


def timers(state: State) -> Iterator[float]:
    """When `advance` next has something to do."""
    for each in state.alerts.values():
        yield state.watched_at + INBOX_TIMEOUT if each.is_awaited else each.expires


def _may_wait(state: State, alert: AlertState, now: float) -> bool:
    return state.is_away or (alert.waits == "watched" and now < state.watched_at + INBOX_TIMEOUT)
